"""关羽."""

from domain.identity.verbs import Card, General, Referee, Seat, Text, is_red

guanyu = General("guanyu", "关羽", "Guan Yu", "shu", hp=4)

wusheng = guanyu.skill(
    "wusheng",
    "武圣",
    "Saint of War",
    Text("你的红色牌可以当【杀】使用或打出。", "Your red cards serve as Slashes, used or played."),
)


@wusheng.converts("slash")
def red_cards(game: Referee, me: Seat) -> list[Card]:
    return list(filter(is_red, game[me].hand if game.house.wusheng_hand_only else game[me].cards))
