"""A played scenario in words."""

from collections.abc import Callable, Sequence
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.texts import Language, Text, Texts
from domain.replay.trace import trace_lines
from domain.scenarios.model import Scenario
from domain.scenarios.runner import Outcome

_SEAT: Final = Text("{seat}号位", "Seat {seat}")
_SEAT_AS: Final = Text("{seat}号位{character}", "Seat {seat} ({character})")
_MARGINS: Final = {"note": "", "asked": "  ? ", "answered": "  > ", "forced": "  > "}


def explanation(scenario: Scenario, outcome: Outcome, language: Language) -> list[str]:
    """Moments and reasons at the margin; questions, answers and events under them."""
    texts = scenario.game.catalog(scenario.setup).texts
    name = seat_namer(outcome.characters, texts, language)
    lines = trace_lines(scenario.game, outcome.trace, texts, language, name)
    return [_MARGINS.get(line.kind, "    ") + line.text for line in lines]


def seat_namer(
    characters: Sequence[str | None], texts: Texts, language: Language
) -> Callable[[Seat], str]:
    by_seat = dict(enumerate(characters, 1))

    def name(seat: Seat) -> str:
        character = texts.get(f"character.{by_seat.get(seat)}")
        if character is None:
            return _SEAT[language].format(seat=seat)
        return _SEAT_AS[language].format(seat=seat, character=character[language])

    return name
