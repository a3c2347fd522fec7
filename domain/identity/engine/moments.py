"""Passing one moment of the timeline, with whatever the table's profile hangs on it."""

from domain.identity.engine import timings as at
from domain.identity.engine.happenings import Tick
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import Timing
from domain.identity.engine.triggers import chances_of, take_chances
from domain.identity.events import GameStarted, TurnGranted
from domain.kernel.texts import Phrase


async def pass_moment(game: Referee, moment: Timing[Tick], tick: Tick | None = None) -> None:
    """Callers skip a moment that is not in `game.watched`."""
    if game.trace is not None:
        game.note(Phrase(f"moment.{moment.id}", on=game.current))
    listening = game.roster.listeners
    listeners = listening.get(moment, [])
    for movable in game.profile.hung_on.get(moment, ()):
        if _is_due(game, movable, moment):
            if game.trace is not None:
                game.note(Phrase(f"moment.{movable.id}", on=game.current))
            if movable is at.GAME_START:
                game.emit(GameStarted())
            listeners = listeners + listening.get(movable, [])
    if listeners:
        tick = tick or Tick(game.table.turn.current)
        if chances := chances_of(game, listeners, tick):
            await take_chances(game, chances, tick)


def _is_due(game: Referee, movable: Timing[Tick], moment: Timing[Tick]) -> bool:
    turn = game.table.turn
    if movable is at.GAME_START:
        return not game.table.started
    if movable is at.ROUND_START:
        return turn.opens_round
    if movable is not at.ROUND_END:
        return True
    if moment is at.S1_BEFORE_COUNT:
        return turn.opens_round and turn.round > 0
    if moment is at.E7:
        return turn.regular and _all_have_had_a_turn(game)
    return is_round_over(game)


def _all_have_had_a_turn(game: Referee) -> bool:
    return game.roster.living[-1] <= game.table.turn.last_regular


def is_round_over(game: Referee) -> bool:
    """Whether the next turn opens a round."""
    return _all_have_had_a_turn(game) and next_granted(game) is None


def next_granted(game: Referee) -> TurnGranted | None:
    return next((x for x in reversed(game.table.turn.granted) if game[x.seat].alive), None)
