"""From the words in a file to a game's ids and cards."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Final, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Card
from domain.kernel.causes import because, term
from domain.kernel.errors import BadInput, misread, unknown
from domain.kernel.game import Catalog
from domain.kernel.texts import RANK_SIGNS, SUIT_SIGNS, Texts
from domain.scenarios.document import described, folded
from domain.scenarios.wording import Words, spelt

VERBS: Final = {
    "pass": ("放弃", "取消"),
    "discard": ("弃牌", "弃置"),
    "give": ("交给", "给出"),
    "show": ("展示",),
    "pick": ("选择", "选牌"),
    "recast": ("重铸",),
    "contest": ("拼点",),
}
_SUITS: Final = {
    "spade": ("spades", "黑桃"),
    "heart": ("hearts", "红桃", "红心"),
    "club": ("clubs", "梅花", "草花"),
    "diamond": ("diamonds", "方块", "方片"),
}
_SUIT_BY_WORD: Final = {
    word: suit for suit, words in _SUITS.items() for word in (suit, SUIT_SIGNS[suit], *words)
}
_RANK_BY_WORD: Final = {str(rank): rank for rank in range(1, 14)} | {
    sign.lower(): rank for rank, sign in RANK_SIGNS.items()
}
_NAME_SUIT_RANK: Final = re.compile(rf"(.+?)_?({'|'.join(_SUIT_BY_WORD)})_?(\d+|[ajqk])?")
_LONGEST_NAME: Final = 80


class CardName(Struct, frozen=True):
    """A card as a file names it. Without a suit or rank it is loose, and fits any."""

    name: str
    suit: str | None = None
    rank: int | None = None
    copy: int = 0
    """Which of those that fit, among the cards that a prompt offers; 0 for any."""

    @classmethod
    def of(cls, card: Card) -> "CardName":
        return cls(card.name, card.suit, card.rank)

    def __str__(self) -> str:
        return spelt(self) + (f" #{self.copy}" if self.copy else "")

    @property
    def looseness(self) -> int:
        return (self.suit is None) + (self.rank is None)

    def fits(self, card: Card, disguise: str | None = None) -> bool:
        return (
            self.name in (card.name, disguise)
            and self.suit in (None, card.suit)
            and self.rank in (None, card.rank)
        )


def listed(cards: Iterable[Card | CardName]) -> str:
    return f"[{', '.join(map(spelt, cards))}]"


Fits: TypeAlias = Callable[[CardName, int], bool]


def matchings(
    names: Sequence[CardName], among: Sequence[int], fits: Fits
) -> Iterator[tuple[int, ...]]:
    """Each way to give every name an item of its own, those with the earliest items first."""
    if len(names) > len(among):
        return iter(())
    fitting = {name: [item for item in among if fits(name, item)] for name in set(names)}
    candidates = [fitting[name] for name in names]

    def extend(taken: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if len(taken) == len(names):
            yield taken
            return
        for item in candidates[len(taken)]:
            if item not in taken and _can_match(candidates[len(taken) + 1 :], {*taken, item}):
                yield from extend((*taken, item))

    return extend(())


def _can_match(candidates: Sequence[Sequence[int]], taken: set[int]) -> bool:
    """Bipartite matching by augmenting paths, so that the search never enters a dead end."""
    owners: dict[int, int] = {}

    def place(index: int, tried: set[int]) -> bool:
        for item in sorted(candidates[index], key=owners.__contains__):
            if item not in tried:
                tried.add(item)
                if item not in owners or place(owners[item], tried):
                    owners[item] = index
                    return True
        return False

    return all(place(index, set(taken)) for index in range(len(candidates)))


class Vocabulary:
    """Some ids, each also known by its Chinese and English name."""

    def __init__(self, kind: str, ids: Iterable[str], texts: Texts, prefix: str = "name.") -> None:
        self._kind = kind
        self._ids = tuple(ids)
        self._by_word = {folded(id_): id_ for id_ in self._ids}
        for id_ in self._ids:
            if (text := texts.get(prefix + id_)) is not None:
                self.add(id_, text.zh, text.en)

    def add(self, id_: str, *words: str) -> None:
        for word in words:
            self._by_word.setdefault(folded(word), id_)

    def get(self, word: str) -> str | None:
        return self._by_word.get(folded(word))

    def resolve(self, word: object) -> str:
        kind = term(self._kind)
        if not isinstance(word, str):
            raise BadInput(because("not_name", kind=kind, found=described(word)))
        found = self.get(word)
        if found is not None:
            return found
        word = word.strip()[:_LONGEST_NAME]
        by_id = unknown(kind, word, self._ids)
        if word.isascii() or misread(word):
            raise by_id
        if near := get_close_matches(folded(word), self._by_word, 1, 0.3):
            id_ = self._by_word[near[0]]
            raise BadInput(because("misspelt_word", kind=kind, given=word, id=id_, nearest=near[0]))
        # The nearest id to a Chinese word is no hint.
        raise BadInput(because("either", zh=unknown(kind, word, ()).cause, en=by_id.cause))


class Names:
    def __init__(self, catalog: Catalog, cards: Sequence[Card]) -> None:
        texts = self.texts = catalog.texts
        self.cards = cards
        self.words = Words(texts)
        card_ids = [kind.id for kind in catalog.cards] + [card.name for card in cards]
        self.card_ids = Vocabulary("card", card_ids, texts)
        # A mode's pool may leave out a character whom a scenario can still seat.
        people = [key.removeprefix("character.") for key in texts if key.startswith("character.")]
        self.characters = Vocabulary("character", people, texts, "character.")
        skills = [skill for character in catalog.characters for skill in character.skills]
        named = [key.removeprefix("name.") for key in texts if key.startswith("name.")]
        explained = [id_ for id_ in named if f"text.{id_}" in texts]
        self.effects = Vocabulary("card or skill", [*card_ids, *skills, *explained], texts)
        modes = {key: key.rpartition(".")[2] for key in texts if key.startswith("mode.")}
        self.modes = Vocabulary("mode", [*modes.values(), *named], texts)
        self.actions = Vocabulary(
            "id", [*card_ids, *skills, *VERBS, *_SUITS, *named, *modes.values()], texts
        )
        for key, mode in modes.items():
            self.modes.add(mode, texts[key].zh, texts[key].en)
        for id_, words in (VERBS | _SUITS).items():
            self.actions.add(id_, *words)

    def card(self, word: object) -> CardName:
        """Reads `name`, `name suit` or `name suit rank`."""
        if not isinstance(word, str) or len(word) > _LONGEST_NAME:
            raise BadInput(because("not_card", found=described(word)))
        if (name := self.card_ids.get(word)) is not None:
            return CardName(name)
        parts = _NAME_SUIT_RANK.fullmatch(folded(word).replace("\ufe0f", ""))
        if parts is None:
            first, *rest = word.split() or [word]
            if not rest or self.card_ids.get(first) is None:
                return CardName(self.card_ids.resolve(word))
            if folded(rest[0]) not in _SUIT_BY_WORD:
                raise unknown("suit", rest[0], _SUITS)
            raise BadInput(because("bad_rank", given=word))
        name = self.card_ids.resolve(parts[1])
        if parts[3] is not None and parts[3] not in _RANK_BY_WORD:
            raise BadInput(because("bad_rank", given=word))
        return CardName(name, _SUIT_BY_WORD[parts[2]], _RANK_BY_WORD.get(parts[3] or ""))

    def check_printed(self, name: CardName) -> None:
        """Refuses a suit or rank that no copy of the card has."""
        copies = [card for card in self.cards if card.name == name.name]
        if copies and not any(map(name.fits, copies)):
            known = {spelt(card): self.words.card(card) for card in copies}
            nearest = known[get_close_matches(str(name), known, 1, 0)[0]]
            raise BadInput(because("not_printed", card=self.words.card(name), nearest=nearest))
