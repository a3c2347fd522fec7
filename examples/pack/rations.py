"""犒军."""

from domain.sanguosha.kit import CardType, Hit, Referee

rations = CardType(
    "rations",
    "犒军",
    "Rations",
    "trick",
    zh="选择一至两名角色，各摸一张牌。",
    en="One or two players each draw a card.",
    most=2,
    advice="help",
)


@rations.effect
async def feed(game: Referee, hit: Hit) -> None:
    await game.draw(hit.target)
