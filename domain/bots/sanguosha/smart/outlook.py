"""One decision's picture of the table: who matters, what things are worth, what hands may hold."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import prod, sqrt
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.lore import is_black, is_red
from domain.bots.sanguosha.smart.loyalties import Loyalties, loyalties
from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.sanguosha.smart.passives import as_it_works, hand_limit, last_stand_fails, tally
from domain.bots.sanguosha.smart.sides import is_last, open_loyalties, side_of
from domain.bots.sanguosha.smart.weights import Weights
from domain.bots.sanguosha.smart.worth import DRAGON_SUITS, keep_worths, use_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option, Prompt
from domain.sanguosha.state.view import SeatView, View

FRIEND: Final = 0.25
"""The regard from which a seat counts as a friend; as far below 0, it is an enemy."""

_CONVERTS: Final = {
    "dodge": {"qingguo": 0.45, "longdan": 0.25, "longhun": 0.2, "guhuo": 0.15},
    "slash": {"wusheng": 0.4, "longdan": 0.2, "wushen": 0.2, "longhun": 0.15, "guhuo": 0.15},
    "peach": {"jijiu": 0.55, "longhun": 0.3, "guhuo": 0.1},
    "wine": {"jiuchi": 0.25},
}
"""The share of other cards that a skill turns into one of this kind."""
_SERVES: Final[dict[tuple[str, str], Callable[[Card], bool]]] = {
    ("dodge", "qingguo"): is_black,
    ("peach", "jijiu"): is_red,
    ("wine", "jiuchi"): lambda card: card.suit == "spade",
}
"""Which cards of a partner's hand a skill turns into one of this kind, beyond `holding`."""
_CONSOLATION: Final = {
    "yiji": 1.5,
    "jianxiong": 0.7,
    "fankui": 0.7,
    "fangzhu": 1.4,
    "shibei": 1.5,
    "guixin": 2.2,
    "jilve": 1.0,
    "jieming": 1.6,
    "tianxiang": 0.7,
    **dict.fromkeys(("shangshi", "kuangbao", "enyuan"), 0.5),
    **dict.fromkeys(("xinsheng", "renjie", "zhichi"), 0.3),
}
"""What a skill gives back to an owner who is hurt and survives."""
_LOYALIST_SLAIN: Final = 14.0
"""What it costs the lord to kill a loyalist, beyond the cards that he must discard."""
_REVENGE: Final = {
    "ganglie": 1.3,
    "fankui": 0.8,
    "fangzhu": 0.6,
    "jilve": 0.6,
    "enyuan": 0.7,
    "tianxiang": 0.4,
}
_SKILLS_LOST: Final = 4.0


