"""夏侯惇."""

from domain.identity.verbs import (
    Context,
    Damage,
    General,
    Referee,
    Seat,
    Text,
    at,
    choose_cards,
    condition,
    discard,
    hurt,
    judge,
    lose_hp,
    warn,
    warning_words,
)

xiahoudun = General("xiahoudun", "夏侯惇", "Xiahou Dun", "wei", hp=4)

ganglie = xiahoudun.skill(
    "ganglie",
    "刚烈",
    "Unyielding",
    Text(
        "你受到伤害后可以判定：只要不是红桃，伤害来源便须弃置两张手牌，否则受到你造成的 1 点伤害。",
        "After you are damaged, you may judge. On anything but a heart, the source discards two "
        "hand cards or else takes 1 damage from you.",
    ),
)
_OR_DAMAGE = warning_words(
    "say.ganglie.or_damage",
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
    return not game.house.ganglie_source_judges or game.is_alive(damage.source)


@ganglie.may(
    at.DAMAGE_TAKEN,
    (
        "发动【刚烈】？判定不是红桃，伤害来源就要付出代价。",
        "Invoke Unyielding? Unless a heart turns up, the source of the damage pays.",
    ),
    when=[has_a_judge],
)
async def strike_back(game: Referee, me: Seat, damage: Damage) -> None:
    source, costs_hp = damage.source, game.house.ganglie_costs_hp
    judging = source if game.house.ganglie_source_judges and source is not None else me
    threat = None if source is None else Damage(me, source, about="ganglie")
    struck = await judge(game, judging, "ganglie", lambda card: card.suit != "heart", threat=threat)
    if not struck or source is None or not game[source].alive:
        return
    player, cause = game[source], Context("ganglie", me, source)
    damage = Damage(me, source, about="ganglie")
    if costs_hp:
        cards, say, vital = player.cards, _OR_HP, player.hp <= 1
    else:
        cards, (say, cause, vital) = player.hand, warn(game, _OR_DAMAGE, cause, damage)
    paid = await choose_cards(
        game, source, "discard", cards, 2, say, cause, optional=True, vital=vital
    )
    if paid:
        await discard(game, source, paid)
    elif costs_hp:
        await lose_hp(game, source)
    else:
        await hurt(game, damage)
