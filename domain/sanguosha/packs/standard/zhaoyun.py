"""赵云."""

from domain.sanguosha.kit import General

zhaoyun = General("zhaoyun", "赵云", "Zhao Yun", "shu", hp=4)

longdan = zhaoyun.skill(
    "longdan",
    "龙胆",
    "Dragon's Heart",
    zh="你的【杀】和【闪】可以互相当作对方使用或打出。",
    en="Your Slashes serve as Dodges and your Dodges as Slashes, used or played.",
)


longdan.converts("dodge", lambda game, me: game.having(game[me].hand, "slash"))


longdan.converts("slash", lambda game, me: game.having(game[me].hand, "dodge"))
