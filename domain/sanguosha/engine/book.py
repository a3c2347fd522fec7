"""Packs as values, and the book of rules that is made from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Final

from domain.kernel.cards import Card
from domain.kernel.game import PackRecord
from domain.sanguosha.engine.abilities import Ability
from domain.sanguosha.engine.card_rules import CardRule
from domain.sanguosha.engine.in_force import InForce, Parts, Powers
from domain.sanguosha.state.table import REMNANT, Holdings, Table

KINGDOMS: Final = ("wei", "shu", "wu", "qun")
UNALIGNED: Final = "god"
"""A general of this kingdom picks one of the others before the deal."""


@dataclass(frozen=True, eq=False)
class GeneralRule:
    id: str
    kingdom: str
    hp: int
    gender: str
    skills: tuple[str, ...]


class Book:
    """Every card, skill and general on offer, by id. A match's records say which it is dealt."""

    def __init__(
        self,
        generals: Mapping[str, GeneralRule],
        abilities: Mapping[str, Ability],
        cards: Mapping[str, CardRule],
        deck_lists: Mapping[str, Sequence[Card]],
        reserved: Sequence[PackRecord],
    ) -> None:
        """The cards of `reserved` have the first keys, whichever packs a match is played with."""
        self.generals = generals
        self.abilities = abilities
        self.cards = cards
        self.recastable = frozenset(rule.id for rule in cards.values() if rule.recastable)
        self.equipment = frozenset(rule.id for rule in cards.values() if rule.type == "equipment")
        remnants = {REMNANT + id: x.remnant() for id, x in abilities.items()}
        self._holdable = {id: Parts(x) for id, x in {**abilities, **remnants}.items()}
        self._deck_lists = deck_lists
        keys = count(1)
        self._reserved = {(x.id, at): next(keys) for x in reserved for at in range(x.cards)}
        self._latest: tuple[Holdings, InForce] = ((), InForce())
        self.serving = cache(self._serving)
        self.powers = lru_cache(maxsize=4096)(self._powers)
        self.in_force_of = lru_cache(maxsize=1024)(self._in_force_of)
        self._names = lru_cache(maxsize=64)(self._names_in)
        self._decks = lru_cache(maxsize=64)(self._deck)

    def pool(self, records: Iterable[PackRecord], banned: Iterable[str]) -> list[GeneralRule]:
        """In the order of their ids, so that a deal does not hang on the order of files."""
        found: dict[str, GeneralRule] = {}
        for record in records:
            found |= {id: self.generals[id] for id in record.characters}
            # As they were then: an operator may since have changed one's HP or skills.
            for x in record.catalog.characters if record.catalog else ():
                if x.id in record.characters:
                    facts = x.faction or UNALIGNED, x.hp, x.gender or "male"
                    found[x.id] = GeneralRule(x.id, *facts, x.skills)
        return [found[id] for id in sorted(found.keys() - set(banned))]

    def as_recorded(self, records: Iterable[PackRecord], ids: Iterable[str]) -> list[GeneralRule]:
        """These generals, as the match has them. A scenario may seat one from outside its packs."""
        pool = {general.id: general for general in self.pool(records, ())}
        return [pool.get(id) or self.generals[id] for id in ids]

    def deck(self, records: Iterable[PackRecord]) -> tuple[Card, ...]:
        """In the order of the deck lists, tokens included."""
        return self._decks(tuple([(record.id, record.cards) for record in records]))

    def names_in(self, records: Iterable[PackRecord]) -> tuple[str, ...]:
        """Each name in the deck, once."""
        return self._names(tuple([(record.id, record.cards) for record in records]))

    def deck_and_tokens(
        self, records: Iterable[PackRecord]
    ) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        cards = self.deck(records)
        tokens = tuple([card for card in cards if self.cards[card.name].token])
        return tuple([card for card in cards if card not in tokens]), tokens

    def in_force(self, table: Table) -> InForce:
        """Before any skill is switched off."""
        # Nearly every call is about the table of the last one, and identity is cheaper than a hash.
        holdings, in_force = self._latest
        if holdings is not table.holdings:
            in_force = self.in_force_of(table.holdings, table.options.rules)
            self._latest = table.holdings, in_force
        return in_force

    def _deck(self, taken: tuple[tuple[str, int], ...]) -> tuple[Card, ...]:
        further = count(len(self._reserved) + 1)
        return tuple(
            Card(card.name, card.suit, card.rank, self._reserved.get((pack, at)) or next(further))
            for pack, size in taken
            for at, card in enumerate(self._deck_lists.get(pack, ())[:size])
        )

    def _names_in(self, taken: tuple[tuple[str, int], ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(card.name for card in self._decks(taken)))

    def _serving(self, families: tuple[str, ...] | None) -> frozenset[str]:
        """The names in these families; with None, of all cards that can be used unprompted."""
        if families is None:
            return frozenset(rule.id for rule in self.cards.values() if rule.aim != "nobody")
        return frozenset(rule.id for rule in self.cards.values() if rule.family in families)

    def _powers(self, held: tuple[str, ...]) -> Powers:
        # An effect that two players have marked someone with works once. A stored match may name
        # a skill whose pack is gone; it must still be viewable.
        return Powers(tuple(filter(None, map(self._holdable.get, dict.fromkeys(held)))))

    def _in_force_of(self, holdings: Holdings, rules: str) -> InForce:
        return self._latest[1].changed_to(holdings, self.powers, on_foot=rules == "primer")
