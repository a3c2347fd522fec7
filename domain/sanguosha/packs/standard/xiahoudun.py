"""夏侯惇."""

from typing import Any

from domain.sanguosha.kit import Damage, General, Referee, Seat, at, condition

xiahoudun = General("xiahoudun", "夏侯惇", "Xiahou Dun", "wei", hp=4)

ganglie = xiahoudun.skill(
    "ganglie",
    "刚烈",
    "Unyielding",
    zh="你受到伤害后可以判定：只要不是红桃，伤害来源便须弃置两张手牌，否则受到你造成的 1 点伤害。",
    en="After you are damaged, you may judge. On anything but a heart, the source discards two "
    "hand cards or else takes 1 damage from you.",
)
_OR_DAMAGE = ganglie.says(
    "or_damage",
    "{source}的【刚烈】生效：弃置两张手牌，否则受到 {damage} 点伤害。",
    "{source}'s Unyielding strikes back: discard two hand cards, or take {damage} damage.",
)
_OR_HP = ganglie.says(
    "or_hp",
    "{source}的【刚烈】生效：弃置两张牌，否则失去 1 点体力。",
    "{source}'s Unyielding strikes back: discard two cards, or lose 1 HP.",
)


@condition("没有存活的伤害来源可以判定", "there is no living source to make the judgement")
def has_a_judge(game: Referee, me: Seat, damage: Damage) -> bool:
    return game.rules != "primer" or game.is_alive(damage.source)


@ganglie.may(
    at.DAMAGE_TAKEN,
    "发动【刚烈】？判定不是红桃，伤害来源就要付出代价。",
    "Invoke Unyielding? Unless a heart turns up, the source of the damage pays.",
    when=[has_a_judge],
)
async def strike_back(game: Referee, me: Seat, damage: Damage) -> None:
    source, primer = damage.source, game.rules == "primer"
    revenge = None if source is None else Damage(me, source)
    judging = source if primer and source is not None else me
    struck = await game.judge(judging, lambda card: card.suit != "heart", threat=revenge)
    if not struck or revenge is None or not game[revenge.target].alive:
        return
    foe = game[revenge.target]
    terms: dict[str, Any] = {"source": me, "on": foe.seat, "optional": True, "follows": False}
    if primer:
        paid = await game.choose_cards(
            foe.seat, _OR_HP, "discard", foe.cards, 2, vital=foe.hp <= 1, **terms
        )
    else:
        paid = await game.choose_cards(
            foe.seat, _OR_DAMAGE, "discard", foe.hand, 2, warns=revenge, **terms
        )
    if paid:
        await game.discard(foe.seat, paid)
    elif primer:
        await game.lose_hp(foe.seat)
    else:
        await game.hurt(revenge)
