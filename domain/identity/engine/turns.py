"""The chain of turns: S1-S9, E1-E8, rounds, extra turns and interruptions."""

from typing import Final

from domain.identity.engine import timings as at
from domain.identity.engine.happenings import Tick
from domain.identity.engine.health import turn_over
from domain.identity.engine.marks import expire
from domain.identity.engine.moments import is_round_over, next_granted, pass_moment
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import Timing
from domain.identity.events import (
    RoundBegan,
    Step,
    TurnBegan,
    TurnCut,
    TurnEntered,
    TurnGranted,
    TurnLeft,
)
from domain.kernel.cards import Seat

LAST_ROUND: Final = 100
"""The game is a draw when this round would begin."""
AGENDA: Final[tuple[Step, ...]] = (*at.PHASES, "end")


async def begin_turn(game: Referee) -> None:
    began = _next_turn(game)
    seat = began.seat
    game.emit(began)
    if at.S1_BEFORE_COUNT in game.profile.hung_on and began.opens_round:
        await _pass(game, at.S1_BEFORE_COUNT)
    if began.opens_round:
        _count_round(game)
    await _pass(game, at.S1, at.S2, at.S3, at.S4)
    if not game[seat].alive:
        game.emit(TurnCut(("end",)))
        return
    if at.S5 in game.watched:
        await pass_moment(game, at.S5)
    if game[seat].face_down:
        await turn_over(game, seat)
        await _after_the_turn(game)
        return
    game.emit(TurnEntered(seat, AGENDA))
    expire(game, "turn", "S6", "own_S6")
    for moment in (at.S6, at.S7, at.S8, at.S9):
        if moment in game.watched and game[seat].alive:
            await pass_moment(game, moment)


def _next_turn(game: Referee) -> TurnBegan:
    granted = next_granted(game)
    if granted is not None:
        return TurnBegan(granted.seat, granted.regular, granted=True, skill=granted.skill)
    last = game.table.turn.last_regular
    seat = game.living(first=last + 1)[0]
    return TurnBegan(seat, opens_round=seat <= last or last == 0)


def _count_round(game: Referee) -> None:
    number = game.table.turn.round + 1
    if number >= LAST_ROUND:
        game.finish(())
    game.emit(RoundBegan(number))
    expire(game, "round")


async def end_turn(game: Referee) -> None:
    await _pass(game, at.E1, at.E2, at.E3, at.E4, at.E5, at.E6)
    close_turn(game)
    if at.E7 in game.watched:
        await pass_moment(game, at.E7)
    await _after_the_turn(game)


def close_turn(game: Referee) -> None:
    """E7's boundary."""
    game.emit(TurnLeft(game.current))
    expire(game, "phase", "turn", "E7", "own_E7")


async def _after_the_turn(game: Referee) -> None:
    if at.E8 in game.profile.hung_on and is_round_over(game):
        await _pass(game, at.E8)


async def _pass(game: Referee, *moments: Timing[Tick]) -> None:
    for moment in moments:
        if moment in game.watched:
            await pass_moment(game, moment)


def grant_turn(game: Referee, seat: Seat, skill: str) -> None:
    """An extra turn after the present one. The latest granted comes first."""
    game.emit(TurnGranted(seat, skill))


def interrupt_turn(game: Referee, seat: Seat, skill: str) -> None:
    """After the present moment `seat` takes a turn, and the current player then starts afresh."""
    turn = game.table.turn
    game.emit(TurnGranted(turn.current, turn.skill, turn.regular, restart=True))
    grant_turn(game, seat, skill)
    game.emit(TurnCut(("close",)))
