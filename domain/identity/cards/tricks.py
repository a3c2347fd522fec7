"""The tricks that take effect at once and hurt nobody."""

from domain.identity.places import PROCESSING
from domain.identity.verbs import (
    Card,
    Hit,
    Referee,
    Seat,
    Table,
    Text,
    Use,
    await_counter,
    card,
    choose_cards,
    discard_one,
    draw,
    gain,
    recover,
    set_chained,
    still_resolving,
    take_one,
    take_top,
    words,
)


def _areas(table: Table, seat: Seat) -> tuple[Card, ...]:
    player = table.players[seat - 1]
    return player.hand + player.equipment + player.judging


def _another_with_cards(table: Table, user: Seat, target: Seat) -> bool:
    return user != target and bool(_areas(table, target))


async def _dismantle(game: Referee, hit: Hit) -> None:
    await discard_one(game, hit.use.user, hit.target, _areas(game.table, hit.target), "dismantle")


card(
    "dismantle",
    "过河拆桥",
    "Dismantle",
    Text(
        "弃置一名其他角色手牌、装备区或判定区里的一张牌。",
        "Discard one card from another player's hand, equipment or judgement area.",
    ),
    kind="trick",
    aim="chosen",
    fits=_another_with_cards,
    effect=_dismantle,
)


async def _snatch(game: Referee, hit: Hit) -> None:
    await take_one(game, hit.use.user, hit.target, _areas(game.table, hit.target), "snatch")


card(
    "snatch",
    "顺手牵羊",
    "Snatch",
    Text(
        "从距离为 1 的一名其他角色的手牌、装备区或判定区里拿走一张牌。",
        "Take one card from the hand, equipment or judgement area of a player at distance 1.",
    ),
    kind="trick",
    aim="chosen",
    within="distance_1",
    fits=_another_with_cards,
    effect=_snatch,
)


async def _ex_nihilo(game: Referee, hit: Hit) -> None:
    await draw(game, hit.target, 2)


card(
    "ex_nihilo",
    "无中生有",
    "Ex Nihilo",
    Text("摸两张牌。", "Draw two cards."),
    kind="trick",
    aim="self",
    effect=_ex_nihilo,
)

card(
    "nullification",
    "无懈可击",
    "Nullification",
    Text(
        "抵消一张锦囊对一名角色的效果，或抵消另一张【无懈可击】。",
        "Stops one trick from affecting one player, or stops another Nullification.",
    ),
    kind="trick",
    aim="nobody",
    begins=await_counter,
)


async def _peach_garden(game: Referee, hit: Hit) -> None:
    recover(game, hit.target, 1, hit.use.user)


card(
    "peach_garden",
    "桃园结义",
    "Peach Garden",
    Text(
        "从你开始，每名受伤的角色回复 1 点体力。",
        "Starting with you, every wounded player regains 1 HP.",
    ),
    kind="trick",
    aim="all",
    idle_on=lambda table, seat: not table[seat].wounded,
    effect=_peach_garden,
)

_HARVEST = words(
    "say.harvest", "【五谷丰登】：选一张牌收入手中。", "Harvest: pick a card for your hand."
)


async def _lay_out(game: Referee, use: Use) -> None:
    if use.hits:
        use.revealed = await take_top(game, len(use.hits), PROCESSING, "reveal", use.user)


async def _harvest(game: Referee, hit: Hit) -> None:
    left = still_resolving(game, hit.use.revealed)
    cards = await choose_cards(game, hit.target, "pick", left, 1, _HARVEST, hit.context())
    await gain(game, hit.target, cards, "harvest")


card(
    "harvest",
    "五谷丰登",
    "Harvest",
    Text(
        "按存活人数亮出牌堆顶的牌。从你开始，每人挑走一张，剩下的进入弃牌堆。",
        "Turn up a card for each living player. Starting with you, each keeps one; the rest go "
        "to the discard pile.",
    ),
    kind="trick",
    aim="all",
    begins=_lay_out,
    effect=_harvest,
)


async def _iron_chain(game: Referee, hit: Hit) -> None:
    await set_chained(game, hit.target, chained=not game[hit.target].chained)


card(
    "iron_chain",
    "铁索连环",
    "Iron Chain",
    Text(
        "选择一至两名角色：未连环的被连环，已连环的解开。连环的角色受到火焰或雷电伤害时，"
        "伤害会传给其他连环的角色。也可以重铸此牌：换摸一张。",
        "Chain or unchain one or two players. Fire or thunder damage to a chained player passes "
        "to all others who are chained. Or recast it: trade it for a new card.",
    ),
    kind="trick",
    aim="chosen",
    most=2,
    recastable=True,
    effect=_iron_chain,
)
