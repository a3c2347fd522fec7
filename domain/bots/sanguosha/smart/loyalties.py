"""How much each seat's welfare and life matter to this one, given what it believes."""

from typing import Final, NamedTuple

from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.sanguosha.smart.roles import Odds
from domain.bots.sanguosha.smart.weights import Weights
from domain.kernel.cards import Seat
from domain.sanguosha.state.view import SeatView

THE_GAME: Final = 40.0
"""What winning or losing is worth, in cards."""
_PATIENCE: Final = 12
"""Turns without damage after which doubt is no longer a reason to hold back."""


class Loyalties(NamedTuple):
    regard: dict[Seat, float]
    """My gain from each point of a seat's welfare: about 1 for a friend, -1 for an enemy."""
    death: dict[Seat, float]
    """My gain from the seat's death."""


def loyalties(memory: Memory, me: SeatView, others: list[SeatView], w: Weights) -> Loyalties:
    roles = memory.roles
    odds = roles.own()
    _, rebels, renegades = roles.living()
    lead = memory.rebels_lead(odds)
    for_lord, by_role = _stances(me, len(others), rebels, lead, memory.hp[roles.lord], w)
    suspicion = w.suspicion + 0.05 * max(0, memory.quiet_turns - _PATIENCE)

    regard = {me.seat: w.lord if me.role == "lord" else w.own_life}
    death = {me.seat: -THE_GAME if me.role in ("lord", "renegade") else -1.5 * w.death}
    for other in others:
        seat = other.seat
        if other.role == "lord":
            regard[seat] = for_lord
            wins = me.role == "rebel" or (me.role == "renegade" and len(others) == 1)
            death[seat] = THE_GAME if wins else -THE_GAME
            continue
        loyal, rebel, renegade = odds[seat]
        feeling = loyal * by_role[0] + rebel * by_role[1] + renegade * by_role[2]
        regard[seat] = feeling - suspicion * 4 * rebel * (1 - rebel)
        if me.role == "lord" and rebels:
            regard[seat] += w.restraint * 4 * loyal * rebel
        if not rebels:
            regard[seat] -= (suspicion - w.suspicion) * renegade
        death[seat] = -regard[seat] * w.death
        if me.role in ("lord", "loyalist") and rebels + renegades == 1 and loyal < 0.25:
            death[seat] += THE_GAME * (1 - loyal)
    return Loyalties(regard, death)


def _stances(
    me: SeatView, others: int, rebels: int, lead: float, lord_hp: int, w: Weights
) -> tuple[float, Odds]:
    """The regard for the lord, and for a loyalist, a rebel and a renegade."""
    if me.role == "rebel":
        return -w.regicide, (-1.0, w.ally, -w.renegade_to_rebels)
    if me.role != "renegade":
        renegade = -w.renegade_to_lord * (1 - 2 * max(0.0, lead)) if rebels else -1.0
        return w.lord, (w.ally, -1.0, renegade)
    if others == 1:
        return -w.regicide, (-1.0, -1.0, -1.0)
    if not rebels:
        return (0.8 if lord_hp <= 2 else 0.05), (-1.0, -1.0, -1.0)
    # The renegade leans against whichever side leads, and needs the lord alive until the duel.
    lean = max(-0.7, min(0.8, 1.5 * lead + 0.3))
    return (1.0 if lord_hp <= 2 else max(0.15, lean)), (lean - 0.2, -lean - 0.2, -0.3)
