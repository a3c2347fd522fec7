"""Death, its rewards and penalties, and victory."""

from domain.identity.engine.happenings import Tick
from domain.identity.engine.marks import clear_marks_of_the_dead
from domain.identity.engine.movement import discard, draw, put
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import DIED
from domain.identity.engine.triggers import fire
from domain.identity.events import Died
from domain.identity.places import ASIDE_ZONES, DISCARD
from domain.kernel.cards import Seat

REBEL_BOUNTY = 3


async def die(game: Referee, seat: Seat, killer: Seat | None) -> None:
    role = game[seat].role
    game.emit(Died(seat, role, killer))
    check_victory(game)
    await fire(game, DIED, Tick(seat))
    await bury(game, seat)
    if killer is not None and game[killer].alive:
        if role == "rebel":
            await draw(game, killer, REBEL_BOUNTY)
        elif role == "loyalist" and game[killer].role == "lord":
            await discard(game, killer, game[killer].cards)


async def bury(game: Referee, seat: Seat) -> None:
    clear_marks_of_the_dead(game, seat)
    aside = [
        card
        for place, cards in game.table.piles.items()
        if place.seat == seat and place.zone in ASIDE_ZONES
        for card in cards
    ]
    await put(game, [*game[seat].cards, *game[seat].judging, *aside], DISCARD, "death", seat)


def check_victory(game: Referee) -> None:
    players = game.table.players
    living = [player for player in players if player.alive]
    if any(player.role == "lord" and not player.alive for player in players):
        if [player.role for player in living] == ["renegade"]:
            game.finish([living[0].seat])
        game.finish([player.seat for player in players if player.role == "rebel"])
    if not any(player.role in ("rebel", "renegade") for player in living):
        game.finish([player.seat for player in players if player.role in ("lord", "loyalist")])
