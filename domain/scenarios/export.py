"""A moment of a finished match as a scenario: the table at the last checkpoint, and the steps."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Answered, Asked, Checkpoint, Event, Forked
from domain.kernel.flow import Flow
from domain.kernel.game import Game, Setup
from domain.kernel.packs import MissingPack
from domain.kernel.play import fold, shuffles_in
from domain.kernel.texts import Language, Text
from domain.replay.record import Record
from domain.scenarios.literal import step_of
from domain.scenarios.memory import Memory
from domain.scenarios.model import NEXT_PROMPT, Step
from domain.scenarios.position import Question
from domain.scenarios.reader import KEYS, stage_for
from domain.scenarios.stage import Stage
from domain.scenarios.writer import plain, rewritten

_TITLE: Final = Text("对局 {id} 的第 {at} 个事件", "Match {id}, at event {at}")
_TURN: Final = Text("：第 {round} 轮，{seat} 号位的回合", ": round {round}, seat {seat}'s turn")
_EXPECTED: Final = ("hp", "hand", "equipment")


def exported(record: Record, at: int, language: Language) -> str:
    """It plays on from the event `at` to the next prompts, and expects the match's table there."""
    if not 1 <= at <= len(record.events):
        raise BadInput(because("seq_out_of_range", n=len(record.events)))
    if (lacking := record.game.lacks(record.setup)) is not None:
        raise MissingPack(lacking)
    events = [event for _, event in record.played]
    known = sum(seq <= at for seq, _ in record.played)
    title = _TITLE[language].format(id=record.header.id[:24], at=at)
    turn = record.game.turn(fold(record.game, record.setup, events[:known])[0])
    if turn.round:
        title += _TURN[language].format(round=turn.round, seat=turn.current)
    return rewritten("", {"title": title, **keys_at(record.game, record.setup, events, known)})


def keys_at(game: Game[Any], setup: Setup, events: Sequence[Event], known: int) -> dict[str, Any]:
    """For the moment when the first `known` of the rules' events have happened."""
    stage = stage_for(game)
    answers = (index for index in range(known, len(events)) if type(events[index]) is Answered)
    start, (table, flow) = _last_start(stage, game, setup, events[:known])
    stretch = events[start : next(answers, len(events))]
    memory = Memory(
        game=game.id,
        revision=flow.revision or next(x.revision for x in events if type(x) is Checkpoint),
        packs=tuple(replace(each, catalog=None) for each in game.packs(setup)),
        deck=setup.deck,
        asked=flow.asked,
        randomized=flow.randomized,
        shuffles=shuffles_in(stretch),
        forks=tuple(
            (sum(type(x) is Answered for x in stretch[:index]), event.unseen)
            for index, event in enumerate(stretch)
            if type(event) is Forked and event.unseen
        ),
    )
    setting: dict[str, Any] = {"start": "setup", "seats": [{}] * setup.seats}
    if start:
        layout, rest = stage.describe(setup, table)
        setting = {"start": "midway", "round": layout.round, "seats": layout.seats}
        setting |= {"discard": layout.discard, "deck": layout.pile}
        memory = replace(
            memory,
            keys=tuple(card.key for card in (*stage.held(layout), *layout.pile, *layout.discard)),
            ids=tuple(card.id for card in table.labels.cards),
            issued=table.labels.issued,
            table=Raw(msgspec.json.encode(rest)),
        )
    steps, table = _steps(game, setup, stretch, (table, flow))
    usual = {
        x.name: plain(x.default) for x in game.option_fields if x.name not in stage.default_options
    }
    options = {name: x for name, x in plain(setup.options).items() if x != usual.get(name)}
    keys = {"game": game.id, "options": options, "stop_at": NEXT_PROMPT, "steps": steps}
    keys |= {**setting, "memory": memory.packed(), **_expected(stage, game, table)}
    return {key: plain(keys[key]) for key in KEYS if key in keys}


def _last_start(
    stage: Stage[Any], game: Game[Any], setup: Setup, events: Sequence[Event]
) -> tuple[int, tuple[Any, Flow]]:
    """The last checkpoint or else the end of the deal, and the state there. 0 in the set-up."""
    start = max((at + 1 for at, event in enumerate(events) if type(event) is Checkpoint), default=0)
    state = fold(game, setup, events[:start])
    while not stage.is_dealt(state[0]):
        if start == len(events):
            return 0, fold(game, setup, ())
        state, start = fold(game, setup, [events[start]], state), start + 1
    return start, state


def _steps(
    game: Game[Any],
    setup: Setup,
    stretch: Sequence[Event],
    state: tuple[Any, Flow],
) -> tuple[list[Step], Any]:
    """And the table that they lead to."""
    steps: list[Step] = []
    asked: dict[str, Asked] = {}
    for event in stretch:
        if type(event) is Asked:
            asked[event.prompt.id] = event
        elif type(event) is Answered:
            opened = asked[event.answer.prompt]
            question = Question(opened.prompt, opened.behind, state[0], forced=False)
            steps.append(step_of(len(steps) + 1, question, event.answer))
        state = fold(game, setup, [event], state)
    return steps, state[0]


def _expected(stage: Stage[Any], game: Game[Any], table: Any) -> dict[str, Any]:
    if not stage.is_dealt(table):
        return {}
    seats = range(1, len(game.characters(table)) + 1)
    return {
        "expect": [
            {"seat": x} | {key: stage.read(table, x, key) for key in _EXPECTED} for x in seats
        ]
    }
