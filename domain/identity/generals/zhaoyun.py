"""赵云."""

from domain.identity.verbs import Card, General, Referee, Seat, Text, family

zhaoyun = General("zhaoyun", "赵云", "Zhao Yun", "shu", hp=4)

longdan = zhaoyun.skill(
    "longdan",
    "龙胆",
    "Dragon's Heart",
    Text(
        "你的【杀】和【闪】可以互相当作对方使用或打出。",
        "Your Slashes serve as Dodges and your Dodges as Slashes, used or played.",
    ),
)


@longdan.converts("dodge")
def slashes(game: Referee, me: Seat) -> list[Card]:
    return [card for card in game[me].hand if family(card.name) == "slash"]


@longdan.converts("slash")
def dodges(game: Referee, me: Seat) -> list[Card]:
    return [card for card in game[me].hand if card.name == "dodge"]
