""" "Why?": the resolution around one step of a finished match, run again with its trace on."""

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Viewer
from domain.kernel.causes import because
from domain.kernel.errors import BadInput, PromptClosed
from domain.kernel.events import KERNEL_TYPES, Checkpoint, Event, Finished
from domain.kernel.notes import Skip
from domain.kernel.play import Play, inherited_shuffles
from domain.kernel.script import Trace
from domain.kernel.texts import Language
from domain.match.result import judged
from domain.replay.record import Record
from domain.replay.seat_names import names_in
from domain.replay.trace import Teller, TraceLine
from domain.replay.transcript import check_viewer


class Explanation(Struct, frozen=True):
    """The trace from the checkpoint before a step to the one after."""

    seq: int
    traced: bool
    """False if the rules cannot be run again here: then the lines are the logged events alone."""
    lines: list[TraceLine]


def explain(
    record: Record, seq: int, language: Language, viewer: Viewer = OMNISCIENT
) -> Explanation:
    """A seat as `viewer` is told only what it knew."""
    check_viewer(record, viewer)
    if not 1 <= seq <= len(record.events):
        raise BadInput(because("seq_out_of_range", n=len(record.events)))
    played = record.played
    starts = [index + 1 for index, (_, event) in enumerate(played) if type(event) is Checkpoint]
    start = max((index for index in starts if played[index - 1][0] < seq), default=1)
    end = min((index - 1 for index in starts if index > start), default=len(played))
    events = [event for _, event in played[:end]]

    trace = _traced(record, events[:start], events[start:])
    texts = record.game.catalog(record.setup).texts
    teller = Teller(
        record.game,
        texts,
        language,
        names_in(record, texts, language, events[:start]),
        seqs=(number for number, _ in played[start:end]),
        viewer=viewer,
        codes=False,
    )
    if any(type(entry) is Skip and entry.cause is None for entry in trace or ()):
        teller.recall(_turn_so_far(record, events[:start]))
    lines = teller.lines(list(events[start:]) if trace is None else trace)
    return Explanation(seq, trace is not None, lines)


def _traced(record: Record, before: list[Event], stretch: list[Event]) -> Trace | None:
    """`before` ends with a checkpoint. None if the rules no longer lead to `stretch`."""
    trace = _run_again(record, before, stretch)
    if trace is None:
        return None
    ends = (index for index, entry in enumerate(trace) if type(entry) is Checkpoint)
    trace = trace[: next(ends, len(trace))]
    made = [entry for entry in trace if isinstance(entry, Event)]
    if made and type(end := made[-1]) is Finished:
        made[-1] = judged(record.game, record.setup, record.events, end)
    return trace if made == stretch else None


def _turn_so_far(record: Record, events: list[Event]) -> Trace:
    """The trace of `events` since their last turn began, where the cause of a skip may lie."""
    own = (index for index, event in enumerate(events) if type(event) not in KERNEL_TYPES)
    began = max((x for x in own if record.game.landmark(events[x]) == "turn"), default=0)
    start = 1 + max((x for x in range(began) if type(events[x]) is Checkpoint), default=0)
    trace = _run_again(record, events[:start], events[start:]) or []
    logged = [index for index, entry in enumerate(trace) if isinstance(entry, Event)]
    return trace[: min(logged[len(events) - start :], default=len(trace))]


def _run_again(record: Record, before: list[Event], after: list[Event]) -> Trace | None:
    """It goes on to the prompts that follow `after`."""
    game, checkpoint = record.game, before[-1]
    if not isinstance(checkpoint, Checkpoint):
        return None
    if not game.oldest_revision <= checkpoint.revision <= game.revision or game.lacks(record.setup):
        return None
    trace: Trace = []
    play = Play(
        game,
        record.setup,
        record.deal_seed,
        before,
        trace=trace,
        revision=checkpoint.revision,
        shuffles=inherited_shuffles([event for _, event in record.played]),
    )
    try:
        for event in after:
            play.repeat(event)
    except (BadInput, PromptClosed):
        return None
    return trace
