"""The kernel's trace in words, for the lab, a scenario's `--explain` and a replay's "Why?"."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Seat, Viewer
from domain.kernel.events import Answered, Asked, Awaited, Decided, Event, Forked
from domain.kernel.game import Game, Turn
from domain.kernel.notes import Barred, Note, Passage, Remark, Skip
from domain.kernel.prompts import first_pick
from domain.kernel.script import Forced, Trace
from domain.kernel.secrets import see
from domain.kernel.texts import Language, Phrase, Text, Texts, prompt_phrase, render
from domain.replay.choices import Choice, choice_sentence
from domain.replay.seat_names import SeatNames

NoteKind: TypeAlias = Literal["moment", "reason", "skipped", "lost", "lasting"]

_WORDS: Final = {
    "asked": Text("询问{who}：{what}", "{who} is asked, “{what}”"),
    "forked": Text("从这里起，是另开的一局。", "From here on, this is a match of its own."),
    "coded": Text("{code}：{what}", "{code}: {what}"),
    "with_code": Text("{what}（{code}）", "{what} ({code})"),
    "quoted": Text("“{what}”", "{what}"),
    "timing": Text("此刻即“{what}”", "this is {what}"),
    "range": Text("从{first}到{last}的所有时机", "everything from {first} to {last}"),
    "skipped": Text("{what}被跳过。", "{what} is skipped."),
    "skipped_because": Text("因为{cause}，{what}被跳过。", "{what} is skipped, because {cause}."),
    "timing_lost": Text(
        "“{what}”也随之被跳过：按本桌的时机规则，它落在{where}。",
        "{what} is skipped too: this table's timing puts it at {where}.",
    ),
    "timing_put_off": Text(
        "“{what}”也随之被跳过，要等回合重新开始：按本桌的时机规则，它落在{where}。",
        "{what} is skipped too, until the turn restarts: this table's timing puts it at {where}.",
    ),
}


class TraceLine(Struct, frozen=True):
    kind: Literal["event", "note", "asked", "answered", "forced"]
    """`forced` had only one answer."""
    seq: int | None
    """The event that the line tells of; null for what was never logged."""
    text: str
    note: NoteKind | None = None
    """What a `note` tells: a `moment`, the `reason` why a skill did not fire, what was `skipped`,
    a chance that was `lost`, or an effect that is `lasting` because its end was skipped."""
    seat: Seat | None = None
    """Whom it is about."""


class Teller:
    """Puts a trace's entries into words, in order, as far as `viewer` knew of them.

    `names` follows the trace's events, and `seqs` numbers them. With `codes`, moments also go by
    what the rules call them.
    """

    def __init__(
        self,
        game: Game[Any],
        texts: Texts,
        language: Language,
        names: SeatNames,
        *,
        seqs: Iterator[int] | None = None,
        viewer: Viewer = OMNISCIENT,
        codes: bool = True,
    ) -> None:
        self.game, self.language, self.names = game, language, names
        self.texts = {**texts, **game.course.texts}
        self.moments = {moment.id: moment for moment in game.course.moments}
        self._seqs, self._viewer, self._codes = seqs or count(1), viewer, codes
        self._asked: dict[Seat, Asked] = {}
        self._barred: dict[tuple[int, str], Phrase] = {}
        """By the count of turns, and the moment."""
        self._skip = Skip(())

    def lines(self, trace: Trace) -> list[TraceLine]:
        return [line for entry in trace for line in self.tell(entry)]

    def recall(self, earlier: Trace) -> None:
        """Learns what the turn's earlier stretches said would be skipped."""
        for entry in earlier:
            if isinstance(entry, Barred):
                self.tell(entry)

    def tell(self, entry: Event | Note | Forced) -> list[TraceLine]:
        if isinstance(entry, Event):
            return list(self._event(entry))
        if isinstance(entry, Forced):
            return list(self._forced(entry))
        return [TraceLine("note", None, text, kind, seat) for kind, text, seat in self._note(entry)]

    def words(self, phrase: Phrase) -> str:
        return render(phrase, self.texts, self.language, self.names)

    def text(self, key: str) -> str:
        return self.texts[key][self.language]

    @property
    def _turn(self) -> Turn:
        return self.game.turn(self.names.table)

    def _event(self, event: Event) -> Iterable[TraceLine]:
        seq = next(self._seqs, None)
        self.names.follow(event)
        visible = see(self.game, event, self._viewer)
        if visible is None or isinstance(visible, Awaited | Decided):
            return
        if isinstance(event, Asked):
            seat, what = event.prompt.seat, self.words(prompt_phrase(event.prompt))
            self._asked[seat] = event
            text = self._say("asked", who=self.names(seat), what=what)
            yield TraceLine("asked", seq, text, seat=seat)
        elif isinstance(visible, Answered):
            if (asked := self._asked.get(visible.seat)) is not None:
                choice = Choice(asked.prompt, visible.answer, asked.behind, self.names.table)
                yield TraceLine("answered", seq, self._choice(choice), seat=visible.seat)
        elif isinstance(visible, Forked):
            yield TraceLine("event", seq, self._say("forked"))
        elif (phrase := self.game.narrate(visible)) is not None:
            yield TraceLine("event", seq, self.words(phrase), seat=phrase.source or phrase.on)

    def _forced(self, forced: Forced) -> Iterable[TraceLine]:
        prompt = forced.prompt
        if self._knows(prompt.seat) and prompt.options[0].do != "pass":
            choice = Choice(prompt, first_pick(prompt, 0), forced.behind, forced.table, forced=True)
            yield TraceLine("forced", None, self._choice(choice), seat=prompt.seat)

    def _choice(self, choice: Choice) -> str:
        return choice_sentence(choice, self._viewer, self.texts, self.language, self.names)

    def _knows(self, seat: Seat | None) -> bool:
        """Whether a skill could fire may rest on its owner's hand, so only they are told."""
        return self._viewer in (seat, OMNISCIENT)

    def _note(self, note: Note) -> Iterable[tuple[NoteKind, str, Seat | None]]:
        if isinstance(note, Passage):
            kind: NoteKind = "skipped" if note.skipped else "moment"
            told = self._timings_lost(note) if note.skipped else self._arrival(note)
            yield from ((kind, text, None) for text in told)
        elif isinstance(note, Skip):
            self._skip = note
            yield "skipped", self._skipped(note), self._turn.current
        elif isinstance(note, Barred):
            self._barred |= {(self._turn.count, moment): note.cause for moment in note.moments}
        elif isinstance(note, Remark):
            if note.public or self._knows(note.phrase.source):
                yield note.kind, self.words(note.phrase), note.phrase.source
        elif note.source is None:
            yield "moment", self.words(note), None
        elif self._knows(note.source):
            yield "reason", self.words(note), note.source

    def _arrival(self, passage: Passage) -> Iterable[str]:
        key, code = f"moment.{passage.moment}", self._code(passage.moment)
        if key in self.texts:
            what = self.words(Phrase(key, on=self._turn.current))
            yield self._say("coded", code=code, what=what) if code else what
        elif code:
            yield self._say("coded", code=code, what=self.text(f"name.{key}"))
        for timing in passage.timings:
            yield self._say("timing", what=self.text(f"name.moment.{timing}"))

    def _skipped(self, skip: Skip) -> str:
        first, last = skip.moments[0], skip.moments[-1]
        part = self.moments[first].part
        of_part = [moment.id for moment in self.moments.values() if moment.part == part]
        # A phase that is skipped as it is about to begin has had its first moment.
        if list(skip.moments) in (of_part, of_part[1:]):
            what = self.text(f"name.part.{part}")
        elif first == last:
            what = self._place(first)
        else:
            what = self._say("range", first=self._place(first), last=self._place(last))
        if (cause := skip.cause or self._barred.get((self._turn.count, first))) is None:
            return capitalized(self._say("skipped", what=what))
        return capitalized(self._say("skipped_because", what=what, cause=self.words(cause)))

    def _timings_lost(self, passage: Passage) -> Iterable[str]:
        key = "timing_put_off" if self._skip.repeated else "timing_lost"
        for timing in passage.timings:
            what = self.text(f"name.moment.{timing}")
            yield capitalized(self._say(key, what=what, where=self._place(passage.moment)))

    def _place(self, moment: str) -> str:
        what, code = (
            self._say("quoted", what=self.text(f"name.moment.{moment}")),
            self._code(moment),
        )
        return self._say("with_code", what=what, code=code) if code else what

    def _code(self, moment: str) -> str | None:
        return self.moments[moment].code if self._codes else None

    def _say(self, key: str, **slots: str) -> str:
        return _WORDS[key][self.language].format(**slots)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
