"""A trace laid out along its turns, and where two such timelines first differ."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import KERNEL_TYPES, Event
from domain.kernel.game import Game
from domain.kernel.notes import Passage, Skip
from domain.kernel.script import Trace
from domain.kernel.texts import Text
from domain.replay.trace import Teller, TraceLine, capitalized

LineKind: TypeAlias = Literal[
    "event", "asked", "answered", "forced", "reason", "skipped", "lost", "lasting"
]
Place: TypeAlias = tuple[int, int, int]
"""The indexes of a turn, of one of its stops, and of a line there."""

_BEFORE: Final = Text("第一个回合之前", "Before the first turn")
_REGULAR: Final = Text("第 {round} 轮：{who}的回合", "Round {round}: the turn of {who}")
_EXTRA: Final = Text(
    "第 {round} 轮：{who}因【{skill}】得到的额外回合",
    "Round {round}: an extra turn for {who}, from {skill}",
)


class Line(Struct, frozen=True):
    kind: LineKind
    """A `reason` is why a skill did not fire, `lost` a skill's chance that never came, and
    `lasting` an effect whose end was skipped."""
    text: str
    seat: Seat | None = None


class Timing(Struct, frozen=True):
    """What the table's profile places at one moment or another, such as the round's end."""

    id: str
    name: str


class Stop(Struct):
    id: str
    name: str
    in_turn: bool
    skipped: bool
    lines: list[Line]
    code: str | None = None
    part: str = ""
    """The label of its phase, or other stretch of the turn."""
    timings: tuple[Timing, ...] = ()
    traced: bool = True
    """False if it lies before the trace begins, or after it ends."""


class TracedTurn(Struct):
    round: int
    current: Seat | None
    """Null for what comes before the first turn."""
    title: str
    stops: list[Stop]
    who: str = ""
    """The current player's name."""
    quiet: bool = True
    """No card or skill was used or held back, nothing was skipped, and nobody died."""


def timeline_of(trace: Trace, teller: Teller) -> list[TracedTurn]:
    """`teller` stands at the table from which `trace` starts."""
    laying, game = _Laying(teller), teller.game
    heading: list[TraceLine] = []
    for entry in trace:
        before = game.turn(teller.names.table)
        lines = teller.tell(entry)
        if isinstance(entry, Skip):
            heading = lines
            continue
        if isinstance(entry, Passage):
            laying.arrive(entry)
            lines, heading = heading + lines, []
        # The title tells of a new turn or round.
        if game.turn(teller.names.table) == before:
            laying.add(lines, notable=isinstance(entry, Event) and _is_notable(game, entry))
    return laying.finished()


def _is_notable(game: Game[Any], event: Event) -> bool:
    return type(event) not in KERNEL_TYPES and bool(game.landmark(event) or [*game.fired(event)])


