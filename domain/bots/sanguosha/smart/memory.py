"""All that the bot keeps from the events that its seat has seen."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeAlias

from msgspec.structs import replace

from domain.bots.sanguosha.lore import HIDDEN_ROLES, MASS_ATTACKS, lore_of
from domain.bots.sanguosha.smart import acts
from domain.bots.sanguosha.smart.counting import CardCount
from domain.bots.sanguosha.smart.hooks import Hook, Knack
from domain.bots.sanguosha.smart.roles import Odds, RoleBelief
from domain.bots.sanguosha.smart.rules import Rules
from domain.bots.sanguosha.smart.seen import BLANK, DeckId, book_of, seated
from domain.games import game_named
from domain.kernel.cards import Card, Seat
from domain.kernel.events import Answered, Asked, Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Prompt
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import Place
from domain.sanguosha.state.reducer import evolve
from domain.sanguosha.state.table import Table, TurnState

_Sign: TypeAlias = Callable[["Memory", Any], bool | None]

SIGNS: Final[Mapping[type[Event], Hook[_Sign]]] = {
    kind: Hook()
    for kind in (ev.SkillFired, ev.CardsMoved, ev.CardUsed, ev.CardPlayed, ev.Declared, ev.Judged)
}
"""What to make of an event that a skill brought about. True if nothing else is to be made of it."""
UNANSWERABLE: Final = Knack()
"""The damage that follows its use is no sign that the victim had no answer."""


class Memory:
    def __init__(self, setup: Setup, seat: Seat, *, advised: bool = True) -> None:
        self.seat = seat
        self.setup = setup
        self.lore = lore_of(setup, advised=advised)
        self.roles = RoleBelief(setup.seats)
        self.table: Table = game_named(setup.game).empty_table(setup)
        """The generals, skills and marks that everyone sees. It has no cards, nor the HP."""
        self.deck: DeckId = tuple([(x.id, x.revision, x.cards) for x in self.table.packs])
        deck, _ = book_of(setup).deck_and_tokens(self.table.packs)
        self.cards = CardCount(setup.seats, deck, self.lore)
        self.piled: dict[Place, int] = {}
        seats = range(1, setup.seats + 1)
        self.hp = dict.fromkeys(seats, 4)
        self.max_hp = dict(self.hp)
        self.worn: dict[Seat, list[str]] = {each: [] for each in seats}
        self.cursed: dict[Seat, list[Card]] = {each: [] for each in seats}
        self.chained: set[Seat] = set()
        self.phase: str | None = None
        self.current: Seat = 1
        self.slashers: set[Seat] = set()
        """Who has used or played a 杀 in this turn."""
        self.drunk: set[Seat] = set()
        self.attack: ev.CardUsed | None = None
        """The latest 杀."""
        self.attack_damage = 1
        self.trick: ev.CardUsed | None = None
        self.judgement: Card | None = None
        self.just_discarded: tuple[Card, ...] = ()
        self.aimed: tuple[Seat, ...] = ()
        """The targets of this seat's last answer."""
        self.fired: list[str] = []
        """The skills that this seat has used in this turn."""
        self.actions: list[str] = []
        """What it has chosen to do in this turn's play phase."""
        self.answers = 0
        """How many prompts it has answered in this turn."""
        self.contests: set[str] = set()
        """The skills that have been seen to start a contest."""
        self.last_play: Prompt | None = None
        """Its latest prompt of the play phase."""
        self.quiet_turns = 0
        """Turns since anyone was hurt."""
        self.deadlock = 0
        """Rounds since anyone died."""
        self._question: tuple[str | None, Seat | None] = (None, None)
        """The trick that 无懈可击 are being used on, and its target."""
        self._nullified = False
        self.under_way = False
        """The current turn has reached its phases."""
        self.benched = False
        """The current player will have no play phase."""
        self.claims: Counter[Seat] = Counter()
        """How often each seat has declared a card that lay face down."""
        self.truths: Counter[Seat] = Counter()
        self.reads_acts = True
        """Whether what players do changes its beliefs about their roles."""
        self.claimant = self.hurt = seat
        self.notes: set[str] = set()
        """What the advice on a skill has to remember from one event to another."""
        self._unanswerable = False
        """The next damage is no sign that its victim had no answer."""

    def observe(self, event: Event) -> None:
        handler = _HANDLERS.get(type(event))
        if handler is not None:
            handler(self, event)

    def rebels_lead(self, odds: Mapping[Seat, Odds]) -> float:
        """From -1 to 1: by how much the rebels are stronger than the lord's side."""
        roles, held = self.roles, self.cards.held
        crown = rebels = 0.0
        for seat, hp in self.hp.items():
            if seat not in roles.dead:
                strength = 1.5 + hp + 0.4 * held[seat] + 0.5 * len(self.worn[seat])
                crown += strength * (1.0 if seat == roles.lord else odds[seat][0])
                rebels += strength * odds[seat][1]
        danger = 0.2 * max(0, 3 - self.hp[roles.lord])
        return max(-1.0, min(1.0, 2 * (rebels - crown) / max(1.0, rebels + crown) + danger))

    def witness(self, actor: Seat, target: Seat, kindness: float) -> None:
        roles = self.roles
        if actor != target and self._is_in_doubt(actor):
            roles.witness(actor, target, kindness, self.rebels_lead(roles.public()))

    def _is_in_doubt(self, seat: Seat) -> bool:
        """Whether its acts can teach anything. The role counts may have settled its role."""
        roles = self.roles
        return self.reads_acts and seat not in roles.shown and max(roles.public()[seat]) < 1

    def _read_sign(self, skill: str | None, event: Event) -> bool:
        sign = SIGNS[type(event)].get(self.lore, skill)
        return sign is not None and bool(sign(self, event))

    def _reaches_lord(self, seat: Seat) -> bool:
        """Whether the lord is an easy target for a seat's 杀, where that could tell its role."""
        lord = self.roles.lord
        if not self._is_in_doubt(seat) or "armor" in map(self.lore.slots.get, self.worn[lord]):
            return False
        return lord in Rules(book_of(self.setup), self._public_table).targets(seat, "slash")

    def _public_table(self) -> Table:
        players = [
            replace(
                player,
                hp=self.hp[seat],
                max_hp=self.max_hp[seat],
                hand=BLANK * self.cards.held[seat],
                equipment=tuple(map(Card, self.worn[seat])),
                chained=seat in self.chained,
            )
            for seat, player in enumerate(self.table.players, 1)
        ]
        piles = {place: BLANK * count for place, count in self.piled.items()}
        turn = TurnState(self.current, inside=True, phase="play")
        return seated(replace(self.table, piles=piles, turn=turn), players)

    def _fold(self, event: Event) -> None:
        self.table = evolve(self.table, event)

    def _marked(self, event: ev.Marked | ev.Unmarked) -> None:
        if event.mark.seen_by == "all":
            self._fold(event)

    def _is_curse(self, name: str) -> bool:
        """A delayed trick that is put before an enemy."""
        return self.lore.cards[name].aim == "chosen" and self.lore.kindness(name) <= 0

    def _roles_dealt(self, event: ev.RolesDealt) -> None:
        for seat, role in enumerate(event.roles, 1):
            if role is not None:
                self.roles.learn(seat, role, public=role not in HIDDEN_ROLES)

    def _round_began(self, event: ev.RoundBegan) -> None:
        self.deadlock += 1

    def _turn_entered(self, event: ev.TurnEntered) -> None:
        self.current = event.seat
        self.slashers, self.drunk, self.fired = set(), set(), []
        self.actions, self.answers = [], 0
        self.under_way = self.benched = False
        self.quiet_turns += 1

    def _phase_began(self, event: ev.PhaseBegan) -> None:
        if event.phase == "discard" and self.phase != "play":
            # With no play phase, throwing a 杀 away shows nothing.
            self.slashers.add(event.seat)
        self.phase, self.under_way = event.phase, True

    def _cards_moved(self, event: ev.CardsMoved) -> None:
        source, to, by = event.source, event.to, event.by
        if event.skill and self._read_sign(event.skill, event):
            return
        self.cards.move(event)
        if source.pile:
            self.piled[source] = self.piled.get(source, 0) - event.count
        if to.pile:
            self.piled[to] = self.piled.get(to, 0) + event.count
        if event.reason == "judge" or (event.reason == "play" and self.judgement):
            self.judgement = event.cards[0]
        elif event.reason == "discard":
            self.just_discarded = event.cards
        elif event.reason == "contest" and event.skill:
            self.contests.add(event.skill)
        if to.zone == "equipment":
            self.worn[to.seat] += [card.name for card in event.cards]
        elif to.zone == "judging" and self._is_curse(event.name or event.cards[0].name):
            self.cursed[to.seat] += event.cards
        if source.zone == "equipment":
            for card in event.cards:
                self.worn[source.seat].remove(card.name)
        if source.zone == "judging":
            lifted = [card for card in event.cards if card in self.cursed[source.seat]]
            for card in lifted:
                self.cursed[source.seat].remove(card)
            if lifted and by and event.reason in ("discard", "take"):
                self.witness(by, source.seat, 1.0)
        elif event.reason == "discard" and self.phase == "discard":
            seat = source.seat
            unused = seat not in self.slashers and any(
                c.name in self.lore.slashes for c in event.cards
            )
            if unused and seat == self.current and self._reaches_lord(seat):
                self.witness(seat, self.roles.lord, acts.HELD_BACK)

    def _card_used(self, event: ev.CardUsed) -> None:
        seat, name = event.seat, self.lore.kind_of(event.card.name)
        self._check_claim(event)
        if name in self.lore.slashes:
            self.attack, self.attack_damage = event, 1 + (seat in self.drunk)
            self.drunk.discard(seat)
            self.slashers.add(seat)
        elif name == "wine" and event.about is None:
            self.drunk.add(seat)
        elif name == "nullification":
            self._nullification(event)
        elif name in self.lore.slots:
            if seat == self.seat and name in self.actions:
                # Putting it on was no use of its action, which goes by the same name.
                self.actions.remove(name)
        elif name not in ("dodge", "peach"):
            self.trick, self._question = event, (None, None)
        if not (event.skill and self._read_sign(event.skill, event)):
            self._read_use(event)

    def _read_use(self, event: ev.CardUsed) -> None:
        seat, name, lord = event.seat, self.lore.kind_of(event.card.name), self.roles.lord
        kindness = acts.CARD_KINDNESS.get(name)
        if kindness is None and self.lore.cards[name].aim == "chosen":
            kindness = acts.ADVISED * self.lore.kindness(name)
        if name == "iron_chain":
            for target in event.targets:
                self.witness(seat, target, 0.4 if target in self.chained else -0.4)
        elif name in self.lore.mass_attacks and self.hp[lord] <= 2:
            self.witness(seat, lord, -0.6 / max(1, self.hp[lord]))
        elif kindness:
            if acts.DEMANDS.get(self.lore, event.about):
                kindness *= 0.3
            elif (
                name in self.lore.slashes and lord not in event.targets and self._reaches_lord(seat)
            ):
                self.witness(seat, lord, acts.SPARED)
            for target in event.targets:
                # Which card is taken will tell whether stripping a cursed player is kind.
                if not (self.cursed[target] and name in ("dismantle", "snatch")):
                    self.witness(seat, target, kindness)
            for victim in event.victims:
                self.witness(seat, victim, -0.4)

    def _nullification(self, event: ev.CardUsed) -> None:
        if event.about != "nullification":
            self._question, self._nullified = (event.about, event.on), False
        self._nullified = not self._nullified
        trick, on = self._question
        if on is None or trick in ("lightning", "iron_chain"):
            return
        if trick in ("dismantle", "snatch") and self.cursed[on]:
            return
        helpful = trick in acts.HELPFUL_TRICKS or self.lore.kindness(trick or "") > 0
        shields = self._nullified != helpful
        self.witness(event.seat, on, 0.9 if shields else -0.9)

    def _check_claim(self, event: ev.CardUsed | ev.CardPlayed) -> None:
        if event.skill in self.lore.sealed:
            self.truths[event.seat] += all(card.name == event.card.name for card in event.cards)

    def _declared(self, event: ev.Declared) -> None:
        self._read_sign(event.about, event)

    def _card_played(self, event: ev.CardPlayed) -> None:
        self._check_claim(event)
        if event.card.name in self.lore.slashes:
            self.slashers.add(event.seat)
        self._read_sign(event.about, event)

    def _skill_fired(self, event: ev.SkillFired) -> None:
        if event.seat == self.seat:
            self.fired.append(event.skill)
        if event.skill in self.lore.sealed:
            self.claimant = event.seat
            self.claims[event.seat] += 1
        self._unanswerable |= bool(UNANSWERABLE.get(self.lore, event.skill))
        if self._read_sign(event.skill, event):
            return
        stated = acts.ADVISED * self.lore.kindness(event.skill)
        if kindness := acts.SKILL_KINDNESS.get(self.lore, event.skill) or stated:
            for target in event.targets:
                self.witness(event.seat, target, kindness)

    def _damaged(self, event: ev.Damaged) -> None:
        self.hp[event.seat] -= event.amount
        self.quiet_turns, self.hurt = 0, event.seat
        unanswerable, self._unanswerable = self._unanswerable, False
        if event.spread or unanswerable or event.about is None:
            return
        if event.about in self.lore.slashes:
            self.cards.lacks(event.seat, "dodge")
        elif event.about == "duel":
            self.cards.lacks(event.seat, "slash")
        elif event.about in MASS_ATTACKS:
            self.cards.lacks(event.seat, MASS_ATTACKS[event.about])

    def _died(self, event: ev.Died) -> None:
        if event.role is not None:
            self.roles.learn(event.seat, event.role, public=True)
        for seat in self.hp:
            if (
                seat != self.seat
                and seat not in self.roles.dead
                and self.cards.seen_in(seat, "peach")
            ):
                self.witness(seat, event.seat, acts.LET_DIE)
        self.roles.dead.add(event.seat)
        self._fold(event)
        self.deadlock = 0
        self.chained.discard(event.seat)

    def _judged(self, event: ev.Judged) -> None:
        self.judgement = None
        self.benched |= event.about == "indulgence" and event.hit
        self._read_sign(event.about, event)

    def _dying(self, event: ev.Dying) -> None:
        self.hurt = event.seat

    def _asked(self, event: Asked) -> None:
        if event.prompt.kind == "play":
            self.last_play = event.prompt

    def _answered(self, event: Answered) -> None:
        self.aimed = event.answer.targets
        self.answers += 1
        if self.last_play is not None and self.last_play.id == event.answer.prompt:
            option = self.last_play.options[event.answer.option]
            self.actions.append(option.skill or option.do)

    def _general_chosen(self, event: ev.GeneralChosen) -> None:
        """A reserve who takes a dead seat inherits nothing."""
        seat = event.seat
        self._set_hp(event)
        self._fold(event)
        for seats in (self.roles.dead, self.slashers, self.drunk):
            seats.discard(seat)
        if seat == self.seat:
            self.fired, self.actions = [], []

    def _set_hp(self, event: ev.GeneralChosen | ev.HpSet) -> None:
        self.hp[event.seat], self.max_hp[event.seat] = event.hp, event.max_hp

    def _change_hp(self, event: ev.HpLost | ev.Recovered) -> None:
        self.hp[event.seat] += event.amount if isinstance(event, ev.Recovered) else -event.amount

    def _chained(self, event: ev.Chained) -> None:
        (self.chained.add if event.chained else self.chained.discard)(event.seat)


