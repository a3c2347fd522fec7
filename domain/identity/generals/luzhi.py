"""鲁芝."""

from domain.identity.events import CardsMoved
from domain.identity.places import HAND
from domain.identity.verbs import (
    PER_ROUND,
    Context,
    General,
    Made,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose_player,
    draw,
    is_marked,
    mark,
    swap,
)

luzhi = General("luzhi", "鲁芝", "Lu Zhi", "wei", hp=3, pack="timing")

qingzhong = luzhi.skill(
    "qingzhong",
    "清忠",
    "Clean Hands",
    Text(
        "出牌阶段开始时你可以摸两张牌。这样的阶段结束时，你须选择一名手牌最少的角色，"
        "若不是你自己，便与其交换手牌。",
        "As your play phase starts, you may draw two. As it ends you must then choose a player "
        "with the smallest hand, and trade hands if that is someone else.",
    ),
)
_POOREST = qingzhong.says(
    "swap",
    "【清忠】：选择一名手牌最少的角色，与其交换手牌。",
    "Clean Hands: choose a player with the smallest hand to trade hands with.",
)


@qingzhong.may(
    at.START["play"],
    (
        "发动【清忠】，摸两张牌？阶段结束时须与手牌最少的角色交换手牌。",
        "Invoke Clean Hands, to draw two? As the phase ends you trade hands with whoever has the "
        "fewest cards.",
    ),
)
async def borrow(game: Referee, me: Seat, _: Tick) -> None:
    mark(game, me, "qingzhong", "phase", seen_by="all")
    await draw(game, me, 2, "qingzhong")


@qingzhong.later(at.END["play"], of=lambda game, me, _: is_marked(game, me, "qingzhong"))
async def trade_hands(game: Referee, me: Seat, _: Tick) -> None:
    fewest = min(len(game[seat].hand) for seat in game.living())
    poorest = [seat for seat in game.living() if len(game[seat].hand) == fewest]
    other = await choose_player(game, me, "qingzhong", poorest, _POOREST)
    if other is not None and other != me:
        mine = CardsMoved(game[me].hand, HAND[me], HAND[other], "give", me, "qingzhong")
        await swap(game, mine, game[other].hand)


weijing = luzhi.skill(
    "weijing",
    "卫境",
    "Border Guard",
    Text(
        "每轮一次，你可以不用牌而视为使用一张【杀】或【闪】。不能用于打出。",
        "Once a round, you may use a Slash or a Dodge without a card. It cannot be played.",
    ),
)


@weijing.provides("slash", "dodge", once=PER_ROUND, used_only=True, certain=True)
async def from_nothing(game: Referee, me: Seat, name: str, _: Context) -> Made:
    return Made(name)
