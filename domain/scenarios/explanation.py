"""A played scenario in words."""

from typing import Final

from domain.kernel.cards import OMNISCIENT, Seat, Viewer
from domain.kernel.texts import Language, Text
from domain.replay.seat_names import SeatNames
from domain.replay.timeline import TracedTurn, timeline_of
from domain.replay.trace import Teller
from domain.scenarios.model import Scenario
from domain.scenarios.runner import Outcome

_SEAT: Final = Text("{seat}号位", "Seat {seat}")
_SEAT_AS: Final = Text("{seat}号位{character}", "Seat {seat} ({character})")
_MARGINS: Final = {"note": "", "asked": "  ? ", "answered": "  > ", "forced": "  > "}


def explanation(scenario: Scenario, outcome: Outcome, language: Language) -> list[str]:
    """Moments and reasons at the margin; questions, answers and events under them."""
    lines = teller_of(scenario, language).lines(outcome.trace)
    return [_MARGINS.get(line.kind, "    ") + line.text for line in lines]


def timeline(scenario: Scenario, outcome: Outcome, language: Language) -> list[TracedTurn]:
    return timeline_of(outcome.trace, teller_of(scenario, language))


def teller_of(scenario: Scenario, language: Language, viewer: Viewer = OMNISCIENT) -> Teller:
    texts = scenario.game.catalog(scenario.setup).texts

    def label(seat: Seat, character: str | None) -> str:
        if (text := texts.get(f"character.{character}")) is None:
            return _SEAT[language].format(seat=seat)
        return _SEAT_AS[language].format(seat=seat, character=text[language])

    names = SeatNames(scenario.game, scenario.table, label)
    return Teller(scenario.game, texts, language, names, viewer=viewer)
