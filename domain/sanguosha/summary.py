"""What history and statistics keep of a match."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import SeatResult, Setup, Summary
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.state import events as ev


def summarize(mode: Mode[Engine], setup: Setup, events: Iterable[Event]) -> Summary:
    """Follows HP itself, which is much faster than folding the whole table."""
    seats = range(1, setup.seats + 1)
    roles: tuple[str | None, ...] = (None,) * setup.seats
    generals: dict[Seat, tuple[str, ...]] = dict.fromkeys(seats, ())
    stake = 0
    hp = dict.fromkeys(seats, 0)
    dead: set[Seat] = set()
    hurts: Counter[tuple[Seat | None, Seat]] = Counter()
    healing: Counter[Seat | None] = Counter()
    kills: Counter[Seat | None] = Counter()
    hp_by_round: list[tuple[int, ...]] = []

    def standing() -> tuple[int, ...]:
        return tuple([0 if seat in dead else max(0, hp[seat]) for seat in seats])

    events = list(events)
    for event in compress(events, map(_COUNTED.__contains__, map(type, events))):
        match event:
            case ev.Damaged():
                hp[event.seat] -= event.amount
                hurts[event.source, event.seat] += event.amount
            case ev.Recovered():
                hp[event.seat] += event.amount
                healing[event.source] += event.amount
            case ev.RoundBegan():
                hp_by_round.append(standing())
            case ev.HpLost():
                hp[event.seat] -= event.amount
            case ev.HpSet():
                hp[event.seat] = event.hp
            case ev.Died():
                dead.add(event.seat)
                kills[event.killer] += 1
            case ev.GeneralChosen():
                generals[event.seat] += (event.general,) if event.general else ()
                hp[event.seat] = event.hp
                dead.discard(event.seat)
            case ev.StakeSet():
                stake = event.stake
            case ev.RolesDealt():
                roles = event.roles
    results = tuple(
        SeatResult(
            seat,
            role,
            next(iter(generals[seat]), None),
            side=mode.side(seat, role),
            alive=seat not in dead,
            damage_dealt=sum(hurts[seat, victim] for victim in seats),
            damage_taken=sum(hurts[source, seat] for source in (None, *seats)),
            healing=healing[seat],
            kills=kills[seat],
            characters=generals[seat],
            stake=stake * mode.stakes(role),
        )
        for seat, role in zip(seats, roles, strict=True)
    )
    pairs = sorted((by, on, total) for (by, on), total in hurts.items() if by is not None)
    return Summary(results, len(hp_by_round), tuple(pairs), (*hp_by_round, standing()))


_COUNTED = frozenset(
    {
        ev.Damaged,
        ev.Recovered,
        ev.RoundBegan,
        ev.HpLost,
        ev.HpSet,
        ev.Died,
        ev.GeneralChosen,
        ev.RolesDealt,
        ev.StakeSet,
    }
)
