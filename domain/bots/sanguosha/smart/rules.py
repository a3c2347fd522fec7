"""Questions of rule, put to the engine's query layer about the table that one seat sees."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache, wraps
from typing import Concatenate, Final, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from msgspec.structs import replace

from domain.bots.sanguosha.smart.lazy import lazy
from domain.bots.sanguosha.smart.seen import DeckId, seated
from domain.kernel.cards import Card, Seat
from domain.kernel.game import PackRecord
from domain.sanguosha.engine import forecast
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import Book
from domain.sanguosha.engine.card_rules import CardRule
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Damage, Hit, Use, UsedCard
from domain.sanguosha.engine.marks import is_fresh
from domain.sanguosha.game import REVISION
from domain.sanguosha.state.events import Nature
from domain.sanguosha.state.places import HAND, Place
from domain.sanguosha.state.table import Options, Player, Table, TurnState, empty_table

AboutP = ParamSpec("AboutP")
AnswerT = TypeVar("AnswerT")

_Question: TypeAlias = Callable[Concatenate["Rules", AboutP], AnswerT]

_NOBODY: Final = 0
"""The user of a card, where that is not known."""


class _AtRest(Board):
    """With the little more that a skill's conditions ask of an engine."""

    revision = REVISION

    def card_behind(self, damage: Damage) -> CardRule | None:
        return self.book.cards.get(damage.about or "")

    def is_dying(self, seat: Seat) -> bool:
        return self[seat].alive and self[seat].hp <= 0


def _forgiving(question: _Question[AboutP, AnswerT]) -> _Question[AboutP, AnswerT]:
    """A pack's code may fail, if only on a blank card. Then the plain rules give the answer."""

    @wraps(question)
    def ask(rules: "Rules", /, *about: AboutP.args, **terms: AboutP.kwargs) -> AnswerT:
        try:
            return question(rules, *about, **terms)
        except Exception:
            return question(rules.plain, *about, **terms)

    return ask


class Conversion(NamedTuple):
    faces: frozenset[tuple[str, str | None, int | None]]
    share: float
    """Of the deck."""


class Rules:
    """`table` is not called until a question needs it. Seats that are asked about are alive."""

    def __init__(self, book: Book, table: Callable[[], Table]) -> None:
        self._book = book
        self._make_table = table

    @lazy
    def _table(self) -> Table:
        return self._make_table()

    @lazy
    def _board(self) -> Engine:
        return cast("Engine", _AtRest(self._table, self._book))

    @lazy
    def plain(self) -> "Rules":
        """As if nobody had a skill or equipment."""
        table = self._table
        holdings = tuple([held and () for held in table.holdings])
        return Rules(self._book, lambda: replace(table, holdings=holdings))

    def without(self, card: Card) -> "Rules":
        """Once this piece of equipment is gone."""
        table = self._table
        players = [
            replace(player, equipment=tuple([x for x in player.equipment if x.id != card.id]))
            for player in table.players
        ]
        return Rules(self._book, lambda: seated(table, players))

    # Reach and limits

    @_forgiving
    def distance(self, seat: Seat, to: Seat) -> int:
        return self._board.distance(seat, to)

    @_forgiving
    def in_range(self, seat: Seat) -> tuple[Seat, ...]:
        return self._board.in_range(seat)

    @_forgiving
    def attack_range(self, seat: Seat) -> int:
        return self._board.attack_range(seat) if self._board.is_alive(seat) else 0

    @_forgiving
    def hand_limit(self, seat: Seat) -> int:
        return self._board.hand_limit(seat) if self._board.is_alive(seat) else 0

    @_forgiving
    def slash_limit(self, seat: Seat) -> int:
        """In a whole play phase."""
        return self._board.slashes_left(seat) if self._board.is_alive(seat) else 0

    @_forgiving
    def can_use(self, user: Seat, name: str) -> bool:
        return self._board.can_use(user, name)

    @_forgiving
    def targets(self, user: Seat, name: str, *, black: bool = False) -> list[Seat]:
        board, card = self._board, self._card(name, black)
        may = board.is_alive(user) and board.can_use(user, card)
        return board.legal_targets(user, card) if may else []

    # What a card does

    @_forgiving
    def is_void(self, user: Seat | None, seat: Seat, name: str, *, black: bool = False) -> bool:
        """Whether a skill or armour makes the card come to nothing on this seat."""
        board = self._board
        return bool(board.in_force.reckoning) and forecast.is_void(
            board, self._hit(user, seat, name, black)
        )

    @_forgiving
    def armor_holds(self, user: Seat | None, seat: Seat, name: str) -> bool:
        board = self._board
        hit = self._hit(user, seat, name, False) if "pierces" in board.in_force.modifiers else None
        return forecast.armor_holds(board, seat, hit)

    @_forgiving
    def hit(
        self,
        user: Seat | None,
        seat: Seat,
        name: str,
        *,
        black: bool = False,
        bonus: int = 0,
        pierced: bool = False,
    ) -> Damage:
        """What the card deals its target if it is not answered. `pierced` sets armour aside."""
        board, hit = self._board, self._hit(user, seat, name, black)
        hit.bonus = bonus
        if pierced:
            board = cast("Engine", _AtRest(board.table, self._book, [hit]))
        damage = hit.damage()
        damage.source = user
        return _settled(board, damage)

    @_forgiving
    def damage(
        self,
        source: Seat | None,
        seat: Seat,
        amount: int,
        nature: str,
        about: str | None = None,
        *,
        spread: bool = False,
    ) -> Damage:
        """After armour and compulsory skills. `about` is its card, and `spread` down a chain."""
        damage = Damage(source, seat, amount, cast("Nature", nature), about, spread=spread)
        return _settled(self._board, damage)

    def _card(self, name: str, black: bool) -> UsedCard:
        return UsedCard(self._book.cards[name], (), (Card(name, "spade"),) if black else ())

    def _hit(self, user: Seat | None, seat: Seat, name: str, black: bool) -> Hit:
        return Hit(Use(user or _NOBODY, self._card(name, black), 0), seat)

    # What a card can be

    @_forgiving
    def as_judged(self, seat: Seat, card: Card) -> Card:
        """What a judgement card counts as for this seat."""
        return self._board.face_at(card, Place("processing", seat))

    @_forgiving
    def convertible(self, seat: Seat, kind: str) -> Container[int]:
        """The ids of those cards of a seen hand, each of which can now be made one of this kind."""
        powers = self._board.in_force.powers.get(seat)
        if powers is None or not powers.sources:
            return ()
        return {card.id for made, card in _conversions(self._board, seat) if made == kind}


