"""What a seat has missed since its player's last move."""

from bisect import bisect_right
from typing import Any, Final

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Answered, Asked, Event
from domain.kernel.play import fold
from domain.kernel.prompts import Prompt
from domain.kernel.texts import Phrase
from domain.match.events import Started, is_room_event
from domain.match.feed import sentence
from domain.match.match import Match
from domain.match.room import fold_room
from domain.match.showing import view_at, view_of
from domain.match.state import State

_RECAP_LINES: Final = 30


class SeatChange(Struct, frozen=True):
    seat: Seat
    hp_before: int | None
    hp: int | None
    died: bool


class AnsweredForYou(Struct, frozen=True):
    prompt: Prompt
    option: int
    by: str


class Recap(Struct, frozen=True, kw_only=True):
    """What has happened since the caller last answered in person."""

    after: int
    """Play it back by applying the events after this `seq` to `view`."""
    view: dict[str, Any]
    events: int
    turns: int
    changes: list[SeatChange]
    highlights: list[Phrase]
    """The latest sentences that concern the caller, and deaths."""
    answered_for_you: list[AnsweredForYou]


def recap_for(match: Match, player: str) -> Recap:
    """For a seat of a match that has started."""
    game, seat = match.game, match.room.viewer(player)

    def is_last_move(event: Event) -> bool:
        if type(event) is Answered:
            return event.seat == seat and event.by == "player"
        return type(event) is Started

    cut = next(index for index in range(match.seq, 0, -1) if is_last_move(match.events[index - 1]))
    earlier = match.events[:cut]
    table, flow = fold(game, match.header.setup, [e for e in earlier if not is_room_event(e)])
    then = State(
        game, fold_room(match.header, zip(match.times, earlier, strict=False)), table, flow
    )
    feed = match.feed(seat)
    after = bisect_right(feed.positions(), cut - 1)
    since = [feed.visible(position) for position in feed.positions()[after:]]
    view = view_at(match, then, player, after, ())
    return Recap(
        after=after,
        view=view,
        events=len(since),
        turns=game.turn(match.state.table).count - game.turn(table).count,
        changes=[
            SeatChange(old["seat"], old.get("hp"), new.get("hp"), old["alive"] and not new["alive"])
            for old, new in zip(view["seats"], view_of(match, player)["seats"], strict=True)
            if (old.get("hp"), old["alive"]) != (new.get("hp"), new["alive"])
        ],
        highlights=[
            phrase
            for event in since
            if (phrase := sentence(game, event)) is not None
            and (seat in (phrase.on, *phrase.targets) or game.landmark(event) == "death")
        ][-_RECAP_LINES:],
        answered_for_you=_answered_for(since)[-_RECAP_LINES:],
    )


def _answered_for(visible: list[Event]) -> list[AnsweredForYou]:
    """A feed holds `Asked` and `Answered` only for the viewer's own seat."""
    asked = {event.prompt.id: event.prompt for event in visible if type(event) is Asked}
    return [
        AnsweredForYou(asked[event.answer.prompt], event.answer.option, event.by)
        for event in visible
        if type(event) is Answered and event.answer.prompt in asked
    ]
