"""What one viewer may know of the table."""

from collections.abc import Container
from typing import Any, Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import OMNISCIENT, Card, Labels, Seat, Viewer
from domain.sanguosha.state.events import SPENT, Mark, Phase
from domain.sanguosha.state.places import OPEN_ZONES, Zone
from domain.sanguosha.state.secrets import visible_mark
from domain.sanguosha.state.table import Player, Table

DISCARDS_SHOWN: Final = 3

Bearings: TypeAlias = tuple[dict[Seat, int], tuple[Seat, ...]]
"""One seat's distance to each living player, and who is in its attack range."""


class Delayed(Struct, frozen=True, gc=False):
    """A card in a judgement area. `name` is what it counts as there."""

    id: int
    name: str
    suit: str | None
    rank: int | None
    printed: str


class Pile(Struct, frozen=True, gc=False):
    zone: Zone
    name: str | None
    """Its text is `name.<name>`. Cards being looked at have none."""
    count: int
    cards: tuple[Card, ...] | None


class SeatView(Struct, frozen=True, gc=False):
    seat: Seat
    role: str | None
    general: str | None
    kingdom: str | None
    gender: str | None
    alive: bool
    hp: int
    max_hp: int
    hand_count: int
    hand: tuple[Card, ...] | None
    equipment: tuple[Card, ...]
    judging: tuple[Delayed, ...]
    """In the order placed."""
    skills: tuple[str, ...]
    face_down: bool
    chained: bool
    marks: tuple[Mark, ...]
    piles: tuple[Pile, ...]
    distance: int | None
    """From the viewer; null for a spectator and for the dead."""
    in_range: bool
    """Within the viewer's attack range."""
    lost: tuple[str, ...] = ()
    """Skills that it had, and has no more."""
    form: str | None = None
    """The general that it shows, whose `kingdom` and `gender` it then has."""
    form_count: int = 0
    forms: tuple[str, ...] | None = None
    spent: tuple[str, ...] = ()
    """Skills whose one use in the game is gone."""
    lent: tuple[str, ...] = ()
    """Those of `skills` that it has only for a time."""
    off: tuple[str, ...] = ()
    """Those of `skills` that do nothing for now."""
    counts_as: tuple[Card, ...] = ()
    """Under their ids, what cards in `hand` and `equipment` count as, if not as printed."""
    bid: int | None = None
    """0 is a pass."""
    offered: tuple[str, ...] = ()
    picked: str | None = None
    """Until generals are shown, the viewer's own offer and pick, and those of their partners."""
    drafted: tuple[str | None, ...] = ()
    """Null for another seat's that lay face down."""
    reserve_count: int = 0
    reserves: tuple[str, ...] | None = None
    fallen: tuple[str, ...] = ()
    """Its earlier generals."""


class View(Struct, frozen=True, gc=False):
    seats: tuple[SeatView, ...]
    round: int
    current: Seat | None
    in_turn: bool
    phase: Phase | None
    deck_count: int
    discard_count: int
    discard_top: tuple[Card, ...]
    """The last few, the newest last."""
    processing: tuple[Card, ...]
    stake: int | None = None
    laid_out: tuple[str, ...] = ()
    laid_face_down: int = 0
    """With `laid_out`, the generals that are still to be drafted."""


_LAST_SHOWN: Final[dict[Seat, tuple[Player, type[Labels], SeatView]]] = {}
"""The player last shown at each seat, without secrets. Few change between two views.
A rollout may show the same player's cards under another kind of labels."""
_NEVER_SHOWN: Final[tuple[Any, Any, Any]] = (None, None, None)


