"""What a seat has missed since its player's last move.

The seat's feed is cut into scenes: one action of the current player with all that it sets off, or
what a turn does by itself before and after. A scene that names the seat, holds a choice made for
it or ends a life is told whole, so no cause or consequence needs a rule of its own.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.events import Answered, Asked, Awaited, Event, Forked
from domain.kernel.play import fold
from domain.kernel.prompts import Answer, Prompt, is_forced
from domain.kernel.texts import Phrase
from domain.match.events import OrdersSet, Started, is_room_event
from domain.match.feed import sentence
from domain.match.match import Match
from domain.match.orders import Orders, ruling
from domain.match.room_reducer import fold_room
from domain.match.showing import view_at
from domain.match.state import State

STORY_LINES: Final = 300
_LATEST_ANSWERS: Final = 30

Chooser: TypeAlias = Literal["rule", "delegate", "takeover", "clock"]


class SeatChange(Struct, frozen=True):
    seat: Seat
    hp_before: int | None
    """If the caller last moved during the set-up, the HP with which play began."""
    hp: int | None
    died: bool
    """Also if another character has entered since. `hp` is then that one's."""


class AnsweredForYou(Struct, frozen=True):
    prompt: Prompt
    option: int
    by: str
    """As logged, where `order` stands for both `rule` and `delegate`."""
    chooser: Chooser
    """One of the caller's rules, the bot that their orders call on, the bot that has their seat,
    or the clock."""


class LastMove(Struct, frozen=True):
    prompt: Prompt
    option: int


class StoryLine(Struct, frozen=True, omit_defaults=True):
    seq: int
    kind: Literal["turn", "yours", "death", "context", "answer"]
    """`turn` heads the lines of one turn. `yours` names the caller, and `context` does not."""
    say: Phrase | None = None
    answer: AnsweredForYou | None = None
    """In place of `say`."""


class Recap(Struct, frozen=True, kw_only=True):
    """What has happened since the caller last answered in person."""

    after: int
    """Play it back by applying the events after this `seq` to `view`."""
    view: dict[str, Any]
    events: int
    turns: int
    changes: list[SeatChange]
    last_move: LastMove | None
    """Null if the caller has yet to answer in person."""
    story: list[StoryLine]
    """Every action that touched the caller or ended a life, whole and in order."""
    left_out: int
    """How many earlier lines `story` had no room for."""
    highlights: list[Phrase]
    """The sentences of `story`."""
    answered_for_you: list[AnsweredForYou]
    """The latest, with those that left no choice."""


class _Scene(NamedTuple):
    turn: StoryLine | None
    """None if the turn began before the caller's last move."""
    lines: list[StoryLine]


def recap_for(match: Match, player: str) -> Recap:
    """For a seat of a match that has started."""
    game, seat = match.game, match.room.viewer(player)

    def is_last_move(event: Event) -> bool:
        if type(event) is Answered:
            return event.seat == seat and event.by == "player"
        return type(event) is Started or type(event) is Forked

    cut = next(index for index in range(match.seq, 0, -1) if is_last_move(match.events[index - 1]))
    earlier = match.events[:cut]
    table, flow = fold(game, match.header.setup, [e for e in earlier if not is_room_event(e)])
    room = fold_room(match.header, zip(match.times, earlier, strict=False))
    if room.at(seat).player != player:
        # A substitute goes on from the last move of whoever had the seat.
        own = replace(match.room.at(seat), timer=None)
        members = [own if member is room.at(seat) else member for member in room.members]
        room = replace(room, members=tuple(members))
    then = State(game, room, table, flow)
    feed = match.feed(seat)
    after = bisect_right(feed.positions(), cut - 1)
    since = [feed.visible(position) for position in feed.positions()[after:]]
    scenes = list(_scenes(then, seat, since, after))
    answers = [line.answer for scene in scenes for line in scene.lines if line.answer]
    story, left_out = _story([scene for scene in scenes if any(map(_matters, scene.lines))])
    return Recap(
        after=after,
        view=view_at(match, then, player, after, ()),
        events=len(since),
        turns=game.turn(match.state.table).count - game.turn(table).count,
        changes=_changes(match, seat, table),
        last_move=_last_move(earlier),
        story=story,
        left_out=left_out,
        highlights=[line.say for line in story if line.say],
        answered_for_you=answers[-_LATEST_ANSWERS:],
    )


