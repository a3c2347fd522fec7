"""Whole tables that fit what a seat knows, with a guess in place of each secret."""

from collections import Counter
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.expert.knowledge import Knowledge
from domain.bots.sanguosha.lore import rules_of
from domain.bots.sanguosha.smart.memory import Memory
from domain.kernel.cards import Card, Labels, Seat, face
from domain.kernel.events import Event
from domain.sanguosha.invariants import every_card
from domain.sanguosha.state.events import CardsMoved
from domain.sanguosha.state.table import Player, Table

_KEPT: Final = {"peach": 1.0, "dodge": 0.75, "nullification": 0.45, "wine": 0.45, "slash": 0.22}
"""How readily a hand carries each kind out of a play phase, where 1 is as a 桃."""
_OTHERS_KEPT: Final = 0.06


class Dealer:
    """Deals worlds as they stood at `start`, so that what has been seen since can happen again."""

    def __init__(self, known: Knowledge, start: Table, memory: Memory) -> None:
        self._known = known
        self._start = start
        self._memory = memory
        self._cards = [Card("")] * len(start.labels.cards)
        """By key."""
        blanks = []
        for card in every_card(start):
            self._cards[card.key] = card if card.name else known.learned.get(card.key, card)
            if not self._cards[card.key].name:
                blanks.append(card.key)
        deck, _ = rules_of(known.setup.game).library.book.deck_and_tokens(start.packs)
        unseen = Counter(map(face, deck))
        unseen.subtract(map(face, self._cards))
        self._unseen = list(unseen.elements())
        # A scenario's pile may have more cards than the packs.
        while len(self._unseen) < len(blanks):
            self._unseen += map(face, deck)
        held = {
            card.key: self._likelihoods(player, at)
            for player in known.table.players
            for at, card in enumerate([x for x in player.hand if not x.name])
        }
        self._in_hands = [(key, held[key]) for key in blanks if key in held]
        self._elsewhere = [key for key in blanks if key not in held]

    def deal(self, rng: Random) -> Table:
        start, cards = self._start, self._faces(rng)
        roles = self._roles(rng)

        def turned(blanks: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple([cards[card.key] for card in blanks])

        def recalled(events: tuple[Event, ...]) -> tuple[Event, ...]:
            return tuple(
                [replace(x, cards=turned(x.cards)) if type(x) is CardsMoved else x for x in events]
            )

        players = [
            replace(
                player,
                role=player.role or roles[player.seat],
                hand=turned(player.hand),
                reserves=self._reserves(player, rng),
            )
            for player in start.players
        ]
        return replace(
            start,
            players=tuple(players),
            deck=turned(start.deck),
            piles={place: turned(pile) for place, pile in start.piles.items()},
            labels=Labels.fixed(cards[1:]),
            this_turn=recalled(start.this_turn),
            last_turn=recalled(start.last_turn),
        )

    def _likelihoods(self, player: Player, at: int) -> tuple[dict[str, float], float]:
        """Of each kind, and of any other, for a hand's `at`th blank from the oldest."""
        blanks = [card for card in player.hand if not card.name]
        is_kept = blanks[at].key in self._known.kept
        odds, otherwise = (dict(_KEPT), _OTHERS_KEPT) if is_kept else ({}, 1.0)
        for kind, newer in self._memory.cards.lacking(player.seat).items():
            if at < len(blanks) - newer:
                odds[kind] = 0.1 * odds.get(kind, otherwise)
        return odds, otherwise

    def _faces(self, rng: Random) -> list[Card]:
        cards, unseen, kind_of = list(self._cards), list(self._unseen), self._memory.lore.kind_of
        for key, (odds, otherwise) in self._in_hands:
            at = rng.randrange(len(unseen))
            while rng.random() > odds.get(kind_of(unseen[at].name), otherwise):
                at = rng.randrange(len(unseen))
            card = unseen.pop(at)
            cards[key] = Card(card.name, card.suit, card.rank, key)
        unseen.sort(key=lambda _: rng.random())
        for key, card in zip(self._elsewhere, unseen, strict=False):
            cards[key] = Card(card.name, card.suit, card.rank, key)
        return cards

    def _roles(self, rng: Random) -> dict[Seat, str]:
        hidden = any(player.role is None for player in self._start.players)
        return self._memory.roles.sample(rng) if hidden else {}

    def _reserves(self, player: Player, rng: Random) -> tuple[str, ...]:
        """Of those that the seat drafted face up, or if they are too few, of any that are free."""
        if all(player.reserves):
            return player.reserves
        rules, table = rules_of(self._known.setup.game), self._start
        gone = (player.general, *player.fallen)
        likely = [x.general for x in player.drafted if x.general and x.general not in gone]
        if (short := len(player.reserves) - len(likely)) > 0:
            taken = [x.general or "" for each in table.players for x in each.drafted]
            taken += [each.general or "" for each in table.players]
            pool = rules.mode.pool(rules.library.book, table.packs, taken)
            likely += [general.id for general in rng.sample(pool, short)]
        entered = self._known.table[player.seat].general
        first = [entered] if entered and entered != player.general else []
        rest = rng.sample(likely, len(player.reserves))
        return (*first, *[x for x in rest if x != entered])[: len(player.reserves)]
