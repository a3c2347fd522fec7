"""Passing one moment of the timeline, with whatever the table's profile places there."""

from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.entering import fill_seats_within_turn
from domain.sanguosha.engine.happenings import Moment
from domain.sanguosha.engine.rounds import is_due
from domain.sanguosha.engine.skips import note_arrival
from domain.sanguosha.engine.timings import Timing
from domain.sanguosha.engine.triggers import chances_of, take_chances
from domain.sanguosha.state.events import GameStarted


async def pass_moment(game: Engine, moment: Timing[Moment]) -> None:
    """Callers skip a moment that is not in `game.watched`."""
    if game.trace is not None:
        note_arrival(game, moment)
    listening = game.listeners
    listeners, timings = listening.get(moment, ()), [moment]
    for movable in game.profile.placed_at.get(moment, ()):
        if is_due(game, movable, moment):
            if movable is at.GAME_START:
                game.emit(GameStarted())
            listeners += listening.get(movable, ())
            timings.append(movable)
    if listeners:
        now = Moment(game.table.turn.current)
        if chances := chances_of(game, listeners, now):
            game.passing = moment, now
            await take_chances(game, chances, now, timings)
            if game.vacated:
                await fill_seats_within_turn(game)