@lru_cache(maxsize=2048)
def conversions_by(
    book: Book, packs: DeckId, skills: tuple[str, ...], hp: int, own_turn: bool
) -> Mapping[str, Conversion]:
    """By kind, the other cards that these skills make into one. It is tried on the whole deck."""
    powers = book.powers(skills)
    if not (powers.sources or "counts_as" in powers.modifiers):
        return {}
    records = tuple([PackRecord(id_, revision, (), cards) for id_, revision, cards in packs])
    deck, _ = book.deck_and_tokens(records)
    table = replace(empty_table(2, Options(()), records), turn=TurnState(2 - own_turn, inside=True))
    owner = Player(1, hp=hp, max_hp=hp + 1, skills=skills, hand=deck)
    made: dict[str, set[Card]] = {}
    try:
        board = cast("Engine", _AtRest(seated(table, [owner, Player(2, hp=1, max_hp=1)]), book))
        found = list(_conversions(board, 1))
        if board.in_force.disguises:
            found += [(board.rule(board.face_at(x, HAND[1]).name).family, x) for x in deck]
        for kind, card in found:
            if book.cards[card.name].family not in (kind, "peach"):
                made.setdefault(kind, set()).add(card)
    except Exception:
        # As in `_forgiving`.
        return {}
    return {
        kind: Conversion(frozenset((x.name, x.suit, x.rank) for x in cards), len(cards) / len(deck))
        for kind, cards in made.items()
    }


def _settled(board: Engine, damage: Damage) -> Damage:
    if board.in_force.reckoning:
        damage = forecast.settled(board, damage)
        damage.amount = max(0, damage.amount)
    return damage


def _conversions(board: Engine, seat: Seat) -> Iterator[tuple[str, Card]]:
    """Each kind that a single card can be made without fail, with that card."""
    for source in board.in_force.powers[seat].sources:
        count, makes = source.count, source.makes
        if (
            source.materials is not None
            and source.attempt is None
            and (count if isinstance(count, int) else count(board, seat)) == 1
            and is_fresh(board, seat, source.ability.id, source.once)
        ):
            materials = source.materials(board, seat)
            for name in makes if isinstance(makes, tuple) else makes(board, seat):
                yield from ((board.rule(name).family, card) for card in materials)
