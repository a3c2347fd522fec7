"""The lab's work in the lane. It keeps nothing: a scenario's text is its whole state."""

from typing import Any, Final

from msgspec import to_builtins

from domain.kernel.cards import OMNISCIENT, Card, Viewer
from domain.kernel.events import KERNEL_TYPES
from domain.kernel.texts import Language
from domain.replay.record import Sealed
from domain.replay.timeline import first_differences, parting
from domain.scenarios.document import text_of
from domain.scenarios.explanation import explanation, timeline
from domain.scenarios.export import exported
from domain.scenarios.literal import step_of
from domain.scenarios.position import Position, Question
from domain.scenarios.profiles import OPTION, profiles_of, under_each_profile
from domain.scenarios.runner import Outcome
from domain.scenarios.step_words import step_words
from domain.scenarios.workbench import Workbench
from infra.database import Database
from services.history.records import opened
from services.lab.bounds import bounded
from services.lab.shapes import (
    Asking,
    Change,
    Comparison,
    ListedStep,
    Played,
    Profile,
    Run,
    ScenarioText,
)

_RECENT_EVENTS: Final = 60


async def read(_: Database, file: bytes) -> ScenarioText:
    return ScenarioText(text_of(file))


async def run(_: Database, text: str, language: Language) -> Run:
    with bounded():
        outcome = Workbench(text.encode()).outcome
        return Run(**_told(outcome, outcome, language))


async def play(_: Database, change: Change, language: Language) -> Played:
    with bounded():
        bench = Workbench(change.text.encode())
        if change.table is not None:
            bench = bench.with_table(change.table)
        if change.keep is not None:
            bench = bench.with_steps(change.keep)
        if change.answers or change.ahead:
            bench = bench.with_answers(change.answers, ahead=change.ahead)
        scenario, (played, position) = bench.scenario, bench.standing
        game, late = scenario.game, {each.step for each in bench.outcome.late}
        catalog = game.catalog(scenario.setup)
        return Played(
            **_told(bench.outcome, Outcome((), position), language),
            text=bench.text,
            game=game.id,
            table=scenario.setting,
            steps=[
                ListedStep(
                    x.number, step_words(x, catalog.texts, language), x.number <= played, x in late
                )
                for x in scenario.steps
            ],
            view=_view(position, OMNISCIENT),
            asked=[_asking(position, x) for x in position.open()],
            recent=_recent(position),
            winners=position.flow.end.winners if position.flow.end else None,
            catalog=catalog if scenario.setup.deck and catalog != game.catalog(None) else None,
            comparable=bool(profiles_of(game)),
        )


async def compare(_: Database, text: str, language: Language) -> Comparison:
    with bounded():
        bench = Workbench(text.encode())
        setup = bench.scenario.setup
        if not (readings := under_each_profile(bench.keys)):
            return Comparison([])
        texts = bench.scenario.game.catalog(setup).texts
        own = [each.profile for each in readings].index(setup.options[OPTION])
        timelines = [timeline(x.outcome.position.scenario, x.outcome, language) for x in readings]
        columns = zip(readings, timelines, first_differences(timelines, own), strict=True)
        return Comparison(
            [
                Profile(
                    reading.profile,
                    texts[f"option.{OPTION}.{reading.profile}"][language],
                    reading is readings[own],
                    not reading.outcome.failures,
                    [each.worded(language) for each in reading.outcome.causes],
                    [
                        step_words(step_of(0, each.question, each.answer), texts, language)
                        for each in reading.unasked
                    ],
                    turns,
                    differs,
                    pair[1] if (pair := parting(turns, timelines[own])) else None,
                )
                for reading, turns, differs in columns
            ]
        )


def scenario_file(sealed: Sealed, at: int, language: Language) -> bytes:
    return exported(opened(sealed), at, language).encode()


def _told(outcome: Outcome, traced: Outcome, language: Language) -> dict[str, Any]:
    scenario = outcome.position.scenario
    return {
        "ok": not outcome.failures,
        "problems": [each.worded(language) for each in outcome.causes],
        "warnings": [each.cause.worded(language) for each in outcome.late],
        "trace": explanation(scenario, traced, language),
        "title": scenario.title,
        "timeline": timeline(scenario, traced, language),
    }


def _asking(position: Position, question: Question) -> Asking:
    behind = [Card(x.name, x.suit, x.rank, id=-at) for at, x in enumerate(question.behind, 1)]
    return Asking(to_builtins(question.prompt), _view(position, question.prompt.seat), behind)


def _view(position: Position, viewer: Viewer) -> dict[str, Any]:
    view: dict[str, Any] = to_builtins(position.scenario.game.view(position.table, viewer))
    for seat in view["seats"]:
        seat["name"] = ""
    return view | {"you": None if viewer == OMNISCIENT else viewer}


def _recent(position: Position) -> list[dict[str, Any]]:
    """As a match's feed has them."""
    game, laid = position.scenario.game, len(position.scenario.opening)
    own = [
        pair for pair in enumerate(position.events[laid:], 1) if type(pair[1]) not in KERNEL_TYPES
    ]
    recent = []
    for seq, event in own[-_RECENT_EVENTS:]:
        if (visible := game.see(event, OMNISCIENT)) is not None:
            say = game.narrate(visible)
            recent.append({**to_builtins(visible), "seq": seq} | ({"say": say} if say else {}))
    return recent
