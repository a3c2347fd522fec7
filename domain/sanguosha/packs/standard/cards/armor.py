"""The armour."""

from domain.sanguosha.kit import Equipment, Hit, Referee, Seat, UsedCard, at, condition, only

eight_trigrams = Equipment(
    "eight_trigrams",
    "八卦阵",
    "Eight Trigrams",
    "armor",
    zh="每当你需要【闪】时，可以判定一次：红色即算作一张【闪】。",
    en="Each time you need a Dodge you may judge once. A red card serves as the Dodge.",
)


@eight_trigrams.provides("dodge")
async def trust_to_luck(game: Referee, me: Seat, _: UsedCard) -> bool:
    return await game.judge(me, lambda card: card.color == "red")


renwang_shield = Equipment(
    "renwang_shield",
    "仁王盾",
    "Renwang Shield",
    "armor",
    zh="黑色的【杀】对你无效。",
    en="A black Slash has no effect on you.",
)


@condition("这张【杀】不是黑色", "the Slash is not black")
def is_black_slash(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.use.card.color == "black"


@renwang_shield.must(
    at.TAKING_EFFECT, of=only.slash_on_me, when=[is_black_slash], reckon=lambda *_: 0
)
async def shrug_off(game: Referee, me: Seat, hit: Hit) -> None:
    hit.void()
