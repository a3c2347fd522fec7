"""Judgements, with their retrials."""

from collections.abc import Callable

from domain.identity.engine.happenings import Judgement, Threat
from domain.identity.engine.movement import clear_away, gain, put, still_resolving, take_top
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import JUDGED, RETRIAL
from domain.identity.engine.triggers import fire
from domain.identity.events import CardPlayed, Judged
from domain.identity.places import PROCESSING
from domain.kernel.cards import Card, Seat, face


async def judge(
    game: Referee,
    seat: Seat,
    about: str,
    works: Callable[[Card], bool],
    *,
    keep: bool = False,
    threat: Threat = None,
) -> bool:
    """Whether the final card passes `works`. With `keep`, the seat gains a card that does."""
    (card,) = await take_top(game, 1, PROCESSING, "judge", seat, about)
    judgement = Judgement(seat, about, card, threat)
    await fire(game, RETRIAL, judgement)
    worked = works(judgement.card)
    game.emit(Judged(seat, about, judgement.card, worked))
    await fire(game, JUDGED, judgement)
    if keep and worked:
        await gain(game, seat, still_resolving(game, [judgement.card]), about)
    await clear_away(game, [judgement.card])
    return worked


async def retry(game: Referee, seat: Seat, judgement: Judgement, card: Card, skill: str) -> None:
    """Play a card in place of the judgement card."""
    old, judgement.card = judgement.card, card
    game.emit(CardPlayed(seat, face(card), (card,), skill, judgement.about))
    await put(game, [card], PROCESSING, "play", seat)
    await clear_away(game, [old])
