"""曹仁."""

from domain.identity.places import EQUIPMENT, JUDGING
from domain.identity.verbs import (
    CARDS,
    Card,
    Context,
    General,
    Made,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    can_lie_with,
    choose,
    choose_cards,
    discard,
    draw,
    legs,
    move,
    turn_over,
    use_card,
    worn,
)

caoren = General("caoren", "曹仁", "Cao Ren", "wei", hp=4, pack="timing")

jushou = caoren.skill(
    "jushou",
    "据守",
    "Hold Fast",
    Text(
        "结束阶段，你可以翻面并摸四张牌，再弃置一张手牌；选的若是装备牌，则改为装备它。",
        "As your finish phase starts, you may turn over and draw four. Then you discard a hand "
        "card, or equip it if it is equipment.",
    ),
)
_PART_WITH = jushou.says(
    "discard",
    "【据守】：弃置一张手牌。若选装备牌，则改为装备它。",
    "Hold Fast: discard a hand card. If you choose equipment, you equip it instead.",
)


@jushou.may(
    at.START["finish"],
    (
        "发动【据守】？翻面，摸四张牌，再弃一张。",
        "Invoke Hold Fast? You turn over, draw four and discard one.",
    ),
)
async def dig_in(game: Referee, me: Seat, _: Tick) -> None:
    await turn_over(game, me)
    await draw(game, me, 4, "jushou")
    cards = await choose_cards(
        game, me, "discard", game[me].hand, 1, _PART_WITH, Context("jushou"), follows=True
    )
    if cards and CARDS[cards[0].name].type == "equipment":
        await use_card(game, me, Made(cards[0].name, cards), [me])
    else:
        await discard(game, me, cards)


jiewei = caoren.skill(
    "jiewei",
    "解围",
    "Break the Siege",
    Text(
        "你装备区里的牌可以当【无懈可击】使用。你翻回正面后，可以弃置一张牌，"
        "再把场上的一张装备牌或判定区的牌移给另一名角色。",
        "Your equipped cards can be used as Nullification. On turning face up, you may "
        "discard a card, and then move one equipped or delayed card to another player who has "
        "room for it.",
    ),
)
_RELOCATE = jiewei.says(
    "move",
    "【解围】：把场上的一张牌移给另一名角色？",
    "Break the Siege: move a card on the table to another player?",
)


@jiewei.converts("nullification")
def equipped_cards(game: Referee, me: Seat) -> tuple[Card, ...]:
    return game[me].equipment


def _relocations(game: Referee) -> list[Offer]:
    table, offers = game.table, []
    for owner in game.living():
        player, others = game[owner], game.others(owner)
        for card in player.equipment:
            offers.append(
                Offer([card], [x for x in others if worn(table, x, CARDS[card.name].kind) is None])
            )
        for card, name in zip(player.judging, player.judging_as, strict=True):
            offers.append(Offer([card], [x for x in others if can_lie_with(table, name, x)]))
    return offers


@jiewei.may(
    at.TURNED_UP,
    (
        "弃置一张牌发动【解围】？之后可以移动场上的一张牌。",
        "Discard a card for Break the Siege? You may then move a card on the table.",
    ),
    offers=lambda game, me, _: [Offer(game[me].cards)],
)
async def relocate(game: Referee, me: Seat, _: Tick, cost: Picked) -> None:
    await discard(game, me, cost.cards)
    picked = await choose(
        game,
        me,
        "jiewei",
        _relocations(game),
        _RELOCATE,
        Context("jiewei"),
        optional=True,
        follows=True,
    )
    if picked is None:
        return
    delayed = {
        card: name
        for player in game.table.players
        for card, name in zip(player.judging, player.judging_as, strict=True)
    }
    name = delayed.get(picked.cards[0])
    area = EQUIPMENT if name is None else JUDGING
    await move(
        game, legs(game.table, picked.cards, area[picked.target], "put", me, "jiewei", name=name)
    )
