"""A finished match in numbers."""

from collections import Counter
from collections.abc import Iterable

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import SeatResult, Setup, Summary
from domain.soul_sync import events as ev


def summarize(setup: Setup, events: Iterable[Event]) -> Summary:
    characters: list[str | None] = [None] * setup.seats
    hp = [0] * setup.seats
    hp_by_round: list[tuple[int, ...]] = []
    hurts: Counter[tuple[Seat, Seat]] = Counter()
    healing: Counter[Seat] = Counter()
    killers: dict[Seat, Seat | None] = {}
    rounds = 0
    for event in events:
        if isinstance(event, ev.Damaged | ev.Healed | ev.Synced | ev.Reverted | ev.Arranged):
            hp[event.seat - 1] = max(0, event.hp)
        if type(event) is ev.Damaged:
            hurts[event.source, event.seat] += event.amount
        elif type(event) is ev.Healed:
            healing[event.source] += event.amount
        elif type(event) is ev.Lost:
            killers[event.seat] = event.source
        elif type(event) is ev.TurnBegan and event.round > rounds:
            rounds = event.round
            hp_by_round.append(tuple(hp))
        elif type(event) is ev.Revealed:
            characters = [stats.form for stats in event.characters]
            hp = [stats.max_hp for stats in event.characters]
    seats = tuple(
        SeatResult(
            seat,
            role=None,
            character=character,
            side=str(seat),
            alive=seat not in killers,
            damage_dealt=sum(total for (source, _), total in hurts.items() if source == seat),
            damage_taken=sum(total for (_, victim), total in hurts.items() if victim == seat),
            healing=healing[seat],
            kills=list(killers.values()).count(seat),
        )
        for seat, character in enumerate(characters, 1)
    )
    pairs = tuple((source, victim, total) for (source, victim), total in sorted(hurts.items()))
    return Summary(seats, rounds, pairs, (*hp_by_round, tuple(hp)))
