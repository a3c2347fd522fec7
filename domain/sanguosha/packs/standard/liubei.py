"""刘备."""

from domain.sanguosha.kit import General, Offer, Picked, Referee, Seat, UsedCard

liubei = General("liubei", "刘备", "Liu Bei", "shu", hp=4)

rende = liubei.skill(
    "rende",
    "仁德",
    "Benevolence",
    zh="出牌阶段，你可以随意把手牌交给其他角色。一个阶段里给出第二张时，你回复 1 点体力。",
    en="In your play phase you may give hand cards to other players freely. The second card "
    "that you give in a phase restores 1 HP to you.",
    needs_third=True,
)
rende.marks(until="phase")


@rende.action(lambda game, me: [Offer(game[me].hand, game.others(me), count=(1, None))])
async def give_away(game: Referee, me: Seat, picked: Picked) -> None:
    before = game.count(me, "rende")
    total = before + len(picked.cards)
    game.mark(me, "rende", "phase", value=total, seen_by="all")
    await game.give(me, picked.cards, picked.target)
    if before < 2 <= total:
        await game.recover(me)


jijiang = liubei.skill(
    "jijiang",
    "激将",
    "Rally",
    "lord",
    zh="你需要【杀】时，可以请其他蜀势力角色替你打出。",
    en="When you need a Slash, you may ask the other Shu players to play it for you.",
)


@jijiang.provides("slash", available=lambda game, me: bool(game.others(me, "shu")))
async def rally(game: Referee, me: Seat, card: UsedCard) -> UsedCard | None:
    return await game.call_on(me, game.others(me, "shu"), card.family)
