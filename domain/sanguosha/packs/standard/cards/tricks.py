"""The tricks that take effect at once and hurt nobody."""

from domain.sanguosha.kit import Board, Card, CardType, Hit, Referee, Seat, Use, to


def _areas(game: Board, seat: Seat) -> tuple[Card, ...]:
    player = game[seat]
    return player.hand + player.equipment + player.judging


def _another_with_cards(game: Board, user: Seat, target: Seat) -> bool:
    player = game.table.players[target - 1]
    return user != target and bool(player.hand or player.equipment or player.judging)


dismantle = CardType(
    "dismantle",
    "过河拆桥",
    "Dismantle",
    "trick",
    zh="弃置一名其他角色手牌、装备区或判定区里的一张牌。",
    en="Discard one card from another player's hand, equipment or judgement area.",
)
dismantle.fits(_another_with_cards)


@dismantle.effect
async def discard_one(game: Referee, hit: Hit) -> None:
    await game.discard_one(hit.use.user, hit.target, _areas(game, hit.target))


snatch = CardType(
    "snatch",
    "顺手牵羊",
    "Snatch",
    "trick",
    zh="从距离为 1 的一名其他角色的手牌、装备区或判定区里拿走一张牌。",
    en="Take one card from the hand, equipment or judgement area of a player at distance 1.",
    within=1,
)
snatch.fits(_another_with_cards)


@snatch.effect
async def take_one(game: Referee, hit: Hit) -> None:
    await game.take_one(hit.use.user, hit.target, _areas(game, hit.target))


ex_nihilo = CardType(
    "ex_nihilo", "无中生有", "Ex Nihilo", "trick", zh="摸两张牌。", en="Draw two cards.", aim="self"
)


@ex_nihilo.effect
async def draw_two(game: Referee, hit: Hit) -> None:
    await game.draw(hit.target, 2)


nullification = CardType(
    "nullification",
    "无懈可击",
    "Nullification",
    "trick",
    zh="抵消一张锦囊对一名角色的效果，或抵消另一张【无懈可击】。",
    en="Stops one trick from affecting one player, or stops another Nullification.",
    aim="nobody",
    counters=True,
)

peach_garden = CardType(
    "peach_garden",
    "桃园结义",
    "Peach Garden",
    "trick",
    zh="从你开始，每名受伤的角色回复 1 点体力。",
    en="Starting with you, every wounded player regains 1 HP.",
    aim="all",
)
peach_garden.idle_on(lambda game, seat: not game[seat].wounded)


@peach_garden.effect
async def heal(game: Referee, hit: Hit) -> None:
    await game.recover(hit.target, 1, hit.use.user)


harvest = CardType(
    "harvest",
    "五谷丰登",
    "Harvest",
    "trick",
    zh="按存活人数亮出牌堆顶的牌。从你开始，每人挑走一张，剩下的进入弃牌堆。",
    en="Turn up a card for each living player. Starting with you, each keeps one; the rest go "
    "to the discard pile.",
    aim="all",
)
_HARVEST = harvest.says(
    "", "【五谷丰登】：选一张牌收入手中。", "Harvest: pick a card for your hand."
)


@harvest.begins
async def lay_out(game: Referee, use: Use) -> None:
    if use.hits:
        use.revealed = await game.take_top(len(use.hits), to.PROCESSING, use.user, "reveal")


@harvest.effect
async def keep_one(game: Referee, hit: Hit) -> None:
    left = game.still_resolving(hit.use.revealed)
    await game.gain(
        hit.target, await game.choose_cards(hit.target, _HARVEST, "pick", left, during=hit)
    )
