"""The chain of turns: S1-S9, E1-E8, rounds, extra turns and interruptions."""

from typing import Final

from domain.kernel.cards import Seat
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.entering import fill_seats
from domain.sanguosha.engine.health import turn_over
from domain.sanguosha.engine.marks import ENDING_AT_E7, ENDING_AT_S6, expire
from domain.sanguosha.engine.moments import pass_moment
from domain.sanguosha.engine.rounds import is_round_over, next_granted, next_in_round
from domain.sanguosha.engine.skips import note_arrival
from domain.sanguosha.state.events import (
    RoundBegan,
    Step,
    TurnBegan,
    TurnCut,
    TurnEntered,
    TurnGranted,
    TurnLeft,
)

LAST_ROUND: Final = 100
"""The game is a draw when this round would begin."""
MOST_TURNS: Final = 2000
"""Or after so many turns, which only players who hand each other extra turns can reach."""
AGENDA: Final[tuple[Step, ...]] = (*at.PHASES, "end")


async def begin_turn(game: Engine) -> None:
    if game.table.turn.count >= MOST_TURNS:
        game.finish(())
    began = _next_turn(game)
    seat = began.seat
    game.emit(began)
    if began.opens_round:
        if at.S1_BEFORE_COUNT in game.watched and at.S1_BEFORE_COUNT in game.profile.placed_at:
            await pass_moment(game, at.S1_BEFORE_COUNT)
        _count_round(game)
    for moment in (at.S1, at.S2, at.S3, at.S4):
        if moment in game.watched:
            await pass_moment(game, moment)
    if seat not in game.in_force.powers:
        game.emit(TurnCut(("end",)))
        return
    if at.S5 in game.watched:
        await pass_moment(game, at.S5)
    if game.table.players[seat - 1].face_down:
        await turn_over(game, seat)
        await _after_the_turn(game)
        return
    game.emit(TurnEntered(seat, AGENDA))
    if game.trace is not None:
        note_arrival(game, at.S6)
    if game.table.marks:
        expire(game, *ENDING_AT_S6)
    for moment in (at.S6, at.S7, at.S8, at.S9):
        if moment in game.watched and game[seat].alive:
            await pass_moment(game, moment)


def _next_turn(game: Engine) -> TurnBegan:
    if game.table.turn.granted and (granted := next_granted(game)) is not None:
        return TurnBegan(granted.seat, granted.regular, granted=True, skill=granted.skill)
    seat = next_in_round(game)
    if seat is not None:
        return TurnBegan(seat, opens_round=not game.table.turn.last_regular)
    return TurnBegan(next(filter(game.is_alive, game.mode.turn_order(game))), opens_round=True)


def _count_round(game: Engine) -> None:
    number = game.table.turn.round + 1
    if number >= LAST_ROUND:
        game.finish(())
    game.emit(RoundBegan(number))
    if game.trace is not None:
        note_arrival(game, at.S1)
    expire(game, "round")


async def end_turn(game: Engine) -> None:
    for moment in (at.E1, at.E2, at.E3, at.E4, at.E5, at.E6):
        if moment in game.watched:
            await pass_moment(game, moment)
    while game.vacated:
        await fill_seats(game)
    if game.trace is not None:
        note_arrival(game, at.E7)
    close_turn(game)
    if at.E7 in game.watched:
        await pass_moment(game, at.E7)
    if game.vacated or at.E8 in game.watched:
        await _after_the_turn(game)


def close_turn(game: Engine) -> None:
    """E7's boundary."""
    game.emit(TurnLeft(game.table.turn.current))
    if game.table.marks:
        expire(game, *ENDING_AT_E7)


async def _after_the_turn(game: Engine) -> None:
    while game.vacated:
        await fill_seats(game)
    if at.E8 in game.watched and at.E8 in game.profile.placed_at and is_round_over(game):
        await pass_moment(game, at.E8)


def grant_turn(game: Engine, seat: Seat) -> None:
    """An extra turn after the present one. The latest granted comes first."""
    game.emit(TurnGranted(seat, game.work.id))


def interrupt_turn(game: Engine, seat: Seat) -> None:
    """After the present moment `seat` takes a turn, and the current player then starts afresh."""
    turn = game.table.turn
    game.emit(TurnGranted(turn.current, turn.skill, turn.regular, restart=True))
    grant_turn(game, seat)
    game.emit(TurnCut(("close",)))
