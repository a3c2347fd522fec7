"""The chances through a whole match, and the decisions that moved them most."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from domain.bots.odds import Odds, SideOdds, Swing
from domain.bots.sanguosha.lore import lore_of, rules_of
from domain.bots.sanguosha.odds.model import chances
from domain.bots.sanguosha.odds.sides import seats_by_side
from domain.kernel.cards import Seat
from domain.kernel.events import KERNEL_TYPES, Abandoned, Answered, Asked, Checkpoint, Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Prompt
from domain.sanguosha.engine.turns import AGENDA
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.reducer import evolve
from domain.sanguosha.state.table import Table

MOST_SWINGS: Final = 5
LEAST_SWING: Final = 3
"""In points of per cent."""

_AFTER_A_PAUSE: Final = frozenset(
    {Checkpoint, ev.TurnBegan, ev.TurnEntered, ev.PhaseBegan, ev.DelayedResolving, ev.RolesRevealed}
)
"""Nothing is resolving just before one of these."""


class Decision(NamedTuple):
    seq: int
    seat: Seat


class Settled(NamedTuple):
    seq: int
    table: Table
    cause: Decision | None
    """What led here from the last settled table, unless that was luck or the rules' own course."""


class _Stretch:
    """What has happened since the table was last settled."""

    def __init__(self, cause: Decision | None = None, *, resolving: bool = False) -> None:
        self.cause = cause
        self.resolving = resolving
        """An action, a card or a rescue is under way, of which all that follows is a part."""
        self.judging = False
        """A delayed trick can still be nullified, or its judgement replaced."""
        self.skill: str | None = None

    def note(self, event: Event) -> None:
        if type(event) is ev.CardUsed or type(event) is ev.Dying:
            self.resolving = True
        elif type(event) is ev.DelayedResolving:
            self.resolving = self.judging = True
        elif type(event) is ev.Judged:
            self.judging = False
        elif type(event) is ev.SkillFired:
            self.skill = self.skill or event.skill
        elif type(event) is Abandoned:
            self.cause = None


def settled_tables(setup: Setup, played: Iterable[tuple[int, Event]]) -> Iterator[Settled]:
    """An action of the play phase owns all that it sets off, responses and rescues included. So
    does an optional skill outside any action, and a try at changing a delayed trick's outcome."""
    table, last = rules_of(setup.game).empty_table(setup), 0
    prompts: dict[Seat, Prompt] = {}
    stretch, drawing = _Stretch(), False
    for seq, event in played:
        following, is_calm = None, not (stretch.resolving or table.processing)
        is_next_skill = type(event) is ev.SkillFired and stretch.skill not in (None, event.skill)
        if type(event) in _AFTER_A_PAUSE or (is_next_skill and is_calm):
            following = _Stretch()
        elif type(event) is Asked:
            prompts[event.prompt.seat] = event.prompt
        elif type(event) is Answered:
            prompt = prompts[event.seat]
            passes = [option.do == "pass" for option in prompt.options]
            decided = None if passes[event.answer.option] else Decision(seq, event.seat)
            if prompt.kind == "play":
                following = _Stretch(decided, resolving=decided is not None)
            elif decided and stretch.judging:
                stretch.cause = stretch.cause or decided
            elif decided and prompt.kind == "invoke" and any(passes) and is_calm and not drawing:
                following = _Stretch(decided)
        if following is not None:
            if table.dealt:
                yield Settled(
                    last, table if type(event) is ev.TurnBegan else _as_begun(table), stretch.cause
                )
            stretch = following
        stretch.note(event)
        if type(event) not in KERNEL_TYPES:
            table, last, drawing = evolve(table, event), seq, _is_drawing(drawing, event)


def _as_begun(table: Table) -> Table:
    """Until a turn is entered it has no agenda, and would look like one that is over."""
    turn = table.turn
    if turn.entered or turn.agenda or not turn.current:
        return table
    return replace(table, turn=replace(turn, agenda=AGENDA))


def _is_drawing(was: bool, event: Event) -> bool:
    """Whether a draw phase's own cards are still to come. A skill that changes or replaces them
    would be credited with what was due anyway."""
    if type(event) is ev.PhaseBegan:
        return event.phase == "draw"
    is_the_draw = type(event) is ev.CardsMoved and event.reason == "draw" and event.skill is None
    return was and not is_the_draw and type(event) is not ev.TurnBegan


def odds_over(setup: Setup, played: Iterable[tuple[int, Event]]) -> Odds:
    lore, mode = lore_of(setup), rules_of(setup.game).mode
    seqs: list[int] = []
    sides: list[SideOdds] = []
    swings: list[Swing] = []
    before: list[int] = []
    for seq, table, cause in settled_tables(setup, played):
        if not sides:
            groups = seats_by_side(mode, table).values()
            sides = [SideOdds(table[seats[0]].role or "", seats, []) for seats in groups]
            sides.sort(key=lambda side: mode.roles.index(side.role))
        found = chances(lore, setup.game, table)
        now = _per_cents([found[side.seats[0]] for side in sides])
        if now == before or seq in seqs[-1:]:
            continue
        if cause is not None and before:
            moves = [
                (abs(new - old), cause.seat in side.seats)
                for old, new, side in zip(before, now, sides, strict=True)
            ]
            at = moves.index(max(moves))
            swings.append(Swing(cause.seq, cause.seat, seq, at, before[at], now[at]))
        before = now
        seqs.append(seq)
        for side, chance in zip(sides, now, strict=True):
            side.chances.append(chance)
    largest = sorted(swings, key=_size, reverse=True)[:MOST_SWINGS]
    return Odds(seqs, sides, [x for x in swings if x in largest and _size(x) >= LEAST_SWING])


def _per_cents(shares: list[float]) -> list[int]:
    """0 and 100 are kept for what is certain. The favourite makes up for the rounding."""
    rounded = [max(1, round(100 * share)) if share else 0 for share in shares]
    rounded[shares.index(max(shares))] += round(100 * sum(shares)) - sum(rounded)
    return rounded


def _size(swing: Swing) -> int:
    return abs(swing.after - swing.before)
