"""The smart bot's main phases. It draws first, then equips and strips, then sets traps."""

from collections.abc import Iterator

from domain.bots.soul_sync import syncing
from domain.bots.soul_sync.situation import SYNC, Move, Situation
from domain.bots.soul_sync.worth import (
    cheapest,
    effects_value,
    equip_gain,
    keep_value,
    trap_value,
)
from domain.kernel.prompts import Option
from domain.soul_sync.designs import Design
from domain.soul_sync.limits import EQUIPMENT_LIMIT, HAND_LIMIT

_REASONS = {
    "draw": "draw",
    "heal": "heal",
    "gain_ap": "ap",
    "extra_attack": "press",
    "boost": "press",
    "damage": "hurt",
}


def main_moves(s: Situation) -> Iterator[Move]:
    if syncing.can_empty_hand(s):
        yield from _emptying_moves(s)
        return
    saving = 8 if syncing.saves_for_all_in(s) or syncing.saves_for_sweep(s) else 0
    for index, option in enumerate(s.prompt.options):
        if option.do in s.deck:
            move = _card_move(s, index, option)
            yield move._replace(score=move.score - saving)
        elif option.do == "sync":
            yield Move(SYNC, index, "sync")
        elif option.do == "all_in" and s.can_attack and len(s.hand) > 2:
            yield _all_in(s, index)
        elif option.do == "nameless_grace" and s.me.hp < s.me.max_hp:
            yield Move(s.relief(1) - _ap_price(s, 4), index, "heal", targets=(s.me.seat,))


def _emptying_moves(s: Situation) -> Iterator[Move]:
    playable, stuck = syncing.cards_to_shed(s)
    spare = stuck + sorted(playable, key=lambda card: keep_value(s, card))
    to_discard = spare[:2] if syncing.all_in_offered(s) and len(spare) >= 2 else []
    to_play = {card.name for card in playable if card not in to_discard}
    for index, option in enumerate(s.prompt.options):
        if option.do == "all_in" and to_discard:
            yield Move(2 * SYNC, index, "empty_hand", tuple(card.id for card in to_discard))
        elif option.do in to_play:
            yield _card_move(s, index, option)._replace(score=SYNC, reason="empty_hand")


def _all_in(s: Situation, index: int) -> Move:
    weapon = max(s.attack_cards, key=lambda card: s.deck[card.name].damage)
    cards, price = cheapest(s, [card.id for card in s.hand if card is not weapon], 2)
    hits = 1 + s.further_attacks
    gain = max(
        (s.harm(t, (s.best_damage + 1) * hits) - s.harm(t, s.best_damage * hits)) * s.lands(t)
        for t in s.in_reach
    )
    # A smaller hand is also nearer to her sync.
    return Move(gain - price / 2, index, "press", cards)


def _ap_price(s: Situation, cost: int) -> float:
    if not cost:
        return 0.0
    left = s.me.ap - cost
    if s.can_attack and s.form == "dm_synced":
        return 3.0 * cost
    needed = s.can_attack * (1 + s.further_attacks) + min(2, s.me.trap_count)
    return 5.0 * min(cost, max(0, needed - left)) + (0.3 * cost if left < s.me.max_ap else 0)


def _card_move(s: Situation, index: int, option: Option) -> Move:
    assert option.cards is not None
    design, cards = s.deck[option.do], option.cards.among[:1]
    # At the end of the turn, a card above the hand limit is lost anyway.
    surplus = s.view.phase == "main2" and len(s.hand) > HAND_LIMIT
    price = _ap_price(s, design.cost)
    if design.kind == "trap":
        return Move(trap_value(s, design) / 10, index, "set_trap", cards)
    if design.kind == "equipment":
        return _equip_move(s, index, design, cards, price)
    patience = 1.0 if surplus else 11.0 if s.form == "brs" else 3.0
    among = option.targets.among if option.targets else (s.me.seat,)
    value, target = max((effects_value(s, design, s.seat(seat)), seat) for seat in among)
    score = value - price - patience
    if score > 0 and design.amount_of("draw"):
        score += 10
    reason = _REASONS.get(design.effects[0].do, "weaken")
    return Move(score, index, reason, cards, (target,) if option.targets else ())


def _equip_move(
    s: Situation, index: int, design: Design, cards: tuple[int, ...], price: float
) -> Move:
    full = len(s.me.equipment) >= EQUIPMENT_LIMIT
    if syncing.ready_to_scrap(s):
        # The cards that are scrapped should be the worst, so that the best is left to wear.
        return Move(SYNC - equip_gain(s, design) / 2, index, "gather", cards)
    return Move(equip_gain(s, design) - price - (2 if full else 0.3), index, "equip", cards)
