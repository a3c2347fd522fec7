"""What is remembered about players, for how long, and the loans and limits built on that."""

from typing import Final

from domain.kernel.cards import Seat
from domain.sanguosha.engine.abilities import Once
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.state.events import (
    SPENT,
    Mark,
    Marked,
    SkillGained,
    SkillLost,
    Unmarked,
    Until,
)

ENDING_AT_S6: Final[tuple[Until, ...]] = ("turn", "S6", "own_S6")
ENDING_AT_E7: Final[tuple[Until, ...]] = ("phase", "turn", "E7", "own_E7")


def lay_mark(game: Engine, mark: Mark) -> None:
    if game[mark.seat].alive:
        game.emit(Marked(mark))


def unmark(game: Engine, seat: Seat, name: str, by: Seat | None = None) -> None:
    if (found := game.marked(seat, name, by)) is not None:
        game.emit(Unmarked(found))


def add_to_mark(game: Engine, seat: Seat, name: str, amount: int, by: Seat | None = None) -> None:
    """For a count that all see and that lasts. At 0 it is gone."""
    if (value := game.count(seat, name, by) + amount) > 0:
        lay_mark(game, Mark(name, seat, by or seat, value=value, seen_by="all"))
    else:
        unmark(game, seat, name, by)


def expire(game: Engine, *boundaries: Until) -> None:
    """End the marks that last until one of these."""
    for alike in game.table.marks.values():
        for found in alike:
            if found.until in boundaries and (
                found.by == game.current or not found.until.startswith("own_")
            ):
                _end(game, found)


def clear_marks_of_the_dead(game: Engine, seat: Seat) -> None:
    """The dead go on showing the skills that they had for good."""
    for found in game.table.every_mark():
        theirs = found.seat == seat and not (found.grants and found.until == "game")
        if theirs or (found.by == seat and found.until.startswith("own_")):
            _end(game, found)


def forget_the_dead(game: Engine, seat: Seat) -> None:
    """Before another general takes the seat: no mark is left on it, by it or about it."""
    for found in game.table.every_mark():
        if found.seat == seat:
            game.emit(Unmarked(found))
        elif seat in (found.by, found.on):
            _end(game, found)


def _end(game: Engine, mark: Mark) -> None:
    game.emit(Unmarked(mark))
    if mark.grants and not _grants(game, mark.seat, mark.name):
        lose_skill(game, mark.seat, mark.name)


def _grants(game: Engine, seat: Seat, skill: str) -> list[Mark]:
    return [mark for mark in game.table.marks.get((seat, skill), ()) if mark.grants]


def gain_skill(game: Engine, seat: Seat, skill: str, until: Until = "game") -> None:
    """From the running skill. One that is held from several sources lasts as long as any."""
    if skill not in game.book.abilities:
        raise LookupError(f"there is no skill {skill!r} to gain")
    if not game[seat].alive:
        return
    held, grants = skill in game[seat].skills, _grants(game, seat, skill)
    if not held:
        game.emit(SkillGained(seat, skill))
    if game.revision < 3:
        if not held and until != "game":
            lay_mark(game, Mark(skill, seat, seat, until, grants=True))
        return
    source = game.work.id
    is_own = held and not grants
    if not is_own and not any(x.source == source and x.until == "game" for x in grants):
        lay_mark(game, Mark(skill, seat, seat, until, grants=True, source=source))


def lose_skill(game: Engine, seat: Seat, skill: str, source: str | None = None) -> None:
    """With `source`, only as far as that skill granted it."""
    form = game[seat].form
    if form is not None and form.skill is not None and (form.source, source) == (skill, None):
        lose_skill(game, seat, form.skill, skill)
    for grant in _grants(game, seat, skill):
        if source in (None, grant.source):
            _end(game, grant)
    if source is None and skill in game[seat].skills and game.can_lose(skill):
        game.emit(SkillLost(seat, skill))


def boundary(game: Engine, once: Once) -> Until:
    """Where a limit, or a count that holds for as long, starts afresh."""
    if once == "turn":
        return "turn" if game.profile.limits_reset_twice else "E7"
    if once == "turn_from_S6":
        return "turn" if game.profile.limits_reset_twice else "S6"
    return once


def too_early(game: Engine, once: Once) -> bool:
    return (
        once.startswith("turn")
        and not game.table.turn.ever_entered
        and ("E7" if once == "turn" else "S6") not in game.profile.limits_before_first_turn
    )


def is_fresh(game: Engine, seat: Seat, name: str, once: Once | None) -> bool:
    return once is None or not ((seat, SPENT + name) in game.table.marks or too_early(game, once))


def why_not_fresh(game: Engine, once: Once) -> str:
    """The key of the reason."""
    return "why.too_early" if too_early(game, once) else f"why.spent.{once.partition('_')[0]}"


def spend(game: Engine, seat: Seat, name: str, once: Once | None) -> None:
    if once is not None:
        lay_mark(game, Mark(SPENT + name, seat, seat, boundary(game, once)))
