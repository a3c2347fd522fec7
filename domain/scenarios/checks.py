"""Compares the end of a scenario with what its file expects."""

from collections.abc import Iterator, Sequence

from domain.kernel.cards import Card
from domain.scenarios.model import Expectation
from domain.scenarios.names import CardName, listed, matchings
from domain.scenarios.position import Position


def unmet(position: Position) -> Iterator[str]:
    for expectation in position.scenario.expectations:
        yield from _unmet_by_seat(position, expectation)
    yield from (f"result: {failure}" for failure in _unmet_result(position))


def _unmet_by_seat(position: Position, expectation: Expectation) -> Iterator[str]:
    stage, key, wanted = position.scenario.stage, expectation.key, expectation.value
    found = stage.read(position.table, expectation.seat, key)
    place = f"expect: seat {expectation.seat}: {key}"
    if expectation.name is not None:
        found, place = found[expectation.name], f"{place}: {expectation.name}"
    kind = stage.expect_keys[key].kind
    if kind in ("characters", "skills", "seats"):
        compared = list if stage.expect_keys[key].ordered else set
        if compared(found) != compared(wanted):
            yield _differs(place, *[f"[{', '.join(map(str, x))}]" for x in (wanted, found)])
    elif kind != "cards":
        if found != wanted:
            yield _differs(place, str(wanted).lower(), str(found).lower())
    elif len(found) != len(wanted) or not _contains(position, found, wanted):
        yield _differs(place, listed(wanted), listed(found))


def _unmet_result(position: Position) -> Iterator[str]:
    scenario, turn, end = position.scenario, position.turn, position.flow.end
    result = scenario.result
    winners = [] if end is None else sorted(end.winners)
    if result.winners is not None and sorted(result.winners) != winners:
        found = "a game still in progress" if end is None else winners
        yield _differs("winners", sorted(result.winners), found)
    if result.round not in (None, turn.round):
        yield _differs("round", result.round, turn.round)
    if result.current not in (None, turn.current):
        yield _differs("current", result.current, turn.current)
    pile = scenario.stage.discard_pile(position.table)
    if not _contains(position, pile, result.discarded):
        yield _differs("discarded", f"at least {listed(result.discarded)}", listed(pile))

    played = position.events[len(scenario.opening) :]
    fired = [id_ for event in played for id_ in scenario.stage.fired(scenario.game, event)]
    in_order = iter(fired)
    if not all(id_ in in_order for id_ in result.fired):
        yield _differs("fired", f"[{', '.join(result.fired)}] in order", f"[{', '.join(fired)}]")
    for id_ in result.not_fired:
        if id_ in fired:
            yield _differs("not_fired", f"no {id_}", f"[{', '.join(fired)}]")


def _contains(position: Position, cards: Sequence[Card], names: Sequence[CardName]) -> bool:
    disguises = [position.scenario.stage.disguise(position.table, card) for card in cards]
    ways = matchings(names, range(len(cards)), lambda name, i: name.fits(cards[i], disguises[i]))
    return next(ways, None) is not None


def _differs(place: str, expected: object, found: object) -> str:
    return f"{place}: expected {expected}, found {found}"
