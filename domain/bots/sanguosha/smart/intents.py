"""What another player will do with a trick, once it takes effect."""

from collections.abc import Mapping
from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.roles import Odds
from domain.bots.sanguosha.smart.tricks import forced_slash, removals
from domain.bots.sanguosha.smart.worth import equipped_worth
from domain.kernel.cards import Seat

_TO_RELIEVE: Final = 4.0
"""How much likelier a friend is than a foe to strip a player who would be glad to lose a card."""
_TO_ROB: Final = 0.1
"""The same, for a player who would not."""


def goodwill(o: Outlook, one: Seat, other: Seat) -> float:
    """The chance that one player wishes another well."""
    if one == o.me.seat:
        return float(o.regard(other) > 0)
    if one == other or o.lore.open_sides:
        return float(one == other or o[one].role == o[other].role)
    roles = o.memory.roles

    def sides(odds: Mapping[Seat, Odds], seat: Seat) -> Odds:
        return (1.0, 0.0, 0.0) if seat == roles.lord else odds[seat]

    loyal, rebel, renegade = sides(roles.own(), one)
    # They go by what the table has seen, and by their own role, which tells them a little more.
    seen, known = sides(roles.public(), other), sides(roles.own(), other)
    guards = other == roles.lord and len(o.others) > 1
    alike = loyal * (seen[0] + known[0]) + rebel * (seen[1] + known[1])
    return alike / 2 + renegade * (0.8 if guards else 0.2)


def stripping(o: Outlook, user: Seat, seat: Seat) -> float:
    """My gain from the card that `user` will pick: a burden if a friend, and else the dearest."""
    gains = [gain for gain, _ in removals(o, seat)] or [0.0]
    if user == o.me.seat:
        return max(gains)
    sign = 1 if o.regard(seat) > 0 else -1
    kindest, *_, cruellest = sorted(gains * 2, key=lambda gain: -sign * gain)
    prior = goodwill(o, user, seat)
    weight = prior * (_TO_RELIEVE if sign * kindest > 0 else _TO_ROB)
    kind = weight / (weight + 1 - prior)
    return kind * kindest + (1 - kind) * cruellest


def borrowing(o: Outlook, user: Seat, holder: Seat, victim: Seat) -> float:
    """My gain from 借刀杀人, whose target strikes or yields as suits them."""
    weapon = o.worn_in("weapon", holder)
    if weapon is None:
        return 0.0
    worth = equipped_worth(o.lore, o[holder], weapon.name)
    yielded = o.regard(user) - o.regard(holder) * worth
    struck = forced_slash(o, victim) - 0.6 * o.regard(holder)
    chosen = (max if o.regard(holder) > 0 else min)(yielded, struck)
    armed = o.chance(holder, "slash")
    return armed * chosen + (1 - armed) * yielded


def duelling(o: Outlook, user: Seat, rival: Seat) -> float:
    """My gain from a 决斗, which its user may lose."""
    upset = o.chance(rival, "slash") * (1 - 0.7 * o.chance(user, "slash"))
    if rival == o.me.seat and o.holding("slash") > 1:
        upset = 1 - 0.7 * o.chance(user, "slash", 2)
    won, lost = o.harm(rival, mine=user == o.me.seat), o.harm(user, mine=rival == o.me.seat)
    # Whoever challenges has reason to expect a win.
    return (1 - 0.8 * upset) * won + 0.5 * upset * lost