_HANDLERS: Final[dict[type[Event], Callable[[Memory, Any], None]]] = {
    ev.RolesDealt: Memory._roles_dealt,
    ev.GeneralChosen: Memory._general_chosen,
    ev.KingdomChosen: Memory._fold,
    ev.SkillGained: Memory._fold,
    ev.SkillLost: Memory._fold,
    ev.Marked: Memory._marked,
    ev.Unmarked: Memory._marked,
    ev.HpSet: Memory._set_hp,
    ev.HpLost: Memory._change_hp,
    ev.Recovered: Memory._change_hp,
    ev.Reshuffled: lambda memory, _: memory.cards.reshuffle(),
    ev.CardsShown: lambda memory, event: memory.cards.show(event.seat, event.cards),
    ev.CardsSeen: lambda memory, event: memory.cards.show(event.seat, event.cards),
    ev.Declared: Memory._declared,
    ev.Dying: Memory._dying,
    ev.RoundBegan: Memory._round_began,
    ev.TurnEntered: Memory._turn_entered,
    ev.PhaseBegan: Memory._phase_began,
    ev.CardsMoved: Memory._cards_moved,
    ev.CardUsed: Memory._card_used,
    ev.CardPlayed: Memory._card_played,
    ev.SkillFired: Memory._skill_fired,
    ev.Damaged: Memory._damaged,
    ev.Died: Memory._died,
    ev.Judged: Memory._judged,
    Asked: Memory._asked,
    Answered: Memory._answered,
    ev.Chained: Memory._chained,
}
