"""周瑜."""

from domain.identity.engine.asking import prompt
from domain.identity.events import Declared
from domain.identity.places import HAND
from domain.identity.verbs import (
    PER_PHASE,
    Context,
    Damage,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    hurt,
    legs,
    move,
    pick_from,
    warn,
    warning_words,
)
from domain.kernel.prompts import Option
from domain.kernel.texts import SUIT_SIGNS

zhouyu = General("zhouyu", "周瑜", "Zhou Yu", "wu", hp=3)

yingzi = zhouyu.skill(
    "yingzi",
    "英姿",
    "Gallantry",
    Text("摸牌阶段你可以多摸一张牌。", "You may draw an extra card in your draw phase."),
)


@yingzi.may(
    at.BODY["draw"], ("发动【英姿】，多摸一张牌？", "Invoke Gallantry, to draw an extra card?")
)
async def draw_more(game: Referee, me: Seat, phase: Tick) -> None:
    phase.draws += 1


fanjian = zhouyu.skill(
    "fanjian",
    "反间",
    "Sow Doubt",
    Text(
        "每个出牌阶段一次，令一名其他角色猜一种花色，再从你手中抽走并亮出一张牌。"
        "猜错则受到你造成的 1 点伤害。",
        "Once in each play phase, another player guesses a suit, then draws a card from your "
        "hand and shows it. A wrong guess deals them 1 damage from you.",
    ),
)
_GUESS = warning_words(
    "say.fanjian.guess",
    "{source}对你发动了【反间】：猜一种花色。抽到的牌不是这个花色，你就受到 {damage} 点伤害。",
    "{source} used Sow Doubt on you: guess a suit. If the card that you draw from them is of "
    "another, you take {damage} damage.",
)


@fanjian.action(
    lambda game, me: [Offer(targets=game.others(me))] if game[me].hand else [], PER_PHASE
)
async def make_them_guess(game: Referee, me: Seat, picked: Picked) -> None:
    target, options = picked.target, tuple(map(Option, SUIT_SIGNS))
    damage = Damage(me, target, about="fanjian")
    say, cause, vital = warn(game, _GUESS, Context("fanjian", me, target), damage)
    vital = vital and game.forewarns
    answer = await game.ask(prompt(target, "suit", options, say, cause, vital=vital))
    suit = options[answer.option].do
    game.emit(Declared(target, suit))
    card = await pick_from(game, target, me, game[me].hand, "fanjian", "say.pick.take")
    assert card is not None
    await move(game, legs(game.table, [card], HAND[target], "take", target, "fanjian", shown=True))
    if card.suit != suit:
        await hurt(game, damage)
