"""陆逊."""

from domain.identity.verbs import General, Move, Referee, Seat, Table, Text, at, draw

luxun = General("luxun", "陆逊", "Lu Xun", "wu", hp=3)

qianxun = luxun.skill(
    "qianxun",
    "谦逊",
    "Modesty",
    Text(
        "锁定技。【顺手牵羊】和【乐不思蜀】不能以你为目标。",
        "Compulsory. Neither Snatch nor Indulgence can be aimed at you.",
    ),
)


@qianxun.bans
def snatch_and_indulgence(table: Table, me: Seat, name: str) -> bool:
    return name in ("snatch", "indulgence")


lianying = luxun.skill(
    "lianying",
    "连营",
    "Linked Camps",
    Text(
        "每当你失去最后的手牌，可以摸一张牌。",
        "Whenever your last hand card goes, you may draw one.",
    ),
)


@lianying.may(
    at.MOVED,
    ("发动【连营】，摸一张牌？", "Invoke Linked Camps, to draw a card?"),
    of=lambda game, me, moved: me in moved.emptied,
)
async def draw_one(game: Referee, me: Seat, _: Move) -> None:
    await draw(game, me, 1, "lianying")
