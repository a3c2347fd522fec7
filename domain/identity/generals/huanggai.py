"""黄盖."""

from domain.identity.verbs import General, Offer, Picked, Referee, Seat, Text, draw, lose_hp

huanggai = General("huanggai", "黄盖", "Huang Gai", "wu", hp=4)

kurou = huanggai.skill(
    "kurou",
    "苦肉",
    "Self-Injury",
    Text(
        "出牌阶段，你可以失去 1 点体力，然后摸两张牌，不限次数。",
        "In your play phase, as often as you like: lose 1 HP, and then draw two cards.",
    ),
)


@kurou.action(lambda game, me: [Offer()])
async def take_the_beating(game: Referee, me: Seat, _: Picked) -> None:
    await lose_hp(game, me)
    await draw(game, me, 2, "kurou")
