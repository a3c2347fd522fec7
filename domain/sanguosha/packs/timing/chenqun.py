"""陈群."""

from domain.sanguosha.kit import Card, General, Moment, Offer, Picked, Referee, Seat, at, only

chenqun = General("chenqun", "陈群", "Chen Qun", "wei", hp=3)

pindi = chenqun.skill(
    "pindi",
    "品第",
    "Appraise",
    zh="出牌阶段，弃置一张牌，令一名其他角色摸牌或弃牌，张数等于本回合你发动此技能的次数。"
    "同一类别的牌、同一名角色每回合各限一次。若其已受伤，你被连环。",
    en="In your play phase, discard a card to have another player draw or discard one card for "
    "each time you have done this in the turn. Each card type and each player once a turn. "
    "If they are wounded, you are chained.",
)
pindi.marks(until="turn")
_DRAW = pindi.mode("draw", "令其摸牌", "They draw")
_DISCARD = pindi.mode("discard", "令其弃牌", "They discard")


def _type_used(game: Referee, card: Card) -> str:
    return f"pindi.{game.rule(card).type}"


def _appraisals(game: Referee, me: Seat) -> list[Offer]:
    cards = [card for card in game[me].cards if not game.marked(me, _type_used(game, card))]
    targets = [seat for seat in game.others(me) if not game.marked(seat, "pindi.appraised")]
    return [Offer(cards, targets, mode=mode) for mode in (_DRAW, _DISCARD)]


@pindi.action(_appraisals)
async def appraise(game: Referee, me: Seat, picked: Picked) -> None:
    target, uses = picked.target, game.count(me, "pindi") + 1
    game.mark(me, "pindi", "turn", value=uses, seen_by="all")
    game.mark(me, _type_used(game, picked.cards[0]), "turn")
    game.mark(target, "pindi.appraised", "turn")
    await game.discard(me, picked.cards)
    if picked.mode == _DRAW:
        await game.draw(target, uses)
    else:
        await game.must_discard(target, uses, me)
    if game[target].alive and game[target].wounded:
        await game.set_chained(me, chained=True)


faen = chenqun.skill(
    "faen",
    "法恩",
    "Clemency",
    zh="一名角色翻回正面或被连环后，你可以让其摸一张牌。",
    en="When a player turns face up or is chained, you may let them draw a card.",
)
_ASK = ("发动【法恩】，让{on}摸一张牌？", "Invoke Clemency, to let {on} draw a card?")


@faen.may(at.TURNED_UP, *_ASK, of="anyone", when=[only.subject_lives])
@faen.may(at.BECAME_CHAINED, *_ASK, of="anyone", when=[only.subject_lives])
async def show_mercy(game: Referee, me: Seat, moment: Moment) -> None:
    await game.draw(moment.seat)
