"""甘宁."""

from domain.identity.verbs import Card, General, Referee, Seat, Text, is_black

ganning = General("ganning", "甘宁", "Gan Ning", "wu", hp=4)

qixi = ganning.skill(
    "qixi",
    "奇袭",
    "Ambush",
    Text("你的黑色牌可以当【过河拆桥】使用。", "Your black cards can be used as Dismantle."),
)


@qixi.converts("dismantle")
def black_cards(game: Referee, me: Seat) -> list[Card]:
    return list(filter(is_black, game[me].cards))
