"""A seat's next general takes the place of a dead one.

The seat stays dead until the card or skill in progress has ended, so that nothing which was aimed
at the dead general, or which they had begun, can reach the next.
"""

from domain.kernel.cards import Seat
from domain.sanguosha.engine.dealing import HAND_SIZE, pick_kingdoms, seat_general
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Moment
from domain.sanguosha.engine.marks import forget_the_dead
from domain.sanguosha.engine.movement import draw
from domain.sanguosha.engine.timings import ENTRY, GAME_START
from domain.sanguosha.engine.triggers import chances_of, take_chances


def seat_next_general(game: Engine, seat: Seat) -> None:
    seat_general(game, seat, game.book.as_recorded(game.table.packs, game[seat].reserves)[0])


async def fill_seats_within_turn(game: Engine) -> None:
    """Unless the current player is among the dead: their turn has to be cut short first."""
    while game.vacated and game.current not in game.vacated:
        await fill_seats(game)


async def fill_seats(game: Engine) -> None:
    """An entry skill may empty another, which waits for the next call."""
    seats, game.vacated = game.vacated, []
    for seat in seats:
        forget_the_dead(game, seat)
        seat_next_general(game, seat)
    await pick_kingdoms(game, seats)
    for seat in seats:
        await draw(game, seat, HAND_SIZE)
    # Before game start, that moment is still to come for everyone.
    timings = (ENTRY, GAME_START) if game.table.started else (ENTRY,)
    for seat in sorted(seats, key=game.place_in_order):
        own = [x for timing in timings for x in game.listeners.get(timing, ()) if x[0] == seat]
        now = Moment(seat)
        await take_chances(game, chances_of(game, own, now), now, timings)
