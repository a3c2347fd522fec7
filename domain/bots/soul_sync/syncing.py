"""How each character works toward her sync."""

from domain.bots.soul_sync.situation import Situation
from domain.kernel.cards import Card
from domain.kernel.prompts import Option
from domain.soul_sync.limits import ATTACK_AP


def cards_to_shed(s: Situation) -> tuple[list[Card], list[Card]]:
    """奈绪苍空's hand but her best attack card: what she can play away now, and what is stuck."""
    offered = {option.do for option in s.prompt.options if not _only_kills_too_soon(s, option)}
    weapon = max(s.attack_cards, key=lambda card: s.deck[card.name].damage)
    budget = s.me.ap - ATTACK_AP
    playable, stuck = [], []
    for card in sorted(s.hand, key=lambda card: s.deck[card.name].cost):
        design = s.deck[card.name]
        if card is weapon:
            continue
        refills = design.kind == "magic" and design.amount_of("draw")
        if card.name in offered and design.cost <= budget and not refills:
            budget -= design.cost
            playable.append(card)
        else:
            stuck.append(card)
    return playable, stuck


def _only_kills_too_soon(s: Situation, option: Option) -> bool:
    if option.targets is None or option.do not in s.deck:
        return False
    damage = s.deck[option.do].amount_of("damage")
    return all(s.too_soon(s.seat(at), damage) for at in option.targets.among)


def can_empty_hand(s: Situation) -> bool:
    """Whether 奈绪苍空 can make an attack of 2 or more with an empty hand this turn."""
    if s.form != "bgs" or not s.seeks_sync or not s.can_attack or s.view.phase != "main1":
        return False
    if all(s.too_soon(target, s.best_damage + all_in_offered(s)) for target in s.in_reach):
        return False
    playable, stuck = cards_to_shed(s)
    # With a further attack to come, Feint sheds one more card on the first.
    feints = 1 if s.further_attacks else 0
    if all_in_offered(s) and len(playable) + len(stuck) >= 2:
        return len(stuck) <= 2 + feints
    return s.best_damage >= 2 and len(stuck) <= (feints if s.bonus else 0)


def all_in_offered(s: Situation) -> bool:
    return any(option.do == "all_in" for option in s.prompt.options)


def saves_for_all_in(s: Situation) -> bool:
    """奈绪苍空 needs an attack card and two to discard, of which next turn's draw may be one."""
    return s.form == "bgs" and s.seeks_sync and len(s.hand) <= 2 and s.me.hp > 1


def ready_to_scrap(s: Situation) -> bool:
    """千叶绫音's sync costs her equipment and heals her, so she waits a while for a wound."""
    return s.form == "str" and s.seeks_sync and (s.me.hp < s.me.max_hp or s.view.round >= 5)


def sweep_would_sync(s: Situation) -> bool:
    return s.form == "dm" and s.seeks_sync and len(s.rivals) == 2


def saves_for_sweep(s: Situation) -> bool:
    """水户优美 needs an attack card and one to discard once just two rivals are left."""
    return sweep_would_sync(s) and len(s.hand) <= (2 if s.attack_cards else 1) and s.me.hp > 1