class Outlook:
    def __init__(self, memory: Memory, view: View, prompt: Prompt, rng: Random, w: Weights) -> None:
        if any(seat.off or seat.counts_as for seat in view.seats):
            view = replace(view, seats=tuple(map(as_it_works, view.seats)))
        self.memory = memory
        self.lore = memory.lore
        self.view = view
        self.prompt = prompt
        self.rng = rng
        self.w = w
        self.me = view.seats[prompt.seat - 1]
        self.hand = self.me.hand or ()
        self.others = [seat for seat in view.seats if seat.alive and seat is not self.me]
        self._chances: dict[tuple[Seat, str, int], float] = {}
        self._harms: dict[tuple[Seat, int, bool], float] = {}

    def __getitem__(self, seat: Seat) -> SeatView:
        return self.view.seats[seat - 1]

    @cached_property
    def _loyalties(self) -> Loyalties:
        if self.lore.open_sides:
            return open_loyalties(self.view, self.me, self.w)
        return loyalties(self.memory, self.me, self.others, self.w)

    def regard(self, seat: Seat | None) -> float:
        return self._loyalties.regard.get(seat or 0, 0.0)

    def is_friend(self, seat: Seat | None) -> bool:
        return self.regard(seat) > FRIEND

    def is_enemy(self, seat: Seat | None) -> bool:
        return self.regard(seat) < -FRIEND

    def death(self, seat: Seat) -> float:
        return self._loyalties.death.get(seat, 0.0)

    @cached_property
    def partner(self) -> SeatView | None:
        """A living player whose hand I see."""
        return next((other for other in self.others if other.hand is not None), None)

    def sees_hand(self, seat: Seat | None) -> bool:
        """Of another player."""
        return self.partner is not None and self.partner.seat == seat

    @cached_property
    def whim(self) -> float:
        """One die for the whole prompt, where a die for each option would favour the many."""
        return self.rng.random()

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Mine and those on show, by id."""
        return {card.id: card for card in (*self.prompt.shown, *self.hand, *self.me.equipment)}

    @cached_property
    def keep(self) -> dict[int, float]:
        return keep_worths(self.lore, self.me, self.hand, self.w)

    @cached_property
    def surplus(self) -> frozenset[int]:
        """The hand cards that the discard phase would take, were the turn to end now."""
        extra = len(self.hand) - hand_limit(self.me, self.others)
        hoards = "keji" in self.me.skills and self.me.seat not in self.memory.slashers
        hoards |= "baiyin" in self.me.skills and "jilve" not in self.me.skills
        if extra <= 0 or hoards or self.view.current != self.me.seat or self.view.phase == "finish":
            return frozenset()
        return frozenset(sorted((card.id for card in self.hand), key=self.keep.__getitem__)[:extra])

    def cost(self, card_id: int) -> float:
        """Of using a card for its own purpose."""
        cost = self.keep.get(card_id, 1.0) * self.w.thrift
        if len(self.hand) == 1 and card_id == self.hand[0].id:
            cost -= 0.9 * ("lianying" in self.me.skills) + 0.7 * ("kongcheng" in self.me.skills)
        if card_id == self.pledge:
            cost -= self.hp_loss(self.me.seat)
        return min(cost, 0.1) if card_id in self.surplus and card_id != self.pledge else cost

    def price(self, card_id: int) -> float:
        """Of giving a card up for something else, which also forgoes using it in this phase."""
        card = self.cards.get(card_id)
        if card is None or card in self.me.equipment:
            return self.keep.get(card_id, 1.0)
        usable = card.name in self._usable_now and card in self.hand
        if usable and card.name not in self.lore.slashes:
            return max(self.cost(card_id), 0.6 * use_worth(self.lore, card.name))
        return self.cost(card_id)

    def cheapest(self, among: Iterable[int], count: int) -> tuple[int, ...]:
        return tuple(
            sorted(among, key=lambda id_: (self.price(id_), self.keep.get(id_, 1)))[:count]
        )

    def fewest(self, option: Option) -> tuple[int, ...]:
        """The cheapest cards that will do."""
        return () if option.cards is None else self.cheapest(option.cards.among, option.cards.min)

    def total_price(self, ids: Iterable[int]) -> float:
        return sum(map(self.price, ids))

    @cached_property
    def _usable_now(self) -> set[str]:
        if self.prompt.kind != "play":
            return set()
        return {option.do for option in self.prompt.options if option.skill is None}

    @cached_property
    def pledge(self) -> int | None:
        """The card whose loss a skill punishes (安)."""
        marked = [mark.card for mark in self.me.marks if mark.card is not None]
        faces = {(card.name, card.suit, card.rank) for card in marked}
        return next((c.id for c in self.hand if (c.name, c.suit, c.rank) in faces), None)

    def holding(self, kind: str, seat: Seat | None = None) -> int:
        """How many cards of my hand, or of another that I see, could serve as one of this kind."""
        player = self.me if seat is None else self[seat]
        skills, kind_of = player.skills, self.lore.kind_of
        suit = DRAGON_SUITS.get(kind) if "longhun" in skills and player.hp <= 1 else ""
        serves = None
        if player is not self.me:
            serves = next((_SERVES[kind, x] for x in skills if (kind, x) in _SERVES), None)
        return sum(
            kind_of(card.name) == kind
            or card.suit == suit
            or (kind == "slash" and "wusheng" in skills and is_red(card) and card.name != "peach")
            or ("longdan" in skills and {kind, kind_of(card.name)} == {"slash", "dodge"})
            or (serves is not None and serves(card))
            for card in player.hand or ()
        )

    def chance(self, seat: Seat, kind: str, at_least: int = 1) -> float:
        """That a seat can answer with one or two cards of a kind from its hand."""
        key = (seat, kind, at_least)
        if key not in self._chances:
            self._chances[key] = self._chance(seat, kind, at_least)
        return self._chances[key]

    def _chance(self, seat: Seat, kind: str, at_least: int) -> float:
        if self[seat].hand is not None:
            return float(self.holding(kind, seat) >= at_least)
        converts = _CONVERTS.get(kind, {})
        also = sum([converts.get(skill, 0.0) for skill in self[seat].skills])
        return self.memory.cards.chance(seat, kind, also=also, at_least=at_least)

    def wears(self, seat: Seat, name: str) -> bool:
        return any(card.name == name for card in self[seat].equipment)

    def worn_in(self, slot: str, seat: Seat | None = None) -> Card | None:
        worn = self[seat or self.me.seat].equipment
        return next((card for card in worn if self.lore.slots.get(card.name) == slot), None)

    def marked(self, seat: Seat, name: str) -> bool:
        return any(mark.name == name for mark in self[seat].marks)

    def reach(self, seat: Seat) -> int:
        return max([1] + [self.lore.reach.get(card.name, 1) for card in self[seat].equipment])

    def steps(self, one: Seat, other: Seat) -> int:
        """Round the table, horses and skills aside."""
        living = [player.seat for player in self.view.seats if player.alive]
        steps = abs(living.index(one) - living.index(other))
        return min(steps, len(living) - steps)

    def distance(self, one: Seat, other: Seat) -> int:
        """An estimate: the view has only my own."""
        start, end, slots = self[one], self[other], self.lore.slots
        nearer = sum(slots.get(card.name) == "offensive_horse" for card in start.equipment)
        nearer += ("mashu" in start.skills) + tally(start, "field")
        further = sum(slots.get(card.name) == "defensive_horse" for card in end.equipment)
        return max(1, self.steps(one, other) - nearer + further + ("feiying" in end.skills))

    def within_reach(self, seat: Seat) -> list[Seat]:
        others = [p.seat for p in (self.me, *self.others) if p.seat != seat]
        return [other for other in others if self.distance(seat, other) <= self.reach(seat)]

    def hp_worth(self, hp: int) -> float:
        """Of a player's `hp`th point."""
        return self.w.hp + self.w.frailty / sqrt(max(1, hp) ** 3)

    def healing(self, seat: Seat) -> float:
        """My gain from a seat's recovering 1 HP."""
        player = self[seat]
        if player.hp >= player.max_hp:
            return 0.0
        out_of_danger = -0.08 * self.death(seat) if player.hp <= 1 else 0.0
        return self.regard(seat) * self.hp_worth(player.hp + 1) + out_of_danger

    def hp_loss(self, seat: Seat, amount: int = 1) -> float:
        """My gain from a seat's losing HP, its death included."""
        hp = self[seat].hp
        loss = sum([self.hp_worth(hp - point) for point in range(min(amount, max(1, hp)))])
        into_danger = 0.05 * self.death(seat) if hp - amount == 1 else 0.0
        if hp <= 1 and last_stand_fails(self[seat]) < 1:
            loss *= 0.5
        return -self.regard(seat) * loss + self.dies(seat, amount) * self.death(seat) + into_danger

    def dies(self, seat: Seat, amount: int) -> float:
        """The chance that losing this much HP kills a seat."""
        short = amount - self[seat].hp + 1
        return last_stand_fails(self[seat]) * self._unsaved(seat, short) if short > 0 else 0.0

    def _unsaved(self, seat: Seat, short: int) -> float:
        if self.lore.open_sides:
            return self._unsaved_by_side(seat, short)
        mine = self.holding("peach") if self.is_friend(seat) else 0
        if seat == self.me.seat:
            return 0.1 if mine + self.holding("wine") >= short else 0.8
        own = 1 - (1 - self.chance(seat, "peach")) * (1 - self.chance(seat, "wine"))
        saved = 1 - (1 - own) * (0.65 if self[seat].role == "lord" else 0.8)
        return 0.1 if mine >= short else 1 - saved**short

    def _unsaved_by_side(self, seat: Seat, short: int) -> float:
        """Exactly their own side will try, and under 完杀 only they and the current player."""
        helpers, current = side_of(self.view, self[seat]), self.view.current
        if current is not None and "wansha" in self[current].skills:
            helpers = [p for p in helpers if p.seat in (seat, current)]
        cures = [(seat, "wine"), *((p.seat, "peach") for p in helpers)]
        short -= sum(self.holding(kind, holder) for holder, kind in cures)
        hidden = [1 - self.chance(x, kind) for x, kind in cures if self[x].hand is None]
        return 0.1 if short <= 0 else 1 - (1 - prod(hidden)) ** short

    def harm(self, seat: Seat, amount: int = 1, *, mine: bool = True) -> float:
        """My gain from damage to a seat, after armour. `mine` makes me its source."""
        key = (seat, amount, mine)
        if key not in self._harms:
            self._harms[key] = self._harm(self[seat], amount, mine) if amount > 0 else 0.0
        return self._harms[key]

    def _harm(self, victim: SeatView, amount: int, mine: bool) -> float:
        seat = victim.seat
        gain, dies = self.hp_loss(seat, amount), self.dies(seat, amount)
        if mine and "jueqing" in self.me.skills:
            return gain
        if "wuhun" in victim.skills and not self._ends_game(seat):
            gain += self._haunting(victim, amount if mine else 0, dies)
        if mine and "kuanggu" in self.me.skills and victim.distance == 1:
            gain += self.healing(self.me.seat)
        if mine and "kuangbao" in self.me.skills and self.is_enemy(seat):
            gain += _CONSOLATION["kuangbao"] * amount
        for skill in victim.skills:
            gain += (1 - dies) * self.regard(seat) * _CONSOLATION.get(skill, 0.0)
            if mine and not self.is_friend(seat):
                frail = 4 if skill == "ganglie" and self.me.hp <= 1 and len(self.hand) < 3 else 1
                gain -= (1 - dies) * _REVENGE.get(skill, 0.0) * frail
        if mine and dies and victim is not self.me:
            loyal, rebel, _ = self.memory.roles.own()[seat]
            gain += dies * rebel * 2.5
            if not self._ends_game(seat):
                gain -= dies * self._killers_loss(victim)
            if self.me.role == "lord":
                gain -= (
                    dies * loyal * (_LOYALIST_SLAIN + len(self.hand) + 1.5 * len(self.me.equipment))
                )
        return gain

    def _ends_game(self, seat: Seat) -> bool:
        """Whether this death, if I want it, leaves no time for revenge."""
        if self.lore.open_sides:
            return is_last(self.view, self[seat])
        _, rebels, renegades = self.memory.roles.living()
        last_foe = rebels + renegades == 1 and self.me.role in ("lord", "loyalist")
        return self[seat].role == "lord" or (last_foe and self.is_enemy(seat))

    def _killers_loss(self, victim: SeatView) -> float:
        loss = _SKILLS_LOST * ("duanchang" in victim.skills and bool(self.me.skills))
        if "huilei" in victim.skills:
            loss += 0.8 * sum(self.keep.values())
        return self.regard(self.me.seat) * loss

    def _haunting(self, victim: SeatView, added: int, dies: float) -> float:
        """武魂 takes along whoever has hurt its owner most: now, or perhaps later."""

        def taken(added: int) -> float:
            marks = {p.seat: tally(p, "nightmare") for p in self.others if p is not victim}
            marks[self.me.seat] = tally(self.me, "nightmare") + added
            most = max(marks.values())
            fates = [self.death(seat) for seat in marks if marks[seat] == most > 0]
            return (max if self.is_friend(victim.seat) else min)(fates, default=0.0)

        # A fear that never faded would leave some games without an end.
        dread = 0.15 * max(0.0, 1 - self.view.round / 25)
        return 0.9 * dies * taken(added) + dread * (1 - dies) * (taken(added) - taken(0))

    def damage_after_armor(
        self, seat: Seat, amount: int, nature: str, pierced: bool = False
    ) -> int:
        if self[seat].marks:
            if nature != "thunder" and self.marked(seat, "dawu"):
                return 0
            amount += nature == "fire" and self.marked(seat, "kuangfeng")
        if pierced:
            return amount
        amount += nature == "fire" and self.wears(seat, "vine_armor")
        return min(amount, 1) if self.wears(seat, "silver_lion") else amount

    def strike(
        self, seat: Seat, amount: int, nature: str, *, mine: bool = True, pierced: bool = False
    ) -> float:
        """My gain from dealing damage to a seat, and to all that it spreads to."""
        if mine and "jueqing" in self.me.skills:
            return self.harm(seat, amount)
        amount = self.damage_after_armor(seat, amount, nature, pierced)
        return self.landed(seat, amount, nature, mine=mine)

    def landed(self, seat: Seat, amount: int, nature: str, *, mine: bool = True) -> float:
        """As `strike`, for an amount that armour and marks have already settled."""
        gain = self.harm(seat, amount, mine=mine)
        if amount and nature != "normal" and self[seat].chained:
            for other in self.view.seats:
                if other.chained and other.seat != seat:
                    share = self.damage_after_armor(other.seat, amount, nature)
                    gain += self.harm(other.seat, share, mine=mine)
        return gain

    def card_loss(self, seat: Seat) -> float:
        """My gain from a seat's losing a hand card that it would have wanted."""
        player = self[seat]
        worth = self.w.strip * (0.7 + 0.8 / max(1, player.hand_count) + 0.3 * (player.hp <= 2))
        if player.hand_count == 1:
            worth -= 1.5 * ("lianying" in player.skills or "kongcheng" in player.skills)
        if "shangshi" in player.skills and player.hand_count <= min(2, player.max_hp - player.hp):
            worth = 0.0
        if "tuntian" in player.skills and seat != self.view.current:
            worth -= 0.5
        return -self.regard(seat) * worth

    def gift(self, seat: Seat) -> float:
        """My gain from a seat's getting a card."""
        player = self[seat]
        worth = 0.8 + 0.5 / (1 + player.hand_count) + 0.15 * (player.hp <= 2)
        worth -= 0.35 * any(card.name == "indulgence" for card in player.judging)
        worth -= 0.9 * ("kongcheng" in player.skills and not player.hand_count)
        return self.regard(seat) * worth

    def turn_worth(self, seat: Seat) -> float:
        """My gain from a seat's having a turn."""
        return self.regard(seat) * (2.6 + 0.25 * min(6, self[seat].hand_count))
