"""What is remembered about players, for how long, and the limits built on that."""

from typing import Any

from domain.identity.engine.abilities import Once
from domain.identity.engine.referee import Referee
from domain.identity.events import (
    Mark,
    Marked,
    PhaseBegan,
    SkillGained,
    SkillLost,
    Unmarked,
    Until,
)
from domain.identity.table import Table
from domain.kernel.cards import Seat
from domain.kernel.events import Event


def mark(game: Referee, seat: Seat, name: str, until: Until = "game", **fields: Any) -> None:
    """`fields` are `Mark`'s; `by` is `seat` unless given."""
    if game[seat].alive:
        game.emit(Marked(Mark(name, seat, until=until, **{"by": seat, **fields})))


def mark_of(table: Table, seat: Seat, name: str) -> Mark | None:
    return table.marks.get((seat, name))


def is_marked(game: Referee, seat: Seat | None, name: str) -> bool:
    return (seat, name) in game.table.marks


def value_of(game: Referee, seat: Seat, name: str) -> int:
    found = mark_of(game.table, seat, name)
    return 0 if found is None else found.value


def unmark(game: Referee, seat: Seat, name: str) -> None:
    found = mark_of(game.table, seat, name)
    if found is not None:
        game.emit(Unmarked(found))
        if found.grants:
            lose_skill(game, seat, name)


def expire(game: Referee, *boundaries: Until) -> None:
    """End the marks that last until one of these."""
    for found in game.table.marks.values():
        if found.until in boundaries and (
            found.by == game.current or not found.until.startswith("own_")
        ):
            unmark(game, found.seat, found.name)


def clear_marks_of_the_dead(game: Referee, seat: Seat) -> None:
    for found in game.table.marks.values():
        if found.seat == seat or (found.by == seat and found.until.startswith("own_")):
            unmark(game, found.seat, found.name)


def gain_skill(game: Referee, seat: Seat, skill: str, until: Until = "game") -> None:
    if skill not in game[seat].skills:
        game.emit(SkillGained(seat, skill))
        if until != "game":
            mark(game, seat, skill, until, grants=True)


def lose_skill(game: Referee, seat: Seat, skill: str) -> None:
    if skill in game[seat].skills:
        game.emit(SkillLost(seat, skill))


def turn_boundary(game: Referee, once: Once) -> Until:
    """Where a limit or a count that holds for "each turn" starts afresh."""
    return "turn" if game.profile.limits_reset_twice else once.boundary


def too_early(game: Referee, once: Once) -> bool:
    return (
        once.per == "turn"
        and not game.table.turn.ever_entered
        and once.boundary not in game.profile.limits_before_first_turn
    )


def is_fresh(game: Referee, seat: Seat, name: str, once: Once | None) -> bool:
    return once is None or not (is_marked(game, seat, f"spent.{name}") or too_early(game, once))


def spend(game: Referee, seat: Seat, name: str, once: Once | None) -> None:
    if once is not None:
        until = turn_boundary(game, once) if once.per == "turn" else once.per
        mark(game, seat, f"spent.{name}", until)


def this_phase(table: Table) -> tuple[Event, ...]:
    """The part of `table.this_turn` since the present phase began."""
    events = table.this_turn
    for at in range(len(events) - 1, -1, -1):
        if type(events[at]) is PhaseBegan:
            return events[at + 1 :]
    return events