class _Laying:
    def __init__(self, teller: Teller) -> None:
        self._teller, self._course = teller, teller.game.course
        self._turns: list[TracedTurn] = []
        self._count = -1

    def arrive(self, passage: Passage) -> None:
        stops, stop = self._turn().stops, self._stop(passage)
        # A phase may turn out to be skipped once it has been entered.
        if passage.skipped and stops and stops[-1].id == stop.id:
            stops[-1].skipped = True
        else:
            stops.append(stop)

    def add(self, lines: Sequence[TraceLine], *, notable: bool) -> None:
        for line in lines:
            kind = line.note or line.kind
            if kind == "moment" or kind == "note":
                continue
            turn = self._turn()
            if not turn.stops:
                turn.stops.append(self._first_stop(turn))
            turn.stops[-1].lines.append(Line(kind, line.text, line.seat))
            turn.quiet &= not (notable or line.note)

    def finished(self) -> list[TracedTurn]:
        """The first turn and the last get the moments that lie outside the trace."""
        turns = [turn for turn in self._turns if turn.current is not None]
        if turns:
            moments = self._course.moments
            order = [moment.id for moment in moments]
            early = order[: order.index(turns[0].stops[0].id)]
            turns[0].stops[:0] = self._untraced(early)
            stops = turns[-1].stops
            last, had = moments[order.index(stops[-1].id)], {stop.id for stop in stops}
            rest = [x.id for x in moments[order.index(last.id) + 1 :] if x.part == last.part]
            stops += self._untraced([*rest, *(x for x in order if x not in had and x not in rest)])
        return self._turns

    def _turn(self) -> TracedTurn:
        teller = self._teller
        now = teller.game.turn(teller.names.table)
        if now.count != self._count:
            self._count = now.count
            self._turns.append(TracedTurn(-1, now.current, _BEFORE[teller.language], []))
        turn = self._turns[-1]
        # The round may be counted after the turn's first moment.
        if turn.round != now.round and now.current is not None:
            turn.who = teller.names(now.current)
            skill = self._course.extra_turn(teller.names.table)
            turn.title = (_REGULAR if skill is None else _EXTRA)[teller.language].format(
                round=now.round, who=turn.who, skill=skill and teller.text(f"name.{skill}")
            )
        turn.round = now.round
        return turn

    def _first_stop(self, turn: TracedTurn) -> Stop:
        moment = None if turn.current is None else self._course.moment_at(self._teller.names.table)
        if moment is None:
            return Stop("setup", turn.title, in_turn=False, skipped=False, lines=[])
        return self._stop(Passage(moment, self._teller.moments[moment].in_turn))

    def _untraced(self, moments: Sequence[str]) -> list[Stop]:
        kinds = [self._teller.moments[moment] for moment in moments]
        return [self._stop(Passage(x.id, x.in_turn), traced=False) for x in kinds if x.usual]

    def _stop(self, passage: Passage, *, traced: bool = True) -> Stop:
        text, kind = self._teller.text, self._teller.moments[passage.moment]
        return Stop(
            kind.id,
            capitalized(text(f"name.moment.{kind.id}")),
            passage.in_turn,
            passage.skipped,
            [],
            kind.code,
            text(f"part.{kind.part}"),
            tuple(Timing(id, text(f"name.moment.{id}")) for id in passage.timings),
            traced,
        )


class _Stretch(Struct):
    """The skills that kept silent, then the next thing that happened, if anything did."""

    silent: list[tuple[str, Place]]
    happened: tuple[int, str] | None = None
    """Its turn and its words."""
    place: Place | None = None


def first_differences(timelines: Sequence[Sequence[TracedTurn]], own: int) -> list[Place | None]:
    """Where each first differs from timeline `own`, and where that first differs from any."""
    found = [parting(timeline, timelines[own]) for timeline in timelines]
    places = [None if pair is None else pair[0] for pair in found]
    places[own] = min((pair[1] for pair in found if pair is not None), default=None)
    return places


def parting(one: Sequence[TracedTurn], other: Sequence[TracedTurn]) -> tuple[Place, Place] | None:
    """The first line of each that the other does not match.

    What happens must come in the same order and the same turn, at whichever moment. Why a skill
    kept silent, or that it lost its chance, may be told sooner or later.
    """
    pairs = []
    for pair in zip(_stretches(one), _stretches(other), strict=False):
        pairs.append(pair)
        if pair[0].happened != pair[1].happened:
            break
    _strike_alike(pairs)
    for left, right in pairs:
        if left.silent or right.silent or left.happened != right.happened:
            return _first_place(left), _first_place(right)
    return None


def _stretches(timeline: Sequence[TracedTurn]) -> list[_Stretch]:
    stretches, place = [_Stretch([])], None
    for turn_at, turn in enumerate(timeline):
        for stop_at, stop in enumerate(turn.stops):
            for line_at, line in enumerate(stop.lines):
                place = turn_at, stop_at, line_at
                if line.kind in ("reason", "lost"):
                    stretches[-1].silent.append((line.text, place))
                elif line.kind not in ("skipped", "lasting"):
                    stretches[-1].happened, stretches[-1].place = (turn_at, line.text), place
                    stretches.append(_Stretch([]))
    stretches[-1].place = place
    return stretches


def _strike_alike(pairs: Sequence[tuple[_Stretch, _Stretch]]) -> None:
    """Leaves the silences that only one side has. Those in the same stretch are paired first."""
    for scope in (*([pair] for pair in pairs), pairs):
        left, right = (Counter(x for pair in scope for x, _ in pair[n].silent) for n in (0, 1))
        for side in (0, 1):
            shared = left & right
            for stretch in (pair[side] for pair in scope):
                for entry in list(stretch.silent):
                    if shared[entry[0]] > 0:
                        shared[entry[0]] -= 1
                        stretch.silent.remove(entry)


def _first_place(stretch: _Stretch) -> Place:
    return stretch.silent[0][1] if stretch.silent else stretch.place or (0, 0, 0)
