"""Compares the end of a scenario with what its file expects."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.kernel.cards import Card
from domain.kernel.causes import Cause, because
from domain.scenarios.model import Expectation
from domain.scenarios.names import CardName, matchings
from domain.scenarios.position import Position
from domain.scenarios.stage import Key
from domain.scenarios.wording import Words, at, seat_list


def unmet(position: Position) -> Iterator[Cause]:
    scenario = position.scenario
    words = Words(scenario.game.catalog(scenario.setup).texts)
    for expectation in scenario.expectations:
        for cause in _unmet_by_seat(position, expectation, words):
            yield at("expect", expectation.seat, expectation.key, cause=cause)
    for key, cause in _unmet_result(position, words):
        yield at("result", key, cause=cause)


def _unmet_by_seat(position: Position, expectation: Expectation, words: Words) -> Iterator[Cause]:
    stage, name, wanted = position.scenario.stage, expectation.name, expectation.value
    key = stage.expect_keys[expectation.key]
    found = stage.read(position.table, expectation.seat, expectation.key)
    if name is not None:
        found = found[name]
    if key.kind == "cards":
        holds = len(found) == len(wanted) and _contains(position, found, wanted)
    elif key.kind in ("characters", "skills", "seats"):
        compared = list if key.ordered else set
        holds = compared(found) == compared(wanted)
    else:
        holds = found == wanted
    if not holds:
        cause = _differs(_shown(wanted, key, words), _shown(found, key, words))
        yield cause if name is None else at(words.name(name), cause=cause)


def _shown(value: Any, key: Key, words: Words) -> Cause | str:
    if value is None:
        return because("nothing")
    match key.kind:
        case "number" | "flag":
            return str(value).lower()
        case "choice":
            return words.name(value)
        case "character":
            return words.character(value)
        case "characters":
            return words.characters(value)
        case "skills" | "names":
            return words.names(value)
        case "seats":
            return seat_list(value)
        case "cards":
            return words.cards(value)


def _unmet_result(position: Position, words: Words) -> Iterator[tuple[str, Cause]]:
    scenario, turn, end = position.scenario, position.turn, position.flow.end
    result = scenario.result
    winners = [] if end is None else sorted(end.winners)
    if result.winners is not None and sorted(result.winners) != winners:
        wanted = seat_list(sorted(result.winners))
        going_on = because("not_won_yet", expected=wanted)
        yield "winners", going_on if end is None else _differs(wanted, seat_list(winners))
    if result.round not in (None, turn.round):
        yield "round", _differs(str(result.round), str(turn.round))
    if result.current not in (None, turn.current):
        current = because("nothing") if turn.current is None else str(turn.current)
        yield "current", _differs(str(result.current), current)
    pile = scenario.stage.discard_pile(position.table)
    if not _contains(position, pile, result.discarded):
        wanted = words.cards(result.discarded)
        yield "discarded", because("not_discarded", expected=wanted, found=words.cards(pile))

    played = position.events[len(scenario.opening) :]
    fired = [id_ for event in played for id_ in scenario.stage.fired(scenario.game, event)]
    in_order = iter(fired)
    if not all(id_ in in_order for id_ in result.fired):
        wanted = words.names(result.fired)
        yield "fired", because("not_fired_in_order", expected=wanted, found=words.names(fired))
    for id_ in result.not_fired:
        if id_ in fired:
            name, found = words.name(id_), words.names(fired)
            yield "not_fired", because("fired_unwanted", unwanted=name, found=found)


def _contains(position: Position, cards: Sequence[Card], names: Sequence[CardName]) -> bool:
    disguises = [position.scenario.stage.disguise(position.table, card) for card in cards]
    ways = matchings(names, range(len(cards)), lambda name, i: name.fits(cards[i], disguises[i]))
    return next(ways, None) is not None


def _differs(expected: Cause | str, found: Cause | str) -> Cause:
    return because("differs", expected=expected, found=found)
