"""The set-up where sides are open: bids, picks, the draft and the line-up."""

from collections.abc import Iterable
from math import tanh
from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.skills.common import Judge
from domain.bots.sanguosha.smart.strength import expected_best, pool_of, strength
from domain.kernel.prompts import Option

_VARIETY: Final = 0.25
"""A slightly weaker general is picked now and then, so that tables differ."""
_LANDLORDS_EXTRA: Final = 2
_RISK: Final = 0.07
"""Times the square of the stake: how far ahead a bidder wants to be before it plays for more."""
_DRAFTED: Final = 5
_LINED_UP: Final = 3


def _general(o: Outlook, option: Option) -> Plan | None:
    if any(seat.picked == option.mode for seat in o.view.seats):
        # In a free pick, a lot would decide between partners who clash.
        return None
    game = o.memory.setup.game
    part = game if game != "landlord" else o.me.role or "peasant"
    return Plan(strength(option.mode, part) + _VARIETY * o.rng.random(), "general")


def _bid(o: Outlook, option: Option) -> Plan:
    """The score that it expects as the landlord, against that of a peasant at the present stake.

    It takes the sides to be even when their generals are the usual ones. Among equal players the
    peasants are well ahead, and a bot that allowed for that would hardly ever bid.
    """
    pool = pool_of(o.memory.setup, less=o.me.offered)
    offered = o.me.offered or pool
    rulers, peasants = ([strength(x, part) for x in pool] for part in ("landlord", "peasant"))
    as_ruler, as_peasant = (max(strength(x, p) for x in offered) for p in ("landlord", "peasant"))
    usual_ruler = expected_best(rulers, len(offered) + _LANDLORDS_EXTRA)
    ruling = _lead(expected_best(rulers, _LANDLORDS_EXTRA, as_ruler) - usual_ruler)
    serving = _lead(as_peasant - expected_best(peasants, len(offered)))
    stake, standing = int(option.mode or 1), max(1, *(seat.bid or 0 for seat in o.view.seats))
    return Plan(2 * stake * ruling - _RISK * (stake**2 - 1) - standing * serving, "bid")


def _lead(log_odds: float) -> float:
    """The chance of winning less that of losing."""
    return tanh(log_odds / 2)


def _draft(o: Outlook, option: Option) -> Plan:
    """A general counts for what it adds to my best three, and for what it denies to theirs."""
    seen = {*o.view.laid_out, *(each for seat in o.view.seats for each in seat.drafted)}
    floors = [_third_best(seat.drafted) for seat in o.view.seats]
    blind = option.do != "general"
    chances = pool_of(o.memory.setup, less=seen) if blind else [option.mode or ""]
    worth = sum(max(floor, strength(x, "one_on_one")) for x in chances for floor in floors)
    # Between two that would make neither line-up, the stronger is still the safer.
    worth += 0.1 * sum(strength(x, "one_on_one") for x in chances)
    return Plan(worth / max(1, len(chances)), "draft.blind" if blind else "draft")


def _third_best(drafted: Iterable[str | None]) -> float:
    """Those that are hidden or still to come count as average."""
    known = [strength(general, "one_on_one") for general in drafted]
    return sorted(known + [0.0] * (_DRAFTED - 1 - len(known)), reverse=True)[_LINED_UP - 1]


def _line_up(o: Outlook, option: Option) -> Plan:
    """The strongest first, since a general who wins plays on with all that they have gathered."""
    places = enumerate(option.characters)
    return Plan(sum(strength(x, "one_on_one") * 0.9**place for place, x in places), "line_up")


JUDGES: Final[dict[str, Judge]] = {
    "general": _general,
    "bid": _bid,
    "draft": _draft,
    "line_up": _line_up,
}
