"""Death. What it brings, and who has won, are the mode's to say."""

from domain.kernel.cards import Seat
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.engine.marks import clear_marks_of_the_dead
from domain.sanguosha.engine.movement import put
from domain.sanguosha.engine.timings import DIED
from domain.sanguosha.engine.triggers import chances_of, take_chances
from domain.sanguosha.state.events import Died
from domain.sanguosha.state.places import ASIDE_ZONES, DISCARD


async def die(game: Engine, seat: Seat, killer: Seat | None = None) -> None:
    """At once, with no dying."""
    if not game[seat].alive:
        return
    own = [(seat, each) for each in game.in_force.powers[seat].triggers_at(DIED)]
    game.emit(Died(seat, game[seat].role, killer))
    check_victory(game)
    death = Death(seat, killer)
    game.departing.append(seat)
    chances = chances_of(game, game.in_force.listeners.get(DIED, ()), death)
    await take_chances(game, chances + chances_of(game, own, death, just_lost=True), death)
    game.departing.remove(seat)
    await bury(game, seat)
    if game[seat].reserves:
        game.vacated.append(seat)
    if game.mode.after_death is not None:
        await game.mode.after_death(game, death)


async def bury(game: Engine, seat: Seat) -> None:
    clear_marks_of_the_dead(game, seat)
    aside = [
        card
        for place, cards in game.table.piles.items()
        if place.seat == seat and place.zone in ASIDE_ZONES
        for card in cards
    ]
    await put(game, [*game[seat].cards, *game[seat].judging, *aside], DISCARD, "death", seat)


def check_victory(game: Engine) -> None:
    if (winners := game.mode.winners(game)) is not None:
        game.finish(winners)
