"""陈群."""

from domain.identity.conditions import subject_lives
from domain.identity.verbs import (
    CARDS,
    Card,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    discard,
    draw,
    is_marked,
    mark,
    must_discard,
    set_chained,
    value_of,
)

chenqun = General("chenqun", "陈群", "Chen Qun", "wei", hp=3, pack="timing")

pindi = chenqun.skill(
    "pindi",
    "品第",
    "Appraise",
    Text(
        "出牌阶段，弃置一张牌，令一名其他角色摸牌或弃牌，张数等于本回合你发动此技能的次数。"
        "同一类别的牌、同一名角色每回合各限一次。若其已受伤，你被连环。",
        "In your play phase, discard a card to have another player draw or discard one card for "
        "each time you have done this in the turn. Each card type and each player once a turn. "
        "If they are wounded, you are chained.",
    ),
)
_DRAW = pindi.mode("draw", "令其摸牌", "They draw")
_DISCARD = pindi.mode("discard", "令其弃牌", "They discard")


def _type_used(card: Card) -> str:
    return f"pindi.{CARDS[card.name].type}"


def _appraisals(game: Referee, me: Seat) -> list[Offer]:
    cards = [card for card in game[me].cards if not is_marked(game, me, _type_used(card))]
    targets = [seat for seat in game.others(me) if not is_marked(game, seat, "pindi.appraised")]
    return [Offer(cards, targets, mode=mode) for mode in (_DRAW, _DISCARD)]


@pindi.action(_appraisals)
async def appraise(game: Referee, me: Seat, picked: Picked) -> None:
    target, uses = picked.target, value_of(game, me, "pindi") + 1
    mark(game, me, "pindi", "turn", value=uses, seen_by="all")
    mark(game, me, _type_used(picked.cards[0]), "turn")
    mark(game, target, "pindi.appraised", "turn")
    await discard(game, me, picked.cards)
    if picked.mode == _DRAW:
        await draw(game, target, uses, "pindi")
    else:
        await must_discard(game, target, uses, "pindi", me)
    if game[target].alive and game[target].wounded:
        await set_chained(game, me, chained=True)


faen = chenqun.skill(
    "faen",
    "法恩",
    "Clemency",
    Text(
        "一名角色翻回正面或被连环后，你可以让其摸一张牌。",
        "When a player turns face up or is chained, you may let them draw a card.",
    ),
)
_ASK = ("发动【法恩】，让{on}摸一张牌？", "Invoke Clemency, to let {on} draw a card?")


@faen.may(at.TURNED_UP, _ASK, of="anyone", when=[subject_lives])
@faen.may(at.BECAME_CHAINED, _ASK, of="anyone", when=[subject_lives])
async def show_mercy(game: Referee, me: Seat, tick: Tick) -> None:
    await draw(game, tick.seat, 1, "faen")
