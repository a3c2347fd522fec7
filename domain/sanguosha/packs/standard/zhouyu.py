"""周瑜."""

from domain.sanguosha.kit import Damage, General, Moment, Offer, Picked, Referee, Seat, at

zhouyu = General("zhouyu", "周瑜", "Zhou Yu", "wu", hp=3)

yingzi = zhouyu.skill(
    "yingzi",
    "英姿",
    "Gallantry",
    zh="摸牌阶段你可以多摸一张牌。",
    en="You may draw an extra card in your draw phase.",
)


@yingzi.may(
    at.BODY["draw"], "发动【英姿】，多摸一张牌？", "Invoke Gallantry, to draw an extra card?"
)
async def draw_more(game: Referee, me: Seat, _: Moment) -> None:
    game.draw_more(1)


fanjian = zhouyu.skill(
    "fanjian",
    "反间",
    "Sow Doubt",
    zh="每个出牌阶段一次，令一名其他角色猜一种花色，再从你手中抽走并亮出一张牌。"
    "猜错则受到你造成的 1 点伤害。",
    en="Once in each play phase, another player guesses a suit, then draws a card from your "
    "hand and shows it. A wrong guess deals them 1 damage from you.",
)
_GUESS = fanjian.says(
    "guess",
    "{source}对你发动了【反间】：猜一种花色。抽到的牌不是这个花色，你就受到 {damage} 点伤害。",
    "{source} used Sow Doubt on you: guess a suit. If the card that you draw from them is of "
    "another, you take {damage} damage.",
)


@fanjian.action(
    lambda game, me: [Offer(targets=game.others(me))] if game[me].hand else [], once="phase"
)
async def make_them_guess(game: Referee, me: Seat, picked: Picked) -> None:
    target, damage = picked.target, Damage(me, picked.target)
    vital = None if game.revision >= 2 else False
    suit = await game.choose_suit(target, _GUESS, source=me, on=target, warns=damage, vital=vital)
    card = await game.pick_from(target, me, game[me].hand)
    assert card is not None
    await game.take(target, [card], shown=True)
    if game.face(card).suit != suit:
        await game.hurt(damage)
