"""Plain sensible play from fixed habits. It is the yardstick for other bots: do not improve it."""

from dataclasses import dataclass, field
from random import Random
from typing import Final

from domain.bots.policy import Policy
from domain.bots.sanguosha.lore import MASS_ATTACKS, Lore, dealt, lore_of
from domain.kernel.cards import Seat
from domain.kernel.events import Answered, Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Option, Prompt, first_pick
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.view import View

_ATTACKS: Final = frozenset(
    {"slash", "duel", "fire_attack", "dismantle", "snatch", "indulgence", "supply_shortage"}
)
_KIND_TRICKS: Final = frozenset({"ex_nihilo", "peach_garden", "harvest"})
_FOR_FRIENDS: Final = frozenset(
    {
        *("give", "rende", "jieyin", "qingnang", "fangquan", "dawu", "xiantu", "wumei"),
        *("zhuangshu", "faen", "songwei", "yingyuan", "liangyin", "tianyun", "pindi"),
    }
)
_FOR_ENEMIES: Final = frozenset(
    {"juece", "tieji", "ganglie", "fankui", "kylin_bow", "double_swords", "stone_axe"}
)
_HOW_OFTEN: Final = {
    **dict.fromkeys(("luoyi", "ice_sword", "guicai", "fangquan", "jushou", "xiantu"), 0.3),
    **dict.fromkeys(("lightning", "fencheng", "qixing", "kuangfeng", "dawu", "jigong"), 0.3),
    **dict.fromkeys(("kurou", "zhuangshu", "iron_chain", "rende", "pindi", "kongsheng"), 0.5),
    "bid": 0.3,
}
_KEEP: Final = {"peach": 4, "dodge": 3, "nullification": 2, "wine": 2}
_ORDER: Final = {"ex_nihilo": 0, "wine": 3, "slash": 4}
_MOST_ACTIONS: Final = 40
_MOST_ANSWERS: Final = 300
"""In a phase. A skill may ask again for as long as it is answered."""


@dataclass
class Ledger:
    lore: Lore
    rebels: int
    """How many are alive."""
    loyalty: dict[Seat, int]
    """Raised by acts for the lord's side, lowered by acts against it."""
    actions: int = 0
    answers: int = 0
    tried: set[str] = field(default_factory=set)
    """The skills used in this phase."""


class BasicBot(Policy):
    def new_memory(self, setup: Setup, seat: Seat) -> Ledger:
        loyalty = dict.fromkeys(range(1, setup.seats + 1), 0)
        return Ledger(lore_of(setup), dealt(setup.seats)[1], loyalty)

    def observe(self, memory: Ledger, event: Event) -> Ledger:
        if type(event) is ev.PhaseBegan:
            memory.actions, memory.answers, memory.tried = 0, 0, set()
        elif type(event) is Answered:
            memory.answers += 1
        elif type(event) is ev.SkillFired:
            memory.actions += 1
            memory.tried.add(event.skill)
        elif type(event) is ev.Died:
            memory.rebels -= event.role == "rebel"
        elif type(event) is ev.CardUsed and event.skill != "lijian":
            name = memory.lore.kind_of(event.card.name)
            kindness = -1 if name in _ATTACKS else int(name == "peach")
            for target in event.targets if kindness else ():
                standing = 2 if target == 1 else max(-1, min(1, memory.loyalty[target]))
                memory.loyalty[event.seat] += kindness * standing * (target != event.seat)
        return memory

    def decide(self, memory: Ledger, view: View, prompt: Prompt, rng: Random) -> Answer:
        habits = _Habits(memory, view, prompt, rng)
        options = prompt.options
        if options[-1].do != "pass":
            index = rng.randrange(len(options))
            return habits.answer(index, owed=True) or first_pick(prompt, index)
        tired = prompt.kind == "play" and memory.actions >= _MOST_ACTIONS
        if not tired and memory.answers < _MOST_ANSWERS:
            for index in sorted(range(len(options) - 1), key=lambda i: habits.order(options[i])):
                if habits.wants(options[index]) and (answer := habits.answer(index, owed=False)):
                    return answer
        return Answer(prompt.id, len(options) - 1)


