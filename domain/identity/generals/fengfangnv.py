"""冯方女."""

from domain.identity.conditions import subject_lives
from domain.identity.verbs import (
    CARDS,
    Card,
    Context,
    Damage,
    General,
    Move,
    Offer,
    Once,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose_cards,
    condition,
    discard,
    draw,
    equip,
    equipment,
    hand_limit,
    skip_phase,
    then_cards,
    usable,
    use_one_of,
)

fengfangnv = General(
    "fengfangnv", "冯方女", "Lady Feng", "qun", hp=3, gender="female", pack="timing"
)
COMBS = {"basic": "qiongshu", "trick": "xishu", "equipment": "jinshu"}


def _has_comb(game: Referee, seat: Seat) -> bool:
    return any(card.name in COMBS.values() for card in game[seat].equipment)


def _combs(game: Referee) -> dict[str, Card]:
    equipped = [card for player in game.table.players for card in player.equipment]
    return {x.name: x for x in (*game.table.outside, *equipped) if x.name in COMBS.values()}


zhuangshu = fengfangnv.skill(
    "zhuangshu",
    "妆梳",
    "Adorn",
    Text(
        "游戏开始时，你可以装备一把宝梳。没有宝梳的角色回合开始时，你可以弃置一张牌，"
        "按其类别为该角色装上宝梳：基本牌得【琼梳】，锦囊得【犀梳】，装备得【金梳】。",
        "At game start you may equip a comb. As the turn of a player without one starts, you may "
        "discard a card to equip them: a basic card gives the Jade Comb, a trick the Horn Comb, "
        "equipment the Gold Comb.",
    ),
)
_WHICH = zhuangshu.says("pick", "【妆梳】：选择一把宝梳。", "Adorn: choose a comb.")


@zhuangshu.may(
    at.GAME_START,
    ("发动【妆梳】，装备一把宝梳？", "Invoke Adorn, to equip a comb?"),
    of="anyone",
    offers=lambda game, me, _: [Offer(then=(then_cards(game.table, _WHICH, game.table.outside),))],
)
async def adorn_myself(game: Referee, me: Seat, _: Tick, __: Picked) -> None:
    combs, cause = game.table.outside, Context("zhuangshu")
    for comb in await choose_cards(game, me, "pick", combs, 1, _WHICH, cause, follows=True):
        await equip(game, me, comb, "put", me)


@condition("该角色已有宝梳", "that player has a comb")
def lacks_a_comb(game: Referee, me: Seat, tick: Tick) -> bool:
    return not _has_comb(game, tick.seat)


@zhuangshu.may(
    at.TURN_START,
    (
        "发动【妆梳】，弃置一张牌为{on}装上宝梳？基本牌得琼梳，锦囊得犀梳，装备得金梳。",
        "Invoke Adorn, discarding a card to give {on} a comb? Basic: Jade. Trick: Horn. "
        "Equipment: Gold.",
    ),
    of="anyone",
    when=[subject_lives, lacks_a_comb],
    offers=lambda game, me, _: [Offer(game[me].cards)],
)
async def adorn(game: Referee, me: Seat, tick: Tick, picked: Picked) -> None:
    await discard(game, me, picked.cards)
    comb = _combs(game).get(COMBS[CARDS[picked.cards[0].name].type])
    if comb is not None and game[tick.seat].alive and not _has_comb(game, tick.seat):
        await equip(game, tick.seat, comb, "put", me)


chuiti = fengfangnv.skill(
    "chuiti",
    "垂涕",
    "Falling Tears",
    Text(
        "每回合一次，你或装备着宝梳的角色的牌被弃置后，你可以使用其中一张。受距离限制，"
        "不计入【杀】的次数。",
        "Once a turn, when cards of yours or of a comb's wearer are discarded, you may use one "
        "of them. Distance counts, but the limit on Slashes does not.",
    ),
)


