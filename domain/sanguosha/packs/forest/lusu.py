"""鲁肃."""

from itertools import combinations

from domain.sanguosha.kit import General, Moment, Offer, Picked, Referee, Seat, at, condition

lusu = General("lusu", "鲁肃", "Lu Su", "wu", hp=3)
MOST_KEPT = 5

haoshi = lusu.skill(
    "haoshi",
    "好施",
    "Open Granary",
    zh="摸牌阶段你可以多摸两张牌。若手牌因而多于五张，须把一半（向下取整）交给手牌最少的一名其他角色。",
    en="You may draw two extra cards in your draw phase. If you then hold more than five, give "
    "half, rounded down, to another player with the fewest.",
)
haoshi.marks(until="phase")
_ALMS = haoshi.says(
    "give",
    "【好施】：把 {amount} 张手牌交给手牌最少的一名其他角色。",
    "Open Granary: give {amount} hand cards to another player with the fewest.",
)


@haoshi.may(
    at.BODY["draw"],
    "发动【好施】，多摸两张牌？手牌若多于五张，须送出一半。",
    "Invoke Open Granary, to draw two more? Above five cards, you give half away.",
)
async def open_the_granary(game: Referee, me: Seat, _: Moment) -> None:
    game.draw_more(2)
    game.mark(me, haoshi.id, "phase", seen_by="all")


@condition("手牌不多于五张", "they hold no more than five cards")
def has_plenty(game: Referee, me: Seat, _: Moment) -> bool:
    return len(game[me].hand) > MOST_KEPT


@haoshi.later(at.END["draw"], of=lambda game, me, _: game.marked(me, haoshi.id), when=[has_plenty])
async def give_half(game: Referee, me: Seat, _: Moment) -> None:
    sizes = {seat: len(game[seat].hand) for seat in game.others(me)}
    poorest = [seat for seat in sizes if sizes[seat] == min(sizes.values())]
    half = len(game[me].hand) // 2
    offer = Offer(game[me].hand, poorest, count=(half, half))
    if (picked := await game.choose(me, _ALMS, offer, do="give", amount=half)) is not None:
        await game.give(me, picked.cards, picked.target)


dimeng = lusu.skill(
    "dimeng",
    "缔盟",
    "Alliance",
    zh="每个出牌阶段一次，选择两名其他角色，按其手牌数之差弃置你的牌，令二人交换手牌。",
    en="Once in each play phase, have two other players swap hands. It costs you a discard for "
    "each card by which their hands differ.",
    needs_third=True,
)
dimeng.guides("targets", "选择交换手牌的两名角色", "Pick the two who swap hands")
dimeng.guides("cards", "按二人手牌数之差弃牌", "Discard as many as their hands differ by")


def _pairs(game: Referee, me: Seat) -> list[Offer]:
    offers = []
    for pair in combinations(game.others(me), 2):
        fewer, more = sorted(len(game[seat].hand) for seat in pair)
        if more:
            cost = more - fewer
            offers.append(Offer(game[me].cards if cost else None, pair, (cost, cost), (2, 2)))
    return offers


@dimeng.action(_pairs, once="phase")
async def broker(game: Referee, me: Seat, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.swap(picked.targets, "hand")
