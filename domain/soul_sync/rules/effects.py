"""What each effect of a card does."""

from domain.kernel.cards import Seat
from domain.soul_sync.designs import ANSWERS, ON_OTHER, Design, Effect
from domain.soul_sync.events import TurnAltered
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening


async def resolve(
    game: Verbs, design: Design, me: Seat, other: Seat | None, answered: Happening
) -> None:
    """Runs the card's effects in order. `other` is its target, or whoever set the trap off."""
    for effect in design.effects:
        if not game.alive(me):
            return
        if effect.do in ANSWERS:
            _answer(effect, answered)
        elif effect.do not in ON_OTHER:
            await _on_self(game, design, effect, me)
        elif other is not None and game.alive(other):
            await _on_other(game, design, effect, me, other)


def _answer(effect: Effect, what: Happening) -> None:
    match effect.do:
        case "negate":
            what.negated = True
        case "reflect":
            what.reflected = True
        case "reduce":
            what.reduction += effect.amount
        case "cap":
            what.cap = min(effect.amount, what.cap or effect.amount)


async def _on_self(game: Verbs, design: Design, effect: Effect, me: Seat) -> None:
    match effect.do:
        case "draw":
            game.draw(me, effect.amount)
        case "heal":
            await game.heal((me,), effect.amount, source=me, answerable=design.kind != "trap")
        case "gain_ap":
            game.change_ap(me, effect.amount, "gained")
        case "extra_attack":
            game.emit(TurnAltered(me, extra_attacks=effect.amount))
        case "boost":
            game.emit(TurnAltered(me, boost=effect.amount))


async def _on_other(game: Verbs, design: Design, effect: Effect, me: Seat, other: Seat) -> None:
    match effect.do:
        case "damage":
            await game.damage(other, effect.amount, source=me)
        case "drain_ap":
            game.drain(other, effect.amount)
        case "discard":
            await game.must_discard(other, effect.amount, "ask.discard.card", design.id, source=me)
        case "destroy_equipment":
            await game.destroy_equipment(other, effect.amount, design.id, source=me)
        case "destroy_trap":
            doomed = game.shuffled(game.table.player(other).traps)[: effect.amount]
            game.move(doomed, "traps", "graveyard", "destroy", owner=other)
