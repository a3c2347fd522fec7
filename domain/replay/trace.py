"""The kernel's trace in words, for a scenario's `--explain` and for a replay's "Why?"."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Final, Literal

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Seat, Viewer
from domain.kernel.events import Answered, Asked, Awaited, Decided, Event
from domain.kernel.game import Game
from domain.kernel.prompts import Answer, Prompt, first_pick
from domain.kernel.script import Forced, Trace
from domain.kernel.secrets import see
from domain.kernel.texts import Language, Phrase, Text, Texts, prompt_phrase, render

_ASKED: Final = Text("询问{who}：{what}", "{who} is asked: {what}")
_CHOSE: Final = Text("{who}选择：{what}", "{who} chooses: {what}")
_FORCED: Final = Text("{who}别无选择：{what}", "{who} has only one choice: {what}")
_PASS: Final = Text("放弃", "pass")


class TraceLine(Struct, frozen=True):
    kind: Literal["event", "note", "asked", "answered", "forced"]
    """A `note` is a moment, or why a skill did or did not fire; `forced` had only one answer."""
    seq: int | None
    """The event that the line tells of; null for what was never logged."""
    text: str


def trace_lines(
    game: Game[Any],
    trace: Trace,
    texts: Texts,
    language: Language,
    seat_name: Callable[[Seat], str],
    seqs: Iterator[int] | None = None,
    viewer: Viewer = OMNISCIENT,
    follow: Callable[[Event], None] = lambda _: None,
) -> list[TraceLine]:
    """A line for each entry that `viewer` knew of. `seqs` numbers the trace's events.

    `follow` is given each event before it is told, for names that change.
    """
    seqs = count(1) if seqs is None else seqs
    prompts: dict[Seat, Prompt] = {}
    lines = []

    def words(phrase: Phrase) -> str:
        return render(phrase, texts, language, seat_name)

    def choice(template: Text, prompt: Prompt, answer: Answer) -> str:
        what = _choice(prompt, answer, texts, language, seat_name)
        return template[language].format(who=seat_name(prompt.seat), what=what)

    for entry in trace:
        if isinstance(entry, Phrase):
            if _knows_note(viewer, entry) and (text := words(entry)):
                lines.append(TraceLine("note", None, text))
            continue
        if isinstance(entry, Forced):
            if viewer in (entry.prompt.seat, OMNISCIENT) and entry.prompt.options[0].do != "pass":
                text = choice(_FORCED, entry.prompt, first_pick(entry.prompt, 0))
                lines.append(TraceLine("forced", None, text))
            continue
        seq = next(seqs, None)
        follow(entry)
        visible = see(game, entry, viewer)
        if visible is None or isinstance(visible, Awaited | Decided):
            continue
        if isinstance(visible, Asked):
            prompt = prompts[visible.prompt.seat] = visible.prompt
            question = words(prompt_phrase(prompt))
            text = _ASKED[language].format(who=seat_name(prompt.seat), what=question)
            lines.append(TraceLine("asked", seq, text))
        elif isinstance(visible, Answered):
            if visible.seat in prompts:
                text = choice(_CHOSE, prompts[visible.seat], visible.answer)
                lines.append(TraceLine("answered", seq, text))
        elif (phrase := game.narrate(visible)) is not None:
            lines.append(TraceLine("event", seq, words(phrase)))
    return lines


def _knows_note(viewer: Viewer, note: Phrase) -> bool:
    """Why a skill did not fire may rest on its owner's hand, so only a bare moment is public."""
    return viewer in (note.source, OMNISCIENT) or note == Phrase(note.key, on=note.on)


def _choice(
    prompt: Prompt,
    answer: Answer,
    texts: Texts,
    language: Language,
    seat_name: Callable[[Seat], str],
) -> str:
    def name(of: str) -> str:
        fallback = _PASS if of == "pass" else Text(of, of)
        return texts.get(f"name.{of}", texts.get(f"character.{of}", fallback))[language]

    option = prompt.options[answer.option]
    words = name(option.do)
    if option.skill is not None:
        words += f" ({name(option.skill)})"
    if (mode := texts.get(f"mode.{option.do}.{option.mode}")) is not None:
        words += f" ({mode[language]})"
    if option.characters:
        words += f" ({', '.join(map(name, option.characters))})"
    if answer.targets:
        words += " → " + ", ".join(map(seat_name, answer.targets))
    return words
