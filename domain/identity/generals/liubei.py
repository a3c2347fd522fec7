"""刘备."""

from domain.identity.verbs import (
    ANY_NUMBER,
    Context,
    General,
    Made,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    call_on,
    countrymen,
    give,
    mark,
    recover,
    value_of,
)

liubei = General("liubei", "刘备", "Liu Bei", "shu", hp=4, offered_to_lord=True)

rende = liubei.skill(
    "rende",
    "仁德",
    "Benevolence",
    Text(
        "出牌阶段，你可以随意把手牌交给其他角色。一个阶段里给出第二张时，你回复 1 点体力。",
        "In your play phase you may give hand cards to other players freely. The second card "
        "that you give in a phase restores 1 HP to you.",
    ),
)


@rende.action(lambda game, me: [Offer(game[me].hand, game.others(me), count=ANY_NUMBER)])
async def give_away(game: Referee, me: Seat, picked: Picked) -> None:
    before = value_of(game, me, "rende")
    total = before + len(picked.cards)
    mark(game, me, "rende", "phase", value=total, seen_by="all")
    await give(game, me, picked.cards, picked.target, "rende")
    if before < 2 <= total:
        recover(game, me)


jijiang = liubei.skill(
    "jijiang",
    "激将",
    "Rally",
    Text(
        "主公技。你需要【杀】时，可以请其他蜀势力角色替你打出。",
        "Lord skill. When you need a Slash, you may ask the other Shu players to play it for you.",
    ),
    lord=True,
)


@jijiang.provides("slash", available=lambda game, me: bool(countrymen(game, me, "shu")))
async def rally(game: Referee, me: Seat, name: str, _: Context) -> Made | None:
    return await call_on(game, me, "shu", name, "jijiang")