def view(table: Table, viewer: Viewer, bearings: Bearings, partners: Container[Seat]) -> View:
    shown, turn = table.labels.shown, table.turn
    labelling = type(table.labels)
    distances, in_range = bearings
    seats = []
    for player in table.players:
        seat = player.seat
        distance, is_near = (
            (distances.get(seat), seat in in_range) if player.alive else (None, False)
        )
        last, labelled, seen = _LAST_SHOWN.get(seat, _NEVER_SHOWN)
        if last is not player or labelled is not labelling:
            seen = _public(player, table.labels, distance, is_near)
            _LAST_SHOWN[seat] = player, labelling, seen
        elif seen.distance != distance or seen.in_range is not is_near:
            seen = replace(seen, distance=distance, in_range=is_near)
            _LAST_SHOWN[seat] = player, labelling, seen
        if seat == viewer or viewer == OMNISCIENT:
            seen = replace(
                seen,
                role=player.role,
                hand=shown(player.hand),
                forms=player.forms,
                offered=player.offered,
                picked=player.picked,
                reserves=player.reserves,
            )
            if player.drafted:
                seen = replace(seen, drafted=tuple([each.general for each in player.drafted]))
        elif seat in partners:
            seen = replace(
                seen, hand=shown(player.hand), offered=player.offered, picked=player.picked
            )
        seats.append(seen)
    if table.marks:
        for (seat, field), found in _marks(table, viewer).items():
            seats[seat - 1] = replace(seats[seat - 1], **{field: found})
    if table.piles:
        for seat, piles in _piles(table, viewer).items():
            seats[seat - 1] = replace(seats[seat - 1], piles=piles)
    return View(
        tuple(seats),
        turn.round,
        turn.current or None,
        turn.inside,
        turn.phase,
        len(table.deck),
        len(table.discard),
        shown(table.discard[-DISCARDS_SHOWN:]),
        shown(table.processing) if table.processing else (),
        table.stake,
        table.laid_out,
        len(table.laid_face_down),
    )


def _public(player: Player, labels: Labels, distance: int | None, in_range: bool) -> SeatView:
    if player.form is not None:
        player = player.in_form()
    return SeatView(
        player.seat,
        player.role if player.revealed else None,
        player.general,
        player.kingdom,
        player.gender,
        player.alive,
        player.hp,
        player.max_hp,
        len(player.hand),
        None,
        player.equipment and labels.shown(player.equipment),
        _judging(player, labels) if player.judging else (),
        player.skills,
        player.face_down,
        player.chained,
        (),
        (),
        distance,
        in_range,
        player.lost,
        None if player.form is None else player.form.general,
        len(player.forms),
        bid=player.bid,
        drafted=_drafted(player) if player.drafted else (),
        reserve_count=len(player.reserves),
        fallen=player.fallen,
    )


def _drafted(player: Player) -> tuple[str | None, ...]:
    return tuple([None if each.face_down else each.general for each in player.drafted])


def _judging(player: Player, labels: Labels) -> tuple[Delayed, ...]:
    delayed: tuple[Delayed, ...] = ()
    for at, card in enumerate(player.judging):
        name = player.judging_as[at]
        delayed += (Delayed(labels.id_of(card), name, card.suit, card.rank, card.name),)
    return delayed


def _marks(table: Table, viewer: Viewer) -> dict[tuple[Seat, str], tuple[Mark | str, ...]]:
    """By seat and field. A loan or a spent skill is no secret: all saw the skill that made it."""
    found: dict[tuple[Seat, str], tuple[Mark | str, ...]] = {}

    def add(seat: Seat, field: str, item: Mark | str) -> None:
        found[seat, field] = (*found.get((seat, field), ()), item)

    for (seat, name), alike in table.marks.items():
        for mark in alike:
            if mark.seen_by != "nobody" and (visible := visible_mark(mark, viewer)) is not None:
                add(seat, "marks", visible)
        if alike[0].until == "game" and name.startswith(SPENT):
            add(seat, "spent", name.removeprefix(SPENT))
        elif alike[0].grants and all(_is_loan(table[seat], mark) for mark in alike):
            add(seat, "lent", name)
    return found


def _is_loan(player: Player, grant: Mark) -> bool:
    return grant.until != "game" or (player.form is not None and grant.source == player.form.source)


def _piles(table: Table, viewer: Viewer) -> dict[Seat, tuple[Pile, ...]]:
    piles: dict[Seat, tuple[Pile, ...]] = {}
    for place, cards in table.piles.items():
        visible = place.zone in OPEN_ZONES or viewer in (place.seat, OMNISCIENT)
        pile = Pile(
            place.zone, place.pile, len(cards), table.labels.shown(cards) if visible else None
        )
        piles[place.seat] = (*piles.get(place.seat, ()), pile)
    return piles
