"""冯方女."""

from domain.sanguosha.kit import (
    Card,
    Damage,
    Equipment,
    General,
    Moment,
    Move,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
    only,
    then_cards,
)

fengfangnv = General("fengfangnv", "冯方女", "Lady Feng", "qun", hp=3, gender="female")
COMBS = {"basic": "qiongshu", "trick": "xishu", "equipment": "jinshu"}


def _has_comb(game: Referee, seat: Seat) -> bool:
    return any(card.name in COMBS.values() for card in game[seat].equipment)


def _spare(game: Referee) -> list[Card]:
    return game.having(game.table.outside, *COMBS.values())


def _combs(game: Referee) -> dict[str, Card]:
    equipped = [card for player in game.table.players for card in player.equipment]
    return {x.name: x for x in (*game.table.outside, *equipped) if x.name in COMBS.values()}


zhuangshu = fengfangnv.skill(
    "zhuangshu",
    "妆梳",
    "Adorn",
    zh="游戏开始时，你可以装备一把宝梳。没有宝梳的角色回合开始时，你可以弃置一张牌，"
    "按其类别为该角色装上宝梳：基本牌得【琼梳】，锦囊得【犀梳】，装备得【金梳】。",
    en="At game start you may equip a comb. As the turn of a player without one starts, you may "
    "discard a card to equip them: a basic card gives the Jade Comb, a trick the Horn Comb, "
    "equipment the Gold Comb.",
)
_WHICH = zhuangshu.says("pick", "【妆梳】：选择一把宝梳。", "Adorn: choose a comb.")


@zhuangshu.may(
    at.GAME_START,
    "发动【妆梳】，装备一把宝梳？",
    "Invoke Adorn, to equip a comb?",
    of="anyone",
    offers=lambda game, me, _: [Offer(then=(then_cards(game, _WHICH, _spare(game)),))],
)
async def adorn_myself(game: Referee, me: Seat, _: Moment, __: Picked) -> None:
    for comb in await game.choose_cards(me, _WHICH, "pick", _spare(game)):
        await game.equip(me, comb, me)


@condition("该角色已有宝梳", "that player has a comb")
def lacks_a_comb(game: Referee, me: Seat, moment: Moment) -> bool:
    return not _has_comb(game, moment.seat)


@zhuangshu.may(
    at.TURN_START,
    "发动【妆梳】，弃置一张牌为{on}装上宝梳？基本牌得琼梳，锦囊得犀梳，装备得金梳。",
    "Invoke Adorn, discarding a card to give {on} a comb? Basic: Jade. Trick: Horn. "
    "Equipment: Gold.",
    of="anyone",
    when=[only.subject_lives, lacks_a_comb],
    offers=lambda game, me, _: [Offer(game[me].cards)],
)
async def adorn(game: Referee, me: Seat, moment: Moment, picked: Picked) -> None:
    wanted = COMBS[game.rule(picked.cards[0]).type]
    await game.discard(me, picked.cards)
    comb = _combs(game).get(wanted)
    if comb is not None and game[moment.seat].alive and not _has_comb(game, moment.seat):
        await game.equip(moment.seat, comb, me)


chuiti = fengfangnv.skill(
    "chuiti",
    "垂涕",
    "Falling Tears",
    zh="每回合一次，你或装备着宝梳的角色的牌被弃置后，你可以使用其中一张。受距离限制，"
    "不计入【杀】的次数。",
    en="Once a turn, when cards of yours or of a comb's wearer are discarded, you may use one "
    "of them. Distance counts, but the limit on Slashes does not.",
)


def _wept_for(game: Referee, me: Seat, moved: Move) -> list[Card]:
    return [
        card
        for each in moved.transfers
        if each.reason == "discard"
        and each.source.zone in ("hand", "equipment")
        and (each.source.seat == me or _has_comb(game, each.source.seat))
        for card in each.cards
        if card in game.table.discard
    ]


@condition("这些牌都无法使用", "none of those cards can be used")
def one_is_usable(game: Referee, me: Seat, moved: Move) -> bool:
    return game.can_use_one_of(me, _wept_for(game, me, moved))


@chuiti.may(
    at.MOVED,
    "发动【垂涕】，使用刚被弃置的一张牌？",
    "Invoke Falling Tears, to use one of the cards just discarded?",
    of=lambda game, me, moved: bool(_wept_for(game, me, moved)),
    when=[one_is_usable],
    once="turn_from_S6",
)
async def use_one(game: Referee, me: Seat, moved: Move) -> None:
    await game.use_one_of(me, _wept_for(game, me, moved))


qiongshu = Equipment(
    "qiongshu",
    "琼梳",
    "Jade Comb",
    "treasure",
    zh="你将受到伤害时，可以弃置与伤害值等量的其他牌，防止此伤害。",
    en="When you are about to be damaged, you may prevent it by discarding one other card for "
    "each point.",
    token=True,
)


def _one_card_a_point(game: Referee, me: Seat, damage: Damage) -> list[Offer]:
    cards = [card for card in game[me].cards if card.name != "qiongshu"]
    return [Offer(cards, count=(damage.amount, damage.amount))]


@qiongshu.may(
    at.TAKING,
    "发动【琼梳】，弃置 {amount} 张牌，防止这 {amount} 点伤害？",
    "Invoke the Jade Comb, discarding {amount} {amount|card|cards} to prevent {amount} damage?",
    offers=_one_card_a_point,
)
async def ward_off(game: Referee, me: Seat, damage: Damage, picked: Picked) -> None:
    damage.prevent()
    await game.discard(me, picked.cards)


xishu = Equipment(
    "xishu",
    "犀梳",
    "Horn Comb",
    "treasure",
    zh="判定阶段开始前，你可以跳过本回合的判定阶段或弃牌阶段。",
    en="Before your judge phase, you may skip either it or this turn's discard phase.",
    token=True,
)
_SKIP_JUDGE = xishu.mode("judge", "跳过判定阶段", "Skip the judge phase")
_SKIP_DISCARD = xishu.mode("discard", "跳过弃牌阶段", "Skip the discard phase")


def _either_phase(game: Referee, me: Seat, _: Moment) -> list[Offer]:
    """The judge phase comes first only if there is something to judge."""
    offers = [Offer(mode=_SKIP_JUDGE), Offer(mode=_SKIP_DISCARD)]
    return offers if game[me].judging else offers[::-1]


@xishu.may(
    at.BEFORE["judge"],
    "发动【犀梳】，跳过一个阶段？",
    "Invoke the Horn Comb, to skip a phase?",
    offers=_either_phase,
)
async def skip_one(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    game.skip_phase("judge" if picked.mode == _SKIP_JUDGE else "discard")


jinshu = Equipment(
    "jinshu",
    "金梳",
    "Gold Comb",
    "treasure",
    zh="你的出牌阶段结束时，把手牌摸至手牌上限，至多摸五张。",
    en="As your play phase ends, you draw until your hand is at its limit, five cards at most.",
    token=True,
)
MOST_DRAWN = 5


@condition("手牌不少于上限", "their hand is already at its limit")
def has_room(game: Referee, me: Seat, _: Moment) -> bool:
    return len(game[me].hand) < game.hand_limit(me)


@jinshu.must(at.END["play"], when=[has_room])
async def fill_up(game: Referee, me: Seat, _: Moment) -> None:
    await game.draw(me, min(MOST_DRAWN, game.hand_limit(me) - len(game[me].hand)))