def _wept_for(game: Referee, me: Seat, moved: Move) -> list[Card]:
    return [
        card
        for leg in moved.legs
        if leg.reason == "discard"
        and leg.source.zone in ("hand", "equipment")
        and (leg.source.seat == me or _has_comb(game, leg.source.seat))
        for card in leg.cards
        if card in game.table.discard
    ]


@condition("这些牌都无法使用", "none of those cards can be used")
def one_is_usable(game: Referee, me: Seat, moved: Move) -> bool:
    return bool(usable(game, me, _wept_for(game, me, moved)))


@chuiti.may(
    at.MOVED,
    (
        "发动【垂涕】，使用刚被弃置的一张牌？",
        "Invoke Falling Tears, to use one of the cards just discarded?",
    ),
    of=lambda game, me, moved: bool(_wept_for(game, me, moved)),
    when=[one_is_usable],
    once=Once("turn", boundary="S6"),
)
async def use_one(game: Referee, me: Seat, moved: Move) -> None:
    await use_one_of(game, me, _wept_for(game, me, moved), "chuiti")


qiongshu = equipment(
    "qiongshu",
    "琼梳",
    "Jade Comb",
    Text(
        "你将受到伤害时，可以弃置与伤害值等量的其他牌，防止此伤害。",
        "When you are about to be damaged, you may prevent it by discarding one other card for "
        "each point.",
    ),
    "treasure",
    token=True,
)


def _one_card_a_point(game: Referee, me: Seat, damage: Damage) -> list[Offer]:
    cards = [card for card in game[me].cards if card.name != "qiongshu"]
    return [Offer(cards, count=(damage.amount, damage.amount))]


@qiongshu.may(
    at.TAKING,
    (
        "发动【琼梳】，弃置 {amount} 张牌，防止这 {amount} 点伤害？",
        "Invoke the Jade Comb, discarding {amount} {amount|card|cards} to prevent {amount} damage?",
    ),
    offers=_one_card_a_point,
)
async def ward_off(game: Referee, me: Seat, damage: Damage, picked: Picked) -> None:
    damage.prevent()
    await discard(game, me, picked.cards)


xishu = equipment(
    "xishu",
    "犀梳",
    "Horn Comb",
    Text(
        "判定阶段开始前，你可以跳过本回合的判定阶段或弃牌阶段。",
        "Before your judge phase, you may skip either it or this turn's discard phase.",
    ),
    "treasure",
    token=True,
)
_SKIP_JUDGE = xishu.mode("judge", "跳过判定阶段", "Skip the judge phase")
_SKIP_DISCARD = xishu.mode("discard", "跳过弃牌阶段", "Skip the discard phase")


def _either_phase(game: Referee, me: Seat, _: Tick) -> list[Offer]:
    """The judge phase comes first only if there is something to judge."""
    offers = [Offer(mode=_SKIP_JUDGE), Offer(mode=_SKIP_DISCARD)]
    return offers if game[me].judging else offers[::-1]


@xishu.may(
    at.BEFORE["judge"],
    ("发动【犀梳】，跳过一个阶段？", "Invoke the Horn Comb, to skip a phase?"),
    offers=_either_phase,
)
async def skip_one(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    skip_phase(game, "judge" if picked.mode == _SKIP_JUDGE else "discard")


jinshu = equipment(
    "jinshu",
    "金梳",
    "Gold Comb",
    Text(
        "你的出牌阶段结束时，把手牌摸至手牌上限，至多摸五张。",
        "As your play phase ends, you draw until your hand is at its limit, five cards at most.",
    ),
    "treasure",
    token=True,
)
MOST_DRAWN = 5


@condition("手牌不少于上限", "their hand is already at its limit")
def has_room(game: Referee, me: Seat, _: Tick) -> bool:
    return len(game[me].hand) < hand_limit(game, me)


@jinshu.must(at.END["play"], when=[has_room])
async def fill_up(game: Referee, me: Seat, _: Tick) -> None:
    await draw(game, me, min(MOST_DRAWN, hand_limit(game, me) - len(game[me].hand)), "jinshu")