def _last_move(earlier: Sequence[Event]) -> LastMove | None:
    last = earlier[-1]
    if type(last) is not Answered:
        return None
    prompts = (event.prompt for event in reversed(earlier) if type(event) is Asked)
    return LastMove(next(each for each in prompts if each.seat == last.seat), last.answer.option)


def _changes(match: Match, seat: Seat, table: Any) -> list[SeatChange]:
    game, played = match.game, match.played
    if game.turn(table).count == 0:
        # During the set-up a seat has no HP yet.
        turns = (index for index, event in enumerate(played) if game.landmark(event) == "turn")
        table, _ = fold(game, match.header.setup, played[: next(turns, len(played))])
    before: Any = game.view(table, seat)
    now: Any = game.view(match.state.table, seat)
    characters = zip(game.characters(table), game.characters(match.state.table), strict=True)
    return [
        SeatChange(old.seat, old.hp, new.hp, old.alive and (was != playing or not new.alive))
        for old, new, (was, playing) in zip(before.seats, now.seats, characters, strict=True)
        if (old.hp, old.alive, was) != (new.hp, new.alive, playing)
    ]


def _scenes(then: State, seat: Seat, since: list[Event], after: int) -> Iterator[_Scene]:
    """A feed holds `Asked`, `Answered` and `OrdersSet` only for the viewer's own seat."""
    game, orders, outside_turn = then.game, then.room.at(seat).orders, then.is_outside_turn(seat)
    scene = _Scene(None, [])
    asked = {prompt.id: prompt for prompt in then.flow.prompts}
    for seq, event in enumerate(since, after + 1):
        say, landmark = sentence(game, event), game.landmark(event)
        if landmark == "turn" or _is_idle_point(event):
            yield scene
            scene = _Scene(StoryLine(seq, "turn", say) if landmark else scene.turn, [])
        if landmark == "turn" and say is not None:
            outside_turn = seat not in (say.source, say.on)
        if type(event) is OrdersSet:
            orders = event.orders
        elif type(event) is Asked:
            asked[event.prompt.id] = event.prompt
        elif type(event) is Answered:
            prompt = asked[event.answer.prompt]
            chooser = _chooser(event, prompt, orders, outside_turn)
            answer = AnsweredForYou(prompt, event.answer.option, event.by, chooser)
            scene.lines.append(StoryLine(seq, "answer", answer=answer))
        elif say is not None and seat in (say.source, say.on, *say.targets):
            scene.lines.append(StoryLine(seq, "turn" if landmark == "turn" else "yours", say))
        elif say is not None and landmark != "turn":
            scene.lines.append(StoryLine(seq, "death" if landmark else "context", say))
    yield scene


def _is_idle_point(event: Event) -> bool:
    if type(event) is Asked:
        return event.prompt.kind == "play"
    return type(event) is Awaited and event.kind == "play"


def _chooser(event: Answered, prompt: Prompt, orders: Orders, outside_turn: bool) -> Chooser:
    if event.by != "order":
        return "clock" if event.by == "clock" else "takeover"
    if outside_turn and not isinstance(ruling(orders, prompt, outside_turn=True), Answer):
        return "delegate"
    return "rule"


def _matters(line: StoryLine) -> bool:
    if line.answer is None:
        return line.kind != "context"
    return line.answer.chooser == "clock" or not is_forced(line.answer.prompt.options)


def _story(scenes: list[_Scene]) -> tuple[list[StoryLine], int]:
    """The latest scenes that fit, each turn's under its heading, and how many lines do not."""
    told = [[line for line in scene.lines if _is_told(line)] for scene in scenes]
    total = remaining = sum(map(len, told))
    story: list[StoryLine] = []
    heading = None
    for scene, lines in zip(scenes, told, strict=True):
        if remaining > STORY_LINES and scene is not scenes[-1]:
            remaining -= len(lines)
            continue
        if scene.turn is not None and scene.turn is not heading:
            story.append(heading := scene.turn)
        story += lines
    return story, total - remaining


def _is_told(line: StoryLine) -> bool:
    return line.kind == "context" or (line.kind != "turn" and _matters(line))
