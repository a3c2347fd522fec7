"""张松."""

from domain.identity.conditions import subject_lives
from domain.identity.events import Died
from domain.identity.verbs import (
    CARDS,
    Context,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    Use,
    at,
    choose_cards,
    condition,
    draw,
    give,
    is_marked,
    lose_hp,
    mark,
    pick_from,
    show,
    this_phase,
)

zhangsong = General("zhangsong", "张松", "Zhang Song", "shu", hp=3, pack="timing")

qiangzhi = zhangsong.skill(
    "qiangzhi",
    "强识",
    "Total Recall",
    Text(
        "出牌阶段开始时，你可以亮出一名其他角色的一张手牌。此阶段你每使用一张同类别的牌，"
        "可以摸一张牌。",
        "As your play phase starts, you may reveal a card from another player's hand. For each "
        "card of that type that you use in the phase, you may draw one.",
    ),
)
_REVEAL = qiangzhi.says(
    "pick",
    "【强识】：选择{on}的一张手牌亮出。",
    "Total Recall: pick a card of {on}'s hand to reveal.",
)


@qiangzhi.may(
    at.START["play"],
    (
        "发动【强识】，亮出一名其他角色的一张手牌？",
        "Invoke Total Recall, to reveal a card from another player's hand?",
    ),
    offers=lambda game, me, _: [Offer(targets=[x for x in game.others(me) if game[x].hand])],
)
async def memorize(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    card = await pick_from(game, me, picked.target, game[picked.target].hand, "qiangzhi", _REVEAL)
    assert card is not None
    show(game, picked.target, [card])
    mark(game, me, "qiangzhi", "phase", about=CARDS[card.name].type, seen_by="all")


@condition("这张牌的类别与亮出的不同", "the card is not of the type revealed")
def same_type(game: Referee, me: Seat, use: Use) -> bool:
    return game.table.marks[me, "qiangzhi"].about == CARDS[use.card.name].type


@qiangzhi.may(
    at.USING,
    ("【强识】：摸一张牌？", "Total Recall: draw a card?"),
    of=lambda game, me, use: use.user == me and is_marked(game, me, "qiangzhi"),
    when=[same_type],
)
async def recall(game: Referee, me: Seat, _: Use) -> None:
    await draw(game, me, 1, "qiangzhi")


xiantu = zhangsong.skill(
    "xiantu",
    "献图",
    "Offer the Map",
    Text(
        "其他角色的出牌阶段开始时，你可以摸两张牌，再交给其两张牌。该阶段结束时，"
        "若其没有杀死任何人，你失去 1 点体力。",
        "As another player's play phase starts, you may draw two cards and give them two. If "
        "that phase ends without their killing anyone, you lose 1 HP.",
    ),
)
_GIVE = xiantu.says(
    "give", "【献图】：选择交给{on}的牌。", "Offer the Map: choose the cards to give {on}."
)


@xiantu.may(
    at.START["play"],
    (
        "对{on}发动【献图】？摸两张、给两张；其本阶段没杀死人，你就失去 1 点体力。",
        "Offer the Map to {on}? Draw two and give two; you lose 1 HP unless they kill in this "
        "phase.",
    ),
    of="others",
    when=[subject_lives],
)
async def offer_the_map(game: Referee, me: Seat, phase: Tick) -> None:
    mark(game, me, "xiantu", "phase", on=phase.seat, seen_by="all")
    await draw(game, me, 2, "xiantu")
    own, cause = game[me].cards, Context("xiantu", me, phase.seat)
    cards = await choose_cards(game, me, "give", own, min(2, len(own)), _GIVE, cause, follows=True)
    await give(game, me, cards, phase.seat, "xiantu")


@condition("该角色在此阶段杀死过角色", "that player killed someone in the phase")
def nobody_killed(game: Referee, me: Seat, phase: Tick) -> bool:
    return not any(type(x) is Died and x.killer == phase.seat for x in this_phase(game.table))


@xiantu.later(
    at.END["play"], of=lambda game, me, _: is_marked(game, me, "xiantu"), when=[nobody_killed]
)
async def pay_for_it(game: Referee, me: Seat, _: Tick) -> None:
    await lose_hp(game, me)
