"""What skills make of damage: what a victim gains, and what its source has to fear."""

from functools import partial
from typing import Final

from domain.bots.sanguosha.smart.outlook import WHEN_HURT, WHEN_HURTING, Outlook
from domain.bots.sanguosha.smart.passives import LAST_STAND, tally
from domain.bots.sanguosha.smart.tricks import TAKES_THE_BLAME, WHEN_SWEPT
from domain.sanguosha.state.view import SeatView

_CONSOLATION: Final = {
    "yiji": 1.5,
    "jianxiong": 0.7,
    "fankui": 0.7,
    "fangzhu": 1.4,
    "shibei": 1.5,
    "guixin": 2.2,
    "jilve": 1.0,
    "jieming": 1.6,
    "tianxiang": 0.7,
    **dict.fromkeys(("shangshi", "kuangbao", "enyuan"), 0.5),
    **dict.fromkeys(("xinsheng", "renjie", "zhichi"), 0.3),
}
"""What a skill gives back to an owner who is hurt and survives."""
_REVENGE: Final = {
    "ganglie": 1.3,
    "fankui": 0.8,
    "fangzhu": 0.6,
    "jilve": 0.6,
    "enyuan": 0.7,
    "tianxiang": 0.4,
}
_SKILLS_LOST: Final = 4.0


def _survived(
    skill: str, o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float
) -> float:
    gain = o.regard(victim.seat) * _CONSOLATION.get(skill, 0.0)
    if mine and not o.is_friend(victim.seat):
        frail = 4 if skill == "ganglie" and o.me.hp <= 1 and len(o.hand) < 3 else 1
        gain -= _REVENGE.get(skill, 0.0) * frail
    return (1 - dies) * gain


WHEN_HURT.advise(**{skill: partial(_survived, skill) for skill in _CONSOLATION | _REVENGE})


def _as_killer(o: Outlook, victim: SeatView, mine: bool, dies: float) -> float:
    """My gain from each card that I would lose by killing them."""
    if not (mine and dies) or victim is o.me or o.ends_game(victim.seat):
        return 0.0
    return -dies * o.regard(o.me.seat)


@WHEN_HURT.on("duanchang")
def _duanchang(o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float) -> float:
    return _as_killer(o, victim, mine, dies) * _SKILLS_LOST * bool(o.me.skills)


@WHEN_HURT.on("huilei")
def _huilei(o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float) -> float:
    return _as_killer(o, victim, mine, dies) * 0.8 * sum(o.keep.values())


@WHEN_HURT.on("wuhun")
def _wuhun(o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float) -> float:
    """It takes along whoever has hurt its owner most: now, or perhaps later."""
    if o.ends_game(victim.seat):
        return 0.0

    def taken(added: int) -> float:
        marks = {p.seat: tally(p, "nightmare") for p in o.others if p is not victim}
        marks[o.me.seat] = tally(o.me, "nightmare") + added
        most = max(marks.values())
        fates = [o.death(seat) for seat in marks if marks[seat] == most > 0]
        return (max if o.is_friend(victim.seat) else min)(fates, default=0.0)

    # A fear that never faded would leave some games without an end.
    dread, after = 0.15 * max(0.0, 1 - o.view.round / 25), taken(amount * mine)
    return 0.9 * dies * after + dread * (1 - dies) * (after - taken(0))


@WHEN_HURTING.on("kuanggu")
def _kuanggu(o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float) -> float:
    return o.healing(o.me.seat) if victim.distance == 1 else 0.0


@WHEN_HURTING.on("kuangbao")
def _kuangbao(o: Outlook, victim: SeatView, amount: int, mine: bool, dies: float) -> float:
    return _CONSOLATION["kuangbao"] * amount * o.is_enemy(victim.seat)


@WHEN_SWEPT.on("jianxiong")
def _jianxiong(o: Outlook, player: SeatView, name: str, hurt: float) -> float:
    return 1.2 * hurt * o.regard(player.seat) * (player.hp > 1)


@WHEN_SWEPT.on("juxiang")
def _juxiang(o: Outlook, player: SeatView, name: str, hurt: float) -> float:
    """She gains the card, and will use it again."""
    return 2 * o.gift(player.seat) * (name == "barbarian_invasion")


TAKES_THE_BLAME.advise(huoshou="barbarian_invasion")
LAST_STAND.advise(
    niepan=lambda player: float("niepan" in player.spent),
    buqu=lambda player: tally(player, "wounds") / 13,
)
