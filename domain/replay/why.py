""" "Why?": the resolution around one step of a finished match, run again with its trace on."""

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Viewer
from domain.kernel.causes import because
from domain.kernel.errors import BadInput, PromptClosed
from domain.kernel.events import Answered, Checkpoint, Event, Finished
from domain.kernel.play import Play
from domain.kernel.script import Trace
from domain.kernel.texts import Language
from domain.match.result import judged
from domain.replay.moments import with_plain_moments
from domain.replay.record import Record
from domain.replay.seat_names import names_in
from domain.replay.trace import TraceLine, trace_lines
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
    texts = with_plain_moments(record.game.catalog(record.setup).texts)
    names = names_in(record, texts, language, events[:start])
    lines = trace_lines(
        record.game,
        list(events[start:]) if trace is None else trace,
        texts,
        language,
        names,
        (number for number, _ in played[start:end]),
        viewer,
        names.follow,
    )
    return Explanation(seq, trace is not None, lines)


def _traced(record: Record, before: list[Event], stretch: list[Event]) -> Trace | None:
    """`before` ends with a checkpoint. None if the rules no longer lead to `stretch`."""
    game, checkpoint = record.game, before[-1]
    if not isinstance(checkpoint, Checkpoint):
        return None
    if not game.oldest_revision <= checkpoint.revision <= game.revision or game.lacks(record.setup):
        return None
    trace: Trace = []
    play = Play(game, record.setup, record.deal_seed, before, trace=trace)
    try:
        for event in stretch:
            if type(event) is Answered:
                play.answer(event.seat, event.answer, event.by)
    except (BadInput, PromptClosed):
        return None
    ends = (index for index, entry in enumerate(trace) if type(entry) is Checkpoint)
    trace = trace[: next(ends, len(trace))]
    made = [entry for entry in trace if isinstance(entry, Event)]
    if made and type(end := made[-1]) is Finished:
        made[-1] = judged(game, record.setup, record.events, end)
    return trace if made == stretch else None
