"""Bringing a person's quiet hours and vacation into a match's log.

Nothing here looks at a prompt, and no feed shows these events, so a change tells nobody who is
being asked.
"""

from typing import Final, NamedTuple

from domain.match import allowances
from domain.match.draft import Draft
from domain.match.events import HoursSet, VacationSet
from domain.match.rest import Hours
from domain.match.times import Millis


class Wishes(NamedTuple):
    hours: Hours = ()
    vacation_until: Millis = 0


NO_WISHES: Final = Wishes()


def follow(draft: Draft, player: str, wishes: Wishes) -> None:
    """Logs what differs. Past the allowance the table keeps the hours that it has."""
    room = draft.room
    place = room.place_of(player)
    if place is None or room.status not in ("open", "playing"):
        return
    member = room.at(place)
    if wishes.hours != member.leave.hours and draft.match.spending.has_left(
        player, allowances.HOURS
    ):
        draft.emit(HoursSet(member.number, wishes.hours))
    until, logged = wishes.vacation_until, member.leave.vacation_until
    if room.terms.vacation_days and until != logged and max(until, logged) > draft.now:
        draft.give_time_back()
        draft.emit(VacationSet(member.number, until))
