"""Which limits are spent. No viewer is shown those marks, but all see the skills that fire."""

from typing import Final

from domain.kernel.events import Event
from domain.sanguosha.engine.book import Book
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.table import Table

_ENDED_BY: Final[dict[type[Event], tuple[ev.Until, ...]]] = {
    ev.PhaseBegan: ("phase",),
    ev.PhaseEnded: ("phase",),
    ev.TurnEntered: ("phase", "turn"),
    ev.TurnLeft: ("phase", "turn"),
    ev.RoundBegan: ("round",),
}


def spent_by(book: Book, table: Table, fired: ev.SkillFired) -> list[ev.Mark]:
    ability, seat = book.abilities.get(fired.skill), fired.seat
    if ability is None:
        return []
    limits = [(ability.id, x.once) for x in ability.triggers]
    limits += [(ability.id, x.once) for x in ability.sources]
    for action in ability.actions:
        owners = [x.seat for x in table.players if ability.id in x.skills]
        names = [f"{ability.id}.{x}" for x in owners] if action.for_others else [ability.id]
        limits += [(name, action.once) for name in names]
    return [
        ev.Mark(ev.SPENT + name, seat, seat, "turn" if once == "turn_from_S6" else once)
        for name, once in limits
        if once is not None
    ]


def lapsed(table: Table, boundary: Event) -> list[ev.Mark]:
    """The end of a mark that anyone sees is an event of its own."""
    ended = _ENDED_BY[type(boundary)]
    return [x for x in table.every_mark() if x.seen_by == "nobody" and x.until in ended]