class _Habits:
    def __init__(self, ledger: Ledger, view: View, prompt: Prompt, rng: Random) -> None:
        self.ledger, self.view, self.prompt, self.rng = ledger, view, prompt, rng
        self.me = view.seats[prompt.seat - 1]
        self.lore = ledger.lore

    def order(self, option: Option) -> int:
        return 1 if option.do in self.lore.slots else _ORDER.get(self.lore.kind_of(option.do), 2)

    def side(self, seat: Seat | None) -> int:
        """1 for a friend, -1 for an enemy, 0 if unsure."""
        role = self.me.role
        if seat is None or seat == self.me.seat:
            return int(seat is not None)
        if self.lore.open_sides:
            return 1 if self.view.seats[seat - 1].role == role else -1
        loyalty = 1 if seat == 1 else max(-1, min(1, self.ledger.loyalty[seat]))
        if role == "rebel":
            return -loyalty
        if self.ledger.rebels > 0:
            return loyalty
        duel = sum(other.alive for other in self.view.seats) == 2
        return 1 if seat == 1 and not duel else -1

    def wants(self, option: Option) -> bool:
        prompt, me, do = self.prompt, self.me, self.lore.kind_of(option.do)
        if "never" in (self.lore.advice.get(option.do), self.lore.advice.get(option.skill)):
            return False
        if prompt.kind == "respond":
            return self._responds(option)
        if do in _HOW_OFTEN and self.rng.random() >= _HOW_OFTEN[do]:
            return False
        if prompt.kind != "play":
            if option.targets is not None or do not in _FOR_FRIENDS | _FOR_ENEMIES:
                return prompt.kind != "redraw"
            seats = [seat for seat in (prompt.on, prompt.source) if seat and seat != me.seat]
            return not seats or (self.side(seats[0]) > 0) == (do in _FOR_FRIENDS)
        if option.skill == "jijiang" and "jijiang" in self.ledger.tried:
            return False
        if option.skill is not None and option.cards is not None:
            return all(self._keep(id_) < _KEEP["peach"] for id_ in self._cheapest(option))
        if do in self.lore.slots:
            taken = any(
                self.lore.slots.get(card.name) == self.lore.slots[do] for card in me.equipment
            )
            return not taken or me.hand_count > me.hp
        if do == "wine":
            return any(
                o.do in self.lore.slashes and self._targets(o, owed=False) for o in prompt.options
            )
        if do in MASS_ATTACKS and self.lore.open_sides:
            others = (p for p in self.view.seats if p.alive and p is not me)
            return all(p.hp > 1 for p in others if self.side(p.seat) > 0)
        if do in MASS_ATTACKS:
            return self.side(1) < 0 or me.seat == 1 or self.view.seats[0].hp > 1
        if do == "peach_garden":
            return me.hp < me.max_hp
        return do != "kurou" or me.hp > 2

    def _responds(self, option: Option) -> bool:
        prompt = self.prompt
        if option.do == "nullification":
            trick = prompt.shown[0].name if prompt.shown else prompt.about
            welcome = self.side(prompt.on) * (1 if trick in _KIND_TRICKS else -1)
            return welcome > 0 if prompt.amount % 2 else welcome < 0
        if prompt.wants == "peach":
            return self.side(prompt.on) > 0
        if prompt.about in ("hujia", "jijiang"):
            return self.side(prompt.source) > 0
        return True

    def answer(self, index: int, *, owed: bool) -> Answer | None:
        option = self.prompt.options[index]
        targets = self._targets(option, owed=owed)
        if targets is None:
            return None
        return Answer(self.prompt.id, index, self._cards(option), targets)

    def _targets(self, option: Option, *, owed: bool) -> tuple[Seat, ...] | None:
        pick = option.targets
        if pick is None:
            return ()
        wanted = 1 if option.do in _FOR_FRIENDS or self.lore.kindness(option.do) > 0 else -1
        seats = self.view.seats
        ranked = sorted(pick.among, key=lambda s: (-wanted * self.side(s), seats[s - 1].hp))
        fitting = [seat for seat in ranked if wanted * self.side(seat) >= (wanted > 0)]
        if len(fitting) < pick.min:
            return tuple(ranked[: pick.min]) if owed else None
        return tuple(fitting[: pick.max if wanted < 0 else max(1, pick.min)])

    def _cards(self, option: Option) -> tuple[int, ...]:
        pick = option.cards
        if pick is None:
            return ()
        if self.prompt.kind == "arrange":
            return tuple(id_ for id_ in pick.among if self.rng.random() < 0.4)
        if option.do == "pick":
            judging = {card.id for seat in self.view.seats for card in seat.judging}
            ranked = sorted(pick.among, key=lambda id_: (id_ in judging, id_ < 0, -self._keep(id_)))
            return tuple(ranked[: pick.min])
        return self._cheapest(option)

    def _cheapest(self, option: Option) -> tuple[int, ...]:
        pick = option.cards
        assert pick is not None
        return tuple(sorted(pick.among, key=self._keep)[: max(pick.min, min(1, pick.max))])

    def _keep(self, card_id: int) -> int:
        for card in (*(self.me.hand or ()), *self.prompt.shown):
            if card.id == card_id:
                return _KEEP.get(card.name, 1)
        return _KEEP["dodge"]
