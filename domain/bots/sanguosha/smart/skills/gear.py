"""The optional effects of weapons and combs."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import slash_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import pay
from domain.bots.sanguosha.smart.plans import Plan, offered_targets
from domain.bots.sanguosha.smart.skills.common import Judge, subject
from domain.bots.sanguosha.smart.tricks import curse_gain, removals
from domain.kernel.prompts import Option


def _against_target(o: Outlook, option: Option) -> Plan:
    return Plan(-o.regard(subject(o)), "press")


def _landed(o: Outlook, amount: int) -> float:
    attack = o.memory.attack
    nature = "normal" if attack is None else o.lore.natures.get(attack.card.name, "normal")
    return o.strike(subject(o), amount, nature)


def _stone_axe(o: Outlook, option: Option) -> Plan:
    name = "slash" if o.memory.attack is None else o.memory.attack.card.name
    damage = o.rules.hit(o.me.seat, subject(o), name, bonus=o.memory.attack_damage - 1)
    return pay(o, option, o.dealt(damage), "force_through")


def _ice_sword(o: Outlook, option: Option) -> Plan:
    seat = subject(o)
    gains = [gain for gain, _ in removals(o, seat, judging=False)]
    if o[seat].hand_count > 1:
        gains.append(o.card_loss(seat))
    return Plan(sum(sorted(gains)[-2:]) - _landed(o, o.prompt.amount), "freeze")


def _halberd(o: Outlook, option: Option) -> Plan:
    extra = tuple(s for s in offered_targets(option) if slash_gain(o, s, "slash", black=False) > 0)
    return Plan(len(extra), "attack", (), extra)


def _qiongshu(o: Outlook, option: Option) -> Plan:
    return pay(o, option, -o.hp_loss(o.me.seat, o.prompt.amount), "defend")


def _xishu(o: Outlook, option: Option) -> Plan:
    if option.mode == "judge":
        return Plan(-sum(curse_gain(o, o.me.seat, card.name) for card in o.me.judging), "free_gain")
    return Plan(0.1 + 0.4 * max(0, len(o.hand) - o.rules.hand_limit(o.me.seat)), "free_gain")


JUDGES: Final[dict[str, Judge]] = {
    "double_swords": _against_target,
    "kylin_bow": _against_target,
    "tieji": _against_target,
    "liegong": _against_target,
    "stone_axe": _stone_axe,
    "ice_sword": _ice_sword,
    "halberd": _halberd,
    "qiongshu": _qiongshu,
    "xishu": _xishu,
}
