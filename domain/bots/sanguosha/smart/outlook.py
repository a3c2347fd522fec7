"""One decision's picture of the table: who matters, what things are worth, what hands may hold."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import prod, sqrt
from random import Random
from typing import Final, TypeAlias

from msgspec.structs import replace

from domain.bots.sanguosha.smart.hooks import Hook
from domain.bots.sanguosha.smart.lazy import lazy
from domain.bots.sanguosha.smart.loyalties import Loyalties, loyalties
from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.sanguosha.smart.passives import as_it_works, last_stand_fails
from domain.bots.sanguosha.smart.rules import Conversion, Rules, conversions_by
from domain.bots.sanguosha.smart.seen import book_of, table_in
from domain.bots.sanguosha.smart.sides import is_last, open_loyalties, side_of
from domain.bots.sanguosha.smart.weights import Weights
from domain.bots.sanguosha.smart.worth import keep_worths, use_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option, Prompt
from domain.sanguosha.engine.happenings import Damage
from domain.sanguosha.state.view import SeatView, View

FRIEND: Final = 0.25
"""The regard from which a seat counts as a friend; as far below 0, it is an enemy."""

_Wound: TypeAlias = Callable[["Outlook", SeatView, int, bool, float], float]
"""Takes the victim, the amount, whether I am its source, and the chance that it kills."""

WHEN_HURT: Final = Hook[_Wound]()
"""My gain from what a skill does when its owner takes damage."""
WHEN_HURTING: Final = Hook[_Wound]()
"""My gain from what a skill of mine does when I deal damage."""
WHEN_STRIPPED: Final = Hook[Callable[["Outlook", SeatView, float], float]]()
"""Amends what it costs a skill's owner to lose a hand card."""
EMPTY_HAND: Final = Hook[float]()
"""What a skill's owner gains by parting with their last hand card."""
HOARDS: Final = Hook[Callable[["Outlook"], bool]]()
"""Whether a skill of mine leaves nothing to fear from this turn's discard phase."""

_BLUFFED: Final = 0.13
"""The share of a hand that passes for any card, with a skill that lays it face down."""
_LOYALIST_SLAIN: Final = 14.0
"""What it costs the lord to kill a loyalist, beyond the cards that he must discard."""


