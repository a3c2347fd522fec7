"""Whether a piece of equipment is better than what it would replace."""

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import LIKES_LOSING_GEAR, STANDS_IN_FOR
from domain.bots.sanguosha.smart.plans import Plan, Priority, offered_cards
from domain.bots.sanguosha.smart.worth import worn_worth
from domain.kernel.prompts import Option
from domain.sanguosha.engine.abilities import UNLIMITED


def judge_equip(o: Outlook, option: Option) -> Plan:
    name, cards = option.do, o.fewest(option) if option.skill else offered_cards(option)[:1]
    old = o.worn_in(o.lore.slots[name])
    gain, glad = _worth(o, name), any(LIKES_LOSING_GEAR.of(o.lore, o.me.skills))
    if old is not None:
        gain -= _worth(o, old.name) + 0.1
        gain += 2.0 * glad
        gain += o.healing(o.me.seat) * (old.name == "silver_lion")
    elif name == "crossbow" and o.holding("slash") < 2 and not o.surplus:
        # On the table it is a gift to whoever takes it; in the hand it waits for its 杀.
        gain -= 1.0 * (not glad)
    elif o.lore.slots[name] == "armor":
        own = STANDS_IN_FOR.of(o.lore, o.me.skills)
        gain -= max([worn_worth(o.lore, armor) for armor in own], default=0.0)
    if option.skill:
        gain -= o.total_price(cards)
    if o.pledge in cards:
        gain += o.hp_loss(o.me.seat)
    return Plan(gain, "equip", cards, (), Priority.EQUIP)


def _worth(o: Outlook, name: str) -> float:
    if name == "vine_armor":
        fiery = any(o.wears(p.seat, "vermilion_fan") and o.is_enemy(p.seat) for p in o.others)
        # Any fire on the chain would reach me, and burn the worse.
        return -1.0 if fiery or (o.me.chained and any(p.chained for p in o.others)) else 1.7
    if name not in o.lore.reach:
        return worn_worth(o.lore, name)
    slashes = o.holding("slash")
    worn = o.worn_in("weapon")
    # What my skills add to a range, they add to any weapon's.
    reach = o.lore.reach[name] + o.rules.attack_range(o.me.seat)
    reach -= 1 if worn is None else o.lore.reach[worn.name]
    targets = [p for p in o.others if p.distance is not None and p.distance <= reach]
    prize = max([0.0] + [min(6.0, o.harm(p.seat)) for p in targets])
    if name != "crossbow":
        unblocks = name == "qinggang_sword" and any(
            o.is_enemy(p.seat) and any(o.lore.slots.get(c.name) == "armor" for c in p.equipment)
            for p in targets
        )
        makes = name == "serpent_spear" and not slashes and len(o.hand) > 3
        return (
            0.6 * worn_worth(o.lore, name)
            + (0.5 if slashes else 0.25) * prize
            + 0.7 * (unblocks + makes)
        )
    unarmed = o.rules if worn is None else o.rules.without(worn)
    if unarmed.slash_limit(o.me.seat) >= UNLIMITED:
        return 0.1
    usable = slashes + (o.me.seat in o.memory.slashers)
    return 0.2 + (0.5 * usable if slashes else 0.2) * prize
