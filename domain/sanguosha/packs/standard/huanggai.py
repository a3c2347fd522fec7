"""黄盖."""

from domain.sanguosha.kit import General, Picked, Referee, Seat

huanggai = General("huanggai", "黄盖", "Huang Gai", "wu", hp=4)

kurou = huanggai.skill(
    "kurou",
    "苦肉",
    "Self-Injury",
    zh="出牌阶段，你可以失去 1 点体力，然后摸两张牌，不限次数。",
    en="In your play phase, as often as you like: lose 1 HP, and then draw two cards.",
)


@kurou.action()
async def take_the_beating(game: Referee, me: Seat, _: Picked) -> None:
    await game.lose_hp(me)
    await game.draw(me, 2)