class Outlook:
    def __init__(self, memory: Memory, view: View, prompt: Prompt, rng: Random, w: Weights) -> None:
        self._book = book_of(memory.setup)
        self.rules = Rules(self._book, partial(table_in, view, memory.table))
        if [seat for seat in view.seats if seat.off or seat.counts_as]:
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
        self._prices: dict[int, float] = {}
        self._holdings: dict[tuple[str, Seat], int] = {}
        self.slash_gains: dict[tuple[object, ...], float] = {}
        """Several options, and 酒, ask about the same 杀."""
        self._harms: dict[tuple[Seat, int, bool], float] = {}

    def __getitem__(self, seat: Seat) -> SeatView:
        return self.view.seats[seat - 1]

    @lazy
    def _loyalties(self) -> Loyalties:
        if self.lore.open_sides:
            return open_loyalties(self.view, self.me, self.w)
        return loyalties(self.memory, self.view, self.me, self.others, self.w)

    def regard(self, seat: Seat | None) -> float:
        return self._loyalties.regard.get(seat or 0, 0.0)

    def is_friend(self, seat: Seat | None) -> bool:
        return self.regard(seat) > FRIEND

    def is_enemy(self, seat: Seat | None) -> bool:
        return self.regard(seat) < -FRIEND

    def death(self, seat: Seat) -> float:
        return self._loyalties.death.get(seat, 0.0)

    @lazy
    def partner(self) -> SeatView | None:
        """A living player whose hand I see."""
        return next((other for other in self.others if other.hand is not None), None)

    def sees_hand(self, seat: Seat | None) -> bool:
        """Of another player."""
        return self.partner is not None and self.partner.seat == seat

    @lazy
    def whim(self) -> float:
        """One die for the whole prompt, where a die for each option would favour the many."""
        return self.rng.random()

    @lazy
    def cards(self) -> dict[int, Card]:
        """Mine and those on show, by id."""
        return {card.id: card for card in (*self.prompt.shown, *self.hand, *self.me.equipment)}

    @lazy
    def keep(self) -> dict[int, float]:
        return self.keep_of(self.me)

    def keep_of(self, player: SeatView) -> dict[int, float]:
        """What each card is worth to a player whose hand I see, by id."""
        made = self._conversions(player, own_turn=False)
        serves_as = {
            card.id: kind
            for kind in ("dodge", "peach")
            if kind in made
            for card in player.hand or ()
            if (card.name, card.suit, card.rank) in made[kind].faces
            and card.name != "nullification"
        }
        return keep_worths(self.lore, player, serves_as, self.w)

    def _conversions(self, player: SeatView, *, own_turn: bool) -> Mapping[str, Conversion]:
        return conversions_by(self._book, self.memory.deck, player.skills, player.hp, own_turn)

    def converts(self, seat: Seat, kind: str) -> float:
        """The share of other cards that a seat's skills turn into one of this kind."""
        made = self._conversions(self[seat], own_turn=seat == self.view.current).get(kind)
        return 0.0 if made is None else made.share

    @lazy
    def surplus(self) -> frozenset[int]:
        """The hand cards that the discard phase would take, were the turn to end now."""
        if self.view.current != self.me.seat or self.view.phase == "finish":
            return frozenset()
        extra = len(self.hand) - self.rules.hand_limit(self.me.seat)
        if extra <= 0 or any(hoards(self) for hoards in HOARDS.of(self.lore, self.me.skills)):
            return frozenset()
        return frozenset(sorted((card.id for card in self.hand), key=self.keep.__getitem__)[:extra])

    @lazy
    def _reprieve(self) -> float:
        return self.w.thrift * min(self.keep[card_id] for card_id in self.surplus)

    def cost(self, card_id: int) -> float:
        """Of using a card for its own purpose."""
        cost = self.keep.get(card_id, 1.0) * self.w.thrift
        if self.surplus and self.cards.get(card_id) in self.hand:
            # Its place in the hand goes to a card that would have been discarded.
            cost = max(0.1, cost - self._reprieve)
        if len(self.hand) == 1 and card_id == self.hand[0].id:
            cost -= sum(EMPTY_HAND.of(self.lore, self.me.skills))
        if card_id == self.pledge:
            cost -= self.hp_loss(self.me.seat)
        return min(cost, 0.1) if card_id in self.surplus and card_id != self.pledge else cost

    def price(self, card_id: int) -> float:
        """Of giving a card up for something else, which also forgoes using it in this phase."""
        if card_id not in self._prices:
            self._prices[card_id] = self._price(card_id)
        return self._prices[card_id]

    def _price(self, card_id: int) -> float:
        card = self.cards.get(card_id)
        if card is None or card in self.me.equipment:
            return self.keep.get(card_id, 1.0)
        usable = card.name in self._usable_now and card in self.hand
        if usable and card.name not in self.lore.slashes:
            return max(self.cost(card_id), 0.6 * use_worth(self.lore, card.name))
        return self.cost(card_id)

    def cheapest(self, among: Iterable[int], count: int) -> tuple[int, ...]:
        ids = list(among)
        if len(ids) > 1:
            ids.sort(key=lambda id_: (self.price(id_), self.keep.get(id_, 1)))
        return tuple(ids[:count])

    def fewest(self, option: Option) -> tuple[int, ...]:
        """The cheapest cards that will do."""
        return () if option.cards is None else self.cheapest(option.cards.among, option.cards.min)

    def total_price(self, ids: Iterable[int]) -> float:
        return sum(map(self.price, ids))

    @lazy
    def _usable_now(self) -> set[str]:
        if self.prompt.kind != "play":
            return set()
        return {option.do for option in self.prompt.options if option.skill is None}

    @lazy
    def pledge(self) -> int | None:
        """The card whose loss a skill punishes (安)."""
        if not self.me.marks:
            return None
        marked = [mark.card for mark in self.me.marks if mark.card is not None]
        faces = {(card.name, card.suit, card.rank) for card in marked}
        return next((c.id for c in self.hand if (c.name, c.suit, c.rank) in faces), None)

    def holding(self, kind: str, seat: Seat | None = None) -> int:
        """How many cards of my hand, or of another that I see, could serve as one of this kind."""
        key = (kind, seat or self.me.seat)
        if key not in self._holdings:
            self._holdings[key] = self._holding(*key)
        return self._holdings[key]

    def _holding(self, kind: str, seat: Seat) -> int:
        hand, kind_of = self[seat].hand, self.lore.kind_of
        if not hand:
            return 0
        made = self.rules.convertible(seat, kind)
        # A 桃 is too dear to be counted as anything else.
        return sum([kind_of(x.name) == kind or (x.id in made and x.name != "peach") for x in hand])

    def chance(self, seat: Seat, kind: str, at_least: int = 1) -> float:
        """That a seat can answer with one or two cards of a kind from its hand."""
        key = (seat, kind, at_least)
        if key not in self._chances:
            self._chances[key] = self._chance(seat, kind, at_least)
        return self._chances[key]

    def _chance(self, seat: Seat, kind: str, at_least: int) -> float:
        if self[seat].hand is not None:
            return float(self.holding(kind, seat) >= at_least)
        also = self.converts(seat, kind)
        also += _BLUFFED * (not self.lore.sealed.isdisjoint(self[seat].skills))
        return self.memory.cards.chance(seat, kind, also=also, at_least=at_least)

    def wears(self, seat: Seat, name: str) -> bool:
        return any(card.name == name for card in self[seat].equipment)

    def worn_in(self, slot: str, seat: Seat | None = None) -> Card | None:
        worn = self[seat or self.me.seat].equipment
        return next((card for card in worn if self.lore.slots.get(card.name) == slot), None)

    def within_reach(self, seat: Seat) -> tuple[Seat, ...]:
        return self.rules.in_range(seat)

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
        if hp <= 1 and last_stand_fails(self.lore, self[seat]) < 1:
            loss *= 0.5
        return -self.regard(seat) * loss + self.dies(seat, amount) * self.death(seat) + into_danger

    def dies(self, seat: Seat, amount: int) -> float:
        """The chance that losing this much HP kills a seat."""
        short = amount - self[seat].hp + 1
        return (
            last_stand_fails(self.lore, self[seat]) * self._unsaved(seat, short)
            if short > 0
            else 0.0
        )

    def _unsaved(self, seat: Seat, short: int) -> float:
        if self.lore.open_sides:
            return self._unsaved_by_side(seat, short)
        helps = self.is_friend(seat) and self._may_save(self.me.seat, seat)
        mine = self.holding("peach") if helps else 0
        if seat == self.me.seat:
            return 0.1 if mine + self.holding("wine") >= short else 0.8
        own = 1 - (1 - self.chance(seat, "peach")) * (1 - self.chance(seat, "wine"))
        saved = 1 - (1 - own) * (0.65 if self[seat].role == "lord" else 0.8)
        return 0.1 if mine >= short else 1 - saved**short

    def _may_save(self, helper: Seat, seat: Seat) -> bool:
        return helper == seat or self.rules.can_use(helper, "peach")

    def _unsaved_by_side(self, seat: Seat, short: int) -> float:
        """Exactly their own side will try."""
        helpers = [p for p in side_of(self.view, self[seat]) if self._may_save(p.seat, seat)]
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
        for reaction in WHEN_HURT.of(self.lore, victim.skills):
            gain += reaction(self, victim, amount, mine, dies)
        for reaction in WHEN_HURTING.of(self.lore, self.me.skills) if mine else ():
            gain += reaction(self, victim, amount, mine, dies)
        if mine and dies and victim is not self.me:
            loyal, rebel, _ = self.memory.roles.own()[seat]
            gain += dies * rebel * 2.5
            if self.me.role == "lord":
                gain -= (
                    dies * loyal * (_LOYALIST_SLAIN + len(self.hand) + 1.5 * len(self.me.equipment))
                )
        return gain

    def ends_game(self, seat: Seat) -> bool:
        """Whether this death, if I want it, leaves no time for revenge."""
        if self.lore.open_sides:
            return is_last(self.view, self[seat])
        _, rebels, renegades = self.memory.roles.living()
        last_foe = rebels + renegades == 1 and self.me.role in ("lord", "loyalist")
        return self[seat].role == "lord" or (last_foe and self.is_enemy(seat))

    def strike(
        self, seat: Seat, amount: int, nature: str, *, mine: bool = True, about: str | None = None
    ) -> float:
        """My gain from damage to a seat, and to all that it spreads to. `about` is its card."""
        source = self.me.seat if mine else None
        return self.dealt(self.rules.damage(source, seat, amount, nature, about))

    def dealt(self, damage: Damage) -> float:
        """My gain from damage that the rules have forecast."""
        seat, mine = damage.target, damage.source == self.me.seat
        if damage.replaced:
            return self.hp_loss(seat, damage.amount)
        return self.landed(seat, damage.amount, damage.nature, mine=mine, about=damage.about)

    def landed(
        self, seat: Seat, amount: int, nature: str, *, mine: bool = True, about: str | None = None
    ) -> float:
        """As `strike`, for an amount that armour and skills have already settled."""
        gain = self.harm(seat, amount, mine=mine)
        if amount and nature != "normal" and self[seat].chained:
            for other in self.view.seats:
                if other.chained and other.seat != seat:
                    share = self.rules.damage(None, other.seat, amount, nature, about, spread=True)
                    gain += self.harm(other.seat, share.amount, mine=mine)
        return gain

    def card_loss(self, seat: Seat) -> float:
        """My gain from a seat's losing a hand card that it would have wanted."""
        player = self[seat]
        worth = self.w.strip * (0.7 + 0.8 / max(1, player.hand_count) + 0.3 * (player.hp <= 2))
        if player.hand_count == 1:
            worth -= 1.5 * any(EMPTY_HAND.of(self.lore, player.skills))
        for amend in WHEN_STRIPPED.of(self.lore, player.skills):
            worth = amend(self, player, worth)
        return -self.regard(seat) * worth

    def gift(self, seat: Seat) -> float:
        """My gain from a seat's getting a card."""
        player = self[seat]
        worth = 0.8 + 0.5 / (1 + player.hand_count) + 0.15 * (player.hp <= 2)
        worth -= 0.35 * any(card.name == "indulgence" for card in player.judging)
        if not player.hand_count:
            worth -= 0.9 * any(EMPTY_HAND.of(self.lore, player.skills))
        return self.regard(seat) * worth

    def turn_worth(self, seat: Seat) -> float:
        """My gain from a seat's having a turn."""
        return self.regard(seat) * (2.6 + 0.25 * min(6, self[seat].hand_count))
