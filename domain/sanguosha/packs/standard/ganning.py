"""甘宁."""

from domain.sanguosha.kit import General

ganning = General("ganning", "甘宁", "Gan Ning", "wu", hp=4)

qixi = ganning.skill(
    "qixi",
    "奇袭",
    "Ambush",
    zh="你的黑色牌可以当【过河拆桥】使用。",
    en="Your black cards can be used as Dismantle.",
)


qixi.converts("dismantle", lambda game, me: game.having(game[me].cards, "black"))
