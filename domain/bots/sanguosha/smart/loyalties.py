"""How much each seat's welfare and life matter to this one, given what it believes."""

from typing import Final, NamedTuple

from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.sanguosha.smart.roles import Odds
from domain.bots.sanguosha.smart.weights import Weights, staleness
from domain.kernel.cards import Seat
from domain.sanguosha.modes.identity import REBEL_BOUNTY
from domain.sanguosha.state.view import SeatView, View

THE_GAME: Final = 40.0
"""What winning or losing is worth, in cards."""
_PATIENCE: Final = 12
"""Turns without damage after which doubt is no longer a reason to hold back."""
_BALANCING: Final = 8
"""The staleness up to which a renegade props up the weaker side."""
_SURE: Final = 0.8


class Loyalties(NamedTuple):
    regard: dict[Seat, float]
    """My gain from each point of a seat's welfare: about 1 for a friend, -1 for an enemy."""
    death: dict[Seat, float]
    """My gain from the seat's death."""


def loyalties(
    memory: Memory, view: View, me: SeatView, others: list[SeatView], w: Weights
) -> Loyalties:
    roles = memory.roles
    odds = roles.own()
    _, rebels, renegades = roles.living()
    for_lord, by_role = _stances(memory, view, me, len(others), w)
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
        doubt = 4 * rebel * (1 - rebel)
        regard[seat] = feeling - suspicion * doubt
        if me.role == "lord" and rebels:
            regard[seat] += w.restraint * 4 * loyal * rebel
        if not rebels:
            regard[seat] -= (suspicion - w.suspicion) * renegade
        death[seat] = -regard[seat] * w.death
        if not roles.has_acted(seat):
            # Their turn will tell, so cards that can be kept wait. The grace fades by round.
            regard[seat] *= max(0.0, 1 - w.patience * doubt / max(1, view.round))
        if me.role in ("lord", "loyalist") and rebels + renegades == 1 and loyal < 0.25:
            death[seat] += THE_GAME * (1 - loyal)
    if me.role == "rebel" and view.current == me.seat:
        for other in others:
            if odds[other.seat][1] > _SURE and _is_doomed(view, me, other, regard):
                # Whoever kills them draws the bounty, and it had better not be an enemy.
                death[other.seat] = REBEL_BOUNTY
    return Loyalties(regard, death)


def _is_doomed(view: View, me: SeatView, mate: SeatView, regard: dict[Seat, float]) -> bool:
    """At the last HP with no card, no 桃 of mine, and two enemies to play before their turn."""
    if mate.hp > 1 or mate.hand_count or mate.equipment:
        return False
    if any(card.name == "peach" for card in me.hand or ()):
        return False
    onward = view.seats[me.seat :] + view.seats[: me.seat]
    between = onward[: (mate.seat - me.seat - 1) % len(onward)]
    return sum(p.alive and not p.face_down and regard[p.seat] < -_SURE for p in between) >= 2


def _stances(
    memory: Memory, view: View, me: SeatView, others: int, w: Weights
) -> tuple[float, Odds]:
    """The regard for the lord, and for a loyalist, a rebel and a renegade."""
    roles = memory.roles
    lead, rebels = memory.rebels_lead(roles.own()), roles.living()[1]
    if others == 1 and me.role in ("rebel", "renegade"):
        return -w.lord, (-1.0, -1.0, -1.0)
    # Each side can count on the renegade for as long as it is behind.
    if me.role == "rebel":
        renegade = max(-1.0, min(0.5, -w.renegade_to_rebels - 1.2 * lead))
        return -w.regicide, (-1.0, w.ally, renegade)
    if me.role != "renegade":
        renegade = -w.renegade_to_lord * (1 - 2 * max(0.0, lead)) if rebels else -1.0
        return w.lord, (w.ally, -1.0, renegade)
    lord_is_weak = memory.hp[roles.lord] <= 2
    if not rebels or staleness(memory, view) > _BALANCING:
        # A balance that nothing upsets ends in a draw, so the renegade makes for the duel.
        return (0.8 if lord_is_weak else 0.15), (-1.0, -1.0, -1.0)
    # It leans against whichever side leads, and needs the lord alive until the duel. At the
    # start that is the side of the lord, so it fights the loyalist.
    lean = max(-0.7, min(0.8, 2.2 * lead - 0.08))
    return (1.0 if lord_is_weak else max(0.05, lean)), (lean - 0.1, -lean - 0.1, -0.3)
