"""关羽."""

from domain.sanguosha.kit import Card, General, Referee, Seat

guanyu = General("guanyu", "关羽", "Guan Yu", "shu", hp=4)

wusheng = guanyu.skill(
    "wusheng",
    "武圣",
    "Saint of War",
    zh="你的红色牌可以当【杀】使用或打出。",
    en="Your red cards serve as Slashes, used or played.",
)


def _red_cards(game: Referee, me: Seat) -> list[Card]:
    return game.having(game[me].hand if game.rules == "primer" else game[me].cards, "red")


wusheng.converts("slash", _red_cards)
