"""货郎."""

from domain.sanguosha.kit import General, Moment, Referee, Seat, at, condition, to

huolang = General("huolang", "货郎", "Pedlar", "wu", hp=3)

jinhuo = huolang.skill(
    "jinhuo",
    "进货",
    "Stock Up",
    zh="结束阶段，若你的“货”少于两张，你可以把牌堆顶的一张牌作为“货”。",
    en="As your finish phase starts with fewer than two wares, you may add the top card to them.",
    advice="always",
)
WARES = jinhuo.names("wares", "货", "Wares", pile="open")


@condition("已有两张“货”", "they already have two wares")
def has_room(game: Referee, me: Seat, _: Moment) -> bool:
    return len(game.pile(me, WARES)) < 2


@jinhuo.may(
    at.START["finish"],
    "发动【进货】，添一张“货”？",
    "Invoke Stock Up, to add a card to your wares?",
    when=[has_room],
)
async def stock_up(game: Referee, me: Seat, _: Moment) -> None:
    await game.take_top(1, to.pile(me, WARES), me)


jiaomai = huolang.skill(
    "jiaomai",
    "叫卖",
    "Hawk",
    zh="你的“货”可以当【犒军】使用。",
    en="Your wares can be used as Rations.",
)
jiaomai.converts("rations", lambda game, me: game.pile(me, WARES))
