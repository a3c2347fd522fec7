"""蛊惑: what to declare, and when to challenge."""

from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.lore import MASS_ATTACKS
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, offered_cards
from domain.bots.sanguosha.smart.skills.common import OVERRULES, Judge
from domain.bots.sanguosha.smart.tricks import forced_slash, mass_hit
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.prompts import Option, Pick

_BAITS: Final = 0.6
"""How often a card that is held is declared, in the hope of a challenge."""
_BLUFFS: Final = 0.4
"""How often a bluff is considered while nothing forces one and someone might challenge."""
_DOUBT: Final = 0.3
"""The chance that one opponent challenges."""
_HAUNTED: Final = 1.4
"""What 缠怨 costs a healthy player."""


@OVERRULES.on("guhuo")
def _claim(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    """`judge` is that of the declared card."""
    if option.skill != "guhuo":
        return judge(o, option)
    doubters = sum(not o.is_friend(p.seat) and "chanyuan" not in p.skills for p in o.others)
    among = offered_cards(option)
    if true := tuple(id_ for id_ in among if o.cards[id_].name == option.do):
        if not doubters or o.whim > _BAITS:
            return None
        plan = judge(o, replace(option, skill=None, cards=Pick(true, 1, 1)))
        return plan._replace(gain=plan.gain + 0.1, why="truth") if plan and plan.gain > 0 else None
    in_play = o.prompt.kind == "play"
    if (doubters and not o.prompt.vital and o.whim < 1 - _BLUFFS) or (
        in_play and option.do == "wine"
    ):
        return None
    spare = o.cheapest(among, 1)
    plan, price = judge(o, replace(option, cards=Pick(spare, 1, 1))), o.total_price(spare)
    if plan is None:
        return None
    # A rare card is believed less.
    common = min(1.0, 8 * o.memory.cards.share(o.lore.kind_of(option.do)))
    believed = (1 - _DOUBT * (1.5 - 0.5 * common)) ** min(3, doubters)
    gain = believed * (plan.gain + price) - price
    return plan._replace(gain=gain, why="bluff", priority=Priority.LATE)


def _stake(o: Outlook, name: str) -> float:
    """My gain from the declared card's coming to nothing."""
    claimant, on = o.prompt.source or o.me.seat, o.prompt.on
    if on is not None and o[on].hp <= 0:
        return 0.7 * o.death(on)
    if name == "dodge":
        return o.harm(claimant, mine=False)
    if on is not None and (name in o.lore.slashes or name == "duel"):
        return -forced_slash(o, on, name)
    if name in MASS_ATTACKS:
        reached = [p.seat for p in (o.me, *o.others) if p.seat != claimant]
        return -sum(mass_hit(o, seat, name, mine=False) for seat in reached)
    return -o.regard(claimant) * use_worth(o.lore, name)


def _challenge(o: Outlook, option: Option) -> Plan | None:
    """The chance of the truth comes from the cards unseen, and from the claimant's record."""
    memory, claimant, name = o.memory, o.prompt.source or o.me.seat, o.prompt.shown[0].name
    if o.is_friend(claimant):
        return None
    held = memory.cards.chance(claimant, o.lore.kind_of(name))
    true = held * _BAITS / (held * _BAITS + (1 - held) * _BLUFFS / 2)
    if 0 < held < 1:
        earlier = max(0, memory.claims[claimant] - 1)
        true = (3 * true + memory.truths[claimant]) / (3 + earlier)
    risk = _HAUNTED * o.regard(o.me.seat) * (1.6 if o.me.hp <= 2 else 1.0)
    # Some chance in it, or a bluffer could tell what will pass.
    return Plan((1 - true) * _stake(o, name) - true * risk * (0.5 + 1.5 * o.whim), "challenge")


JUDGES: Final[dict[str, Judge]] = {"challenge": _challenge}
