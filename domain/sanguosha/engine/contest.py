"""A contest (拼点): two sealed hand cards, of which the higher rank wins."""

from typing import Self

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Answer, is_forced
from domain.sanguosha.engine.asking import prompt
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Grounds
from domain.sanguosha.engine.movement import clear_away, move, transfers
from domain.sanguosha.engine.offers import Offer
from domain.sanguosha.state.events import Contested
from domain.sanguosha.state.places import PROCESSING


class Contest:
    """Entered with `async with`. Its cards lie in the processing area until the block ends."""

    def __init__(self, game: Engine, seat: Seat, rival: Seat) -> None:
        self._game = game
        self._seats = seat, rival
        self.cards: tuple[Card, ...] = ()
        """The starter's first. Empty if either had no hand card, and there was no contest."""
        self.winner: Seat | None = None

    async def __aenter__(self) -> Self:
        game, seats = self._game, self._seats
        if all(game[seat].hand for seat in seats):
            self.cards = await self._sealed_picks()
            picks = list(zip(seats, self.cards, strict=True))
            about = game.work.id
            moves = [
                x
                for by, card in picks
                for x in transfers(game, [card], PROCESSING, "contest", by, about)
            ]
            await move(game, moves)
            first, second = (card.rank or 0 for card in self.cards)
            self.winner = None if first == second else seats[first < second]
            game.emit(Contested(seats, self.cards, self.winner))
        return self

    async def __aexit__(self, fault: type[BaseException] | None, *_: object) -> None:
        if fault is None:
            await clear_away(self._game, self.cards)

    async def _sealed_picks(self) -> tuple[Card, ...]:
        game, (starter, rival) = self._game, self._seats
        offers = {seat: Offer(game[seat].hand) for seat in self._seats}
        asked = {
            seat: prompt(
                seat,
                "pick",
                [offer.option(game.table.labels, "contest")],
                "say.contest",
                Grounds(game.work.id, starter, rival),
                follows=seat == starter,
            )
            for seat, offer in offers.items()
        }
        answers: dict[Seat, Answer] = {}
        for seat, each in asked.items():
            if is_forced(each.options):
                answers[seat] = await game.ask_unless_forced(each)
        answers |= await game.ask_all([x for x in asked.values() if x.seat not in answers])
        return tuple(offers[x].picked(asked[x].options[0], answers[x]).cards[0] for x in offers)
