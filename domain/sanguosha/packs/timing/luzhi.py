"""鲁芝."""

from domain.sanguosha.kit import General, Moment, Referee, Seat, UsedCard, at, to

luzhi = General("luzhi", "鲁芝", "Lu Zhi", "wei", hp=3)

qingzhong = luzhi.skill(
    "qingzhong",
    "清忠",
    "Clean Hands",
    zh="出牌阶段开始时你可以摸两张牌。这样的阶段结束时，你须选择一名手牌最少的角色，"
    "若不是你自己，便与其交换手牌。",
    en="As your play phase starts, you may draw two. As it ends you must then choose a player "
    "with the smallest hand, and trade hands if that is someone else.",
)
qingzhong.marks(until="phase")
_POOREST = qingzhong.says(
    "swap",
    "【清忠】：选择一名手牌最少的角色，与其交换手牌。",
    "Clean Hands: choose a player with the smallest hand to trade hands with.",
)


@qingzhong.may(
    at.START["play"],
    "发动【清忠】，摸两张牌？阶段结束时须与手牌最少的角色交换手牌。",
    "Invoke Clean Hands, to draw two? As the phase ends you trade hands with whoever has the "
    "fewest cards.",
)
async def borrow(game: Referee, me: Seat, _: Moment) -> None:
    game.mark(me, "qingzhong", "phase", seen_by="all")
    await game.draw(me, 2)


@qingzhong.later(at.END["play"], of=lambda game, me, _: game.marked(me, "qingzhong"))
async def trade_hands(game: Referee, me: Seat, _: Moment) -> None:
    fewest = min(len(game[seat].hand) for seat in game.living())
    poorest = [seat for seat in game.living() if len(game[seat].hand) == fewest]
    other = await game.choose_player(me, _POOREST, poorest)
    if other is not None and other != me:
        await game.move(
            game.transfer(game[me].hand, to.HAND[other], "give", me),
            game.transfer(game[other].hand, to.HAND[me], "give", me),
        )


weijing = luzhi.skill(
    "weijing",
    "卫境",
    "Border Guard",
    zh="每轮一次，你可以不用牌而视为使用一张【杀】或【闪】。不能用于打出。",
    en="Once a round, you may use a Slash or a Dodge without a card. It cannot be played.",
)


@weijing.provides("slash", "dodge", once="round", used_only=True, certain=True)
async def from_nothing(game: Referee, me: Seat, _: UsedCard) -> bool:
    return True
