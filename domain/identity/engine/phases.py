"""The six phases, each of four moments: before, start, body and end."""

from domain.identity.engine import timings as at
from domain.identity.engine.asking import choose_cards
from domain.identity.engine.book import CARDS
from domain.identity.engine.happenings import Context, Damage, Tick
from domain.identity.engine.idle_point import take_one_action
from domain.identity.engine.marks import expire
from domain.identity.engine.moments import pass_moment
from domain.identity.engine.movement import clear_away, discard, draw, put
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import Timing
from domain.identity.engine.using import is_nullified
from domain.identity.events import (
    DelayedResolving,
    Phase,
    PhaseAdded,
    PhaseBegan,
    PhaseEnded,
    PhaseSkipped,
)
from domain.identity.places import PROCESSING
from domain.kernel.cards import Card, Seat

CARDS_DRAWN = 2
_MOMENTS = {
    each: (at.BEFORE[each], at.START[each], at.BODY[each], at.END[each]) for each in at.PHASES
}


async def run_phase(game: Referee, phase: Phase) -> None:
    """A play phase is left at its first idle point, for `continue_play`."""
    seat = game.table.turn.current
    before, start, body, end = _MOMENTS[phase]
    tick = Tick(seat, CARDS_DRAWN if phase == "draw" else 0)
    if before in game.watched:
        await pass_moment(game, before, tick)
        if game.table.turn.agenda[0] != phase or not game[seat].alive:
            return
    game.emit(PhaseBegan(seat, phase))
    if start in game.watched:
        await pass_moment(game, start, tick)
    if body in game.watched and game[seat].alive and (phase != "draw" or tick.draws):
        await pass_moment(game, body, tick)
    player = game.table.players[seat - 1]
    if phase == "play" or not player.alive:
        return
    if phase == "judge" and player.judging:
        await _resolve_delayed_tricks(game, seat)
    elif phase == "draw":
        await draw(game, seat, tick.draws)
    elif phase == "discard":
        await _discard_down(game, seat)
    if end in game.watched or game.table.marks:
        await _end(game, end)


async def continue_play(game: Referee) -> None:
    seat = game.table.turn.current
    if not await take_one_action(game, seat):
        await _end(game, at.END["play"])
        game.emit(PhaseEnded(seat, "play"))


async def _end(game: Referee, moment: Timing[Tick]) -> None:
    if moment in game.watched and game[game.current].alive:
        await pass_moment(game, moment)
    expire(game, "phase")


async def _resolve_delayed_tricks(game: Referee, seat: Seat) -> None:
    judged: list[Card] = []
    while waiting := [card for card in game[seat].judging if card not in judged]:
        card, player = waiting[-1], game[seat]
        name = player.judging_as[player.judging.index(card)]
        judged.append(card)
        game.emit(DelayedResolving(seat, name))
        rule = CARDS[name]
        threat = Damage(None, seat, rule.threat, rule.nature, name)
        cause = Context(name, on=seat, occasion=game.table.occasions, threat=threat)
        await put(game, [card], PROCESSING, by=seat)
        nullified = await is_nullified(game, cause)
        if rule.judged is not None and game[seat].alive:
            await rule.judged(game, seat, card, nullified)
        await clear_away(game, [card])


def hand_limit(game: Referee, seat: Seat) -> int:
    limit = max(0, game[seat].hp)
    for change in game.roster.kits[seat].hand_limits:
        limit = change(game.table, seat, limit)
    return limit


async def _discard_down(game: Referee, seat: Seat) -> None:
    hand = game[seat].hand
    excess = len(hand) - hand_limit(game, seat)
    if excess > 0:
        cause = Context(amount=excess)
        cards = await choose_cards(game, seat, "discard", hand, excess, "say.hand_limit", cause)
        await discard(game, seat, cards)


def skip_phase(game: Referee, phase: Phase) -> None:
    """The current player skips the next such phase of this turn, if one is left."""
    if phase in game.table.turn.agenda:
        game.emit(PhaseSkipped(game.current, phase))


def add_phase(game: Referee, phase: Phase) -> None:
    """It is scheduled, not called: no script may be open above a checkpoint."""
    game.emit(PhaseAdded(game.current, phase))
