"""杀, 闪 and 桃."""

from domain.sanguosha.kit import CardType, Hit, Referee, Use

slash = CardType(
    "slash",
    "杀",
    "Slash",
    "basic",
    zh="选择攻击范围内的一名其他角色，其不用【闪】便受到 1 点伤害。"
    "各种【杀】合计每个出牌阶段一张。",
    en="Attack another player in range for 1 damage; a Dodge stops it. One Slash of "
    "any kind in each play phase.",
    within="range",
    damage=1,
)
DRUNK = slash.names("drunk", "酒意", "Drunk", until="turn")


@slash.declared
async def spend_the_wine(game: Referee, use: Use) -> None:
    if drunk := game.marked(use.user, DRUNK):
        use.strengthen(drunk.value)
        game.unmark(use.user, DRUNK)


@slash.effect
async def strike(game: Referee, hit: Hit) -> None:
    if not await game.is_dodged(hit):
        await game.hurt(hit.damage())


dodge = CardType(
    "dodge",
    "闪",
    "Dodge",
    "basic",
    zh="躲开一张指向你的【杀】或【万箭齐发】。不能主动使用。",
    en="Avoid a Slash or an Arrow Barrage aimed at you. It is only ever an answer.",
    aim="nobody",
)

peach = CardType(
    "peach",
    "桃",
    "Peach",
    "basic",
    zh="回复 1 点体力：出牌阶段用于受伤的自己，或在任何人濒死时救他。",
    en="Restores 1 HP: to you in your play phase if you are wounded, or to anyone who is dying.",
    aim="self",
)
peach.fits(lambda game, user, target: game[target].wounded)


@peach.effect
async def heal(game: Referee, hit: Hit) -> None:
    await game.recover(hit.target, 1 + hit.bonus, hit.use.user)
