"""火杀, 雷杀 and 酒."""

from domain.sanguosha.kit import Board, CardType, Hit, Referee, Seat, ev

fire_slash = CardType(
    "fire_slash",
    "火杀",
    "Fire Slash",
    "basic",
    zh="选择攻击范围内的一名其他角色，其不用【闪】便受到 1 点火焰伤害。"
    "各种【杀】合计每个出牌阶段一张。",
    en="Attack another player in range for 1 fire damage; a Dodge stops it. One Slash of "
    "any kind in each play phase.",
    like="slash",
    nature="fire",
)

thunder_slash = CardType(
    "thunder_slash",
    "雷杀",
    "Thunder Slash",
    "basic",
    zh="选择攻击范围内的一名其他角色，其不用【闪】便受到 1 点雷电伤害。"
    "各种【杀】合计每个出牌阶段一张。",
    en="Attack another player in range for 1 thunder damage; a Dodge stops it. One Slash of "
    "any kind in each play phase.",
    like="slash",
    nature="thunder",
)

wine = CardType(
    "wine",
    "酒",
    "Wine",
    "basic",
    zh="每回合一次，令你本回合使用的下一张【杀】伤害 +1。自己濒死时也可使用，改为回复 1 点体力，"
    "不计次数。",
    en="Once a turn: the next Slash that you use this turn deals 1 more damage. If you are "
    "dying it restores 1 HP instead, with no limit.",
    aim="self",
)


@wine.allowed
def has_not_drunk(game: Board, user: Seat) -> bool:
    return not any(
        type(event) is ev.CardUsed
        and (event.seat, event.card.name) == (user, "wine")
        and event.about != "dying"
        for event in game.table.this_turn
    )


@wine.effect
async def drink(game: Referee, hit: Hit) -> None:
    if hit.use.answers.about == "dying":
        await game.recover(hit.target)
    else:
        game.mark(hit.target, "drunk", "turn", seen_by="all")
