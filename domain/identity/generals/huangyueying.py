"""黄月英."""

from domain.identity.verbs import CARDS, General, Referee, Seat, Text, Use, at, condition, draw

huangyueying = General("huangyueying", "黄月英", "Huang Yueying", "shu", hp=3, gender="female")

jizhi = huangyueying.skill(
    "jizhi",
    "集智",
    "Gathered Wits",
    Text(
        "每使用一张非延时锦囊，你可以先摸一张牌。",
        "Whenever you use a trick that is not delayed, you may first draw a card.",
    ),
)


@condition("这不是非延时锦囊", "the card is not an instant trick")
def is_instant_trick(game: Referee, me: Seat, use: Use) -> bool:
    return CARDS[use.card.name].kind == "trick"


@jizhi.may(
    at.USING,
    ("发动【集智】，摸一张牌？", "Invoke Gathered Wits, to draw a card?"),
    when=[is_instant_trick],
)
async def draw_one(game: Referee, me: Seat, _: Use) -> None:
    await draw(game, me, 1, "jizhi")


huangyueying.skill(
    "qicai",
    "奇才",
    "Prodigy",
    Text("锁定技。你使用锦囊不受距离限制。", "Compulsory. Distance does not limit your tricks."),
    tricks_reach_everyone=True,
)
