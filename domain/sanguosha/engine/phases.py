"""The six phases, each of four moments: before, start, body and end."""

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Prompt
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import CARDS_DRAWN, Engine, Work
from domain.sanguosha.engine.entering import fill_seats_within_turn
from domain.sanguosha.engine.happenings import Damage, Grounds, Moment
from domain.sanguosha.engine.idle_point import take_one_action
from domain.sanguosha.engine.marks import expire
from domain.sanguosha.engine.moments import pass_moment
from domain.sanguosha.engine.movement import clear_away, discard, draw, put
from domain.sanguosha.engine.offers import Offer
from domain.sanguosha.engine.skips import note_barred, note_leap
from domain.sanguosha.engine.timings import Timing
from domain.sanguosha.engine.using import is_nullified
from domain.sanguosha.state.events import (
    DelayedResolving,
    Phase,
    PhaseAdded,
    PhaseBegan,
    PhaseEnded,
    PhaseSkipped,
)
from domain.sanguosha.state.places import PROCESSING


async def run_phase(game: Engine, phase: Phase) -> None:
    """A play phase is left at its first idle point, for `continue_play`."""
    seat = game.table.turn.current
    before, start, body, end = at.OF_PHASE[phase]
    game.draws = CARDS_DRAWN - 1 if game.mode.opens_short and _opens_the_game(game) else CARDS_DRAWN
    if before in game.watched:
        await pass_moment(game, before)
        if game.table.turn.agenda[0] != phase or not game[seat].alive:
            return
    game.emit(PhaseBegan(seat, phase))
    if start in game.watched:
        await pass_moment(game, start)
    if body in game.watched and game[seat].alive and (phase != "draw" or game.draws > 0):
        await pass_moment(game, body)
    if phase == "play" or not (player := game.table.players[seat - 1]).alive:
        return
    if phase == "judge" and player.judging:
        await _resolve_delayed_tricks(game, seat)
    elif phase == "draw":
        await draw(game, seat, game.draws)
    elif phase == "discard" and (excess := len(player.hand) - game.hand_limit(seat)) > 0:
        await _discard_down(game, seat, excess)
    if end in game.watched:
        await _end(game, end)
    elif game.table.marks:
        expire(game, "phase")


def _opens_the_game(game: Engine) -> bool:
    """A turn that starts over stands in for the one that was cut off."""
    turn = game.table.turn
    return turn.round == 1 and turn.regular and turn.current == game.mode.turn_order(game)[0]


async def continue_play(game: Engine) -> None:
    seat = game.table.turn.current
    game.reached = at.BODY["play"]
    if not await take_one_action(game, seat):
        if at.END["play"] in game.watched or game.table.marks:
            await _end(game, at.END["play"])
        game.emit(PhaseEnded(seat, "play"))


async def _end(game: Engine, moment: Timing[Moment]) -> None:
    if moment in game.watched and game[game.current].alive:
        await pass_moment(game, moment)
    elif game.trace is not None:
        # While the phase's marks still say who was waiting for its end.
        note_leap(game)
    expire(game, "phase")


async def _resolve_delayed_tricks(game: Engine, seat: Seat) -> None:
    judged: list[Card] = []
    while waiting := [card for card in game[seat].judging if card not in judged]:
        card, player = waiting[-1], game[seat]
        name = player.judging_as[player.judging.index(card)]
        judged.append(card)
        game.emit(DelayedResolving(seat, name))
        rule = game.book.cards[name]
        threat = Damage(None, seat, rule.threat, rule.nature, name)
        cause = Grounds(name, on=seat, occasion=game.table.occasions, threat=threat)
        await put(game, [card], PROCESSING, by=seat)
        nullified = await is_nullified(game, cause)
        if rule.judged is not None and game[seat].alive:
            await game.perform(Work(name), rule.judged, seat, card, nullified)
        await clear_away(game, [card])
        await fill_seats_within_turn(game)


async def _discard_down(game: Engine, seat: Seat, excess: int) -> None:
    offer = Offer(game.table.players[seat - 1].hand, count=(excess, excess))
    option = offer.option(game.table.labels, "discard")
    asked = Prompt(seat, "discard", (option,), "say.hand_limit", amount=excess)
    await discard(game, seat, offer.picked(option, await game.ask_unless_forced(asked)).cards)


def skip_phase(game: Engine, phase: Phase) -> None:
    """The current player skips the next such phase of this turn, if one is left."""
    if phase in game.table.turn.agenda:
        game.emit(PhaseSkipped(game.current, phase))
        note_barred(game, at.OF_PHASE[phase])
        if game.passing is not None and game.passing[0] is at.BEFORE[phase]:
            game.passing[1].over = True


def draw_more(game: Engine, count: int) -> None:
    """In the draw phase under way; fewer if negative."""
    game.draws += count
    if game.draws <= 0 < game.draws - count:
        note_barred(game, [at.BODY["draw"]])


def give_up_draw(game: Engine) -> None:
    """The draw phase under way has no body."""
    draw_more(game, -game.draws)


def add_phase(game: Engine, phase: Phase) -> None:
    """It is scheduled, not called: no script may be open above a checkpoint."""
    game.emit(PhaseAdded(game.current, phase))
