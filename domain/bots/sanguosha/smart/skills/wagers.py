"""The skills that start a contest."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import slash_gain
from domain.bots.sanguosha.smart.contests import FOR_SLASHES, YIELDS, contest_gain, tribute_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority
from domain.bots.sanguosha.smart.skills.common import Judge, at_best, free_gain, subject
from domain.bots.sanguosha.smart.tricks import strip_gain
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option


def _slash(o: Outlook, seat: Seat) -> float:
    return max(0.0, slash_gain(o, seat, "slash", black=False) - 0.4)


def _usual_slash(o: Outlook) -> float:
    """What a loser forgoes."""
    if not any(option.do in o.lore.slashes for option in o.prompt.options):
        return 0.0
    return max((_slash(o, p.seat) for p in o.others if p.in_range), default=0.0)


def _tianyi(o: Outlook, option: Option) -> Plan | None:
    usual = _usual_slash(o)
    two_best = sorted(_slash(o, other.seat) for other in o.others)[-2:]
    prize = min(2, o.holding("slash")) * sum(two_best) - usual
    return at_best(
        o, option, lambda s: contest_gain(o, s, prize, usual, "tianyi"), "wager", Priority.PREPARE
    )


def _xianzhen(o: Outlook, option: Option) -> Plan | None:
    usual = _usual_slash(o)

    def gain(seat: Seat) -> float:
        prize = max(0.0, min(o.holding("slash"), o[seat].hp + 1) * _slash(o, seat) - usual)
        return -1.0 if o.is_friend(seat) else contest_gain(o, seat, prize, usual, "xianzhen")

    return at_best(o, option, gain, "wager", Priority.PREPARE)


def _quhu(o: Outlook, option: Option) -> Plan | None:
    def bite(seat: Seat) -> float:
        return o.strike(seat, 1, "normal", mine=False)

    def gain(tiger: Seat) -> float:
        prize = max(map(bite, o.within_reach(tiger)), default=0.0)
        return contest_gain(o, tiger, prize, -bite(o.me.seat)) if prize > 0 else -1.0

    if o.prompt.kind != "play":
        return at_best(o, option, bite, "weaken")
    return at_best(o, option, gain, "wager", Priority.LATE)


def _lieren(o: Outlook, option: Option) -> Plan:
    seat = subject(o)
    # With one card, their bid is the last that they hold.
    left = o[seat].hand_count + len(o[seat].equipment) > 1
    gain = contest_gain(o, seat, left * (strip_gain(o, seat, judging=False) + 1.0), 0.0)
    return Plan(-1.0 if o.is_friend(seat) else gain, "wager")


def _zhiba(o: Outlook, option: Option) -> Plan:
    if option.mode == "refuse":
        return Plan(-o.regard(o.prompt.source), "refuse")
    if o.prompt.kind != "play":
        return free_gain(o, option)
    lord = o.memory.roles.lord
    gain = tribute_gain(o, lord) if o.is_friend(lord) else -1.0
    return Plan(gain, "tribute", (), (), Priority.LAST)


JUDGES: Final[dict[str, Judge]] = {
    "tianyi": _tianyi,
    "xianzhen": _xianzhen,
    "quhu": _quhu,
    "lieren": _lieren,
    "zhiba": _zhiba,
}
FOR_SLASHES.belongs_to("tianyi", "xianzhen")
# The lord gains both cards unless he loses.
YIELDS.advise(zhiba=lambda o: o.prompt.source == o.me.seat and o.is_friend(o.prompt.on))
