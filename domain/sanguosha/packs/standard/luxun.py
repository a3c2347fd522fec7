"""陆逊."""

from domain.sanguosha.kit import General, Move, Referee, Seat, at

luxun = General("luxun", "陆逊", "Lu Xun", "wu", hp=3)

qianxun = luxun.skill(
    "qianxun",
    "谦逊",
    "Modesty",
    "compulsory",
    zh="【顺手牵羊】和【乐不思蜀】不能以你为目标。",
    en="Neither Snatch nor Indulgence can be aimed at you.",
)
qianxun.bans_targeting(lambda game, me, user, card: card.family in ("snatch", "indulgence"))


lianying = luxun.skill(
    "lianying",
    "连营",
    "Linked Camps",
    zh="每当你失去最后的手牌，可以摸一张牌。",
    en="Whenever your last hand card goes, you may draw one.",
)


@lianying.may(
    at.MOVED,
    "发动【连营】，摸一张牌？",
    "Invoke Linked Camps, to draw a card?",
    of=lambda game, me, moved: me in moved.emptied,
)
async def draw_one(game: Referee, me: Seat, _: Move) -> None:
    await game.draw(me)
