"""周妃."""

from domain.identity.places import ASIDE_ZONES, Place
from domain.identity.verbs import (
    ANY_NUMBER,
    CARDS,
    PER_TURN,
    General,
    Move,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose_player,
    condition,
    draw,
    gain,
    is_fresh,
    lose_hp,
    may,
    must_discard,
    put,
    recover,
    spend,
    use_one_of,
    words,
)

zhoufei = General("zhoufei", "周妃", "Consort Zhou", "wu", hp=3, gender="female", pack="timing")
words("name.kong", "箜", "Harp")


def _harp(me: Seat) -> Place:
    return Place("aside", me, "kong")


liangyin = zhoufei.skill(
    "liangyin",
    "良姻",
    "Happy Match",
    Text(
        "每回合第一次有牌被移出游戏后，你可以与一名其他角色各摸一张牌；"
        "第一次有这样的牌回到游戏后，你可以与一名其他角色各弃置一张牌。之后，"
        "若你们中有人的手牌数等于你的“箜”数，你可以令其回复 1 点体力。",
        "The first time in a turn that cards are set aside, you and another player may each draw "
        "one; the first time that such cards return, you and another may each discard one. "
        "Either way, you may then restore 1 HP to one of you whose hand is as large as your harp.",
    ),
)
_BOTH_DRAW = liangyin.says(
    "draw",
    "发动【良姻】，与一名其他角色各摸一张牌？",
    "Invoke Happy Match, so that you and another player each draw a card?",
)
_BOTH_DISCARD = liangyin.says(
    "discard",
    "发动【良姻】，与一名其他角色各弃置一张牌？",
    "Invoke Happy Match, so that you and another player each discard a card?",
)
_HEAL = liangyin.says(
    "heal", "【良姻】：令其中一人回复 1 点体力？", "Happy Match: restore 1 HP to one of the two?"
)


def _sets_aside(game: Referee, me: Seat, moved: Move) -> bool:
    return any(leg.to.zone in ASIDE_ZONES for leg in moved.legs)


def _brings_back(game: Referee, me: Seat, moved: Move) -> bool:
    return any(leg.source.zone in ASIDE_ZONES for leg in moved.legs)


@condition(
    "本回合已有牌被移出过游戏，或此时每回合限一次的技能尚不可用",
    "it is not the turn's first move aside, or once-per-turn skills do not work yet",
)
def first_aside(game: Referee, me: Seat, _: Move) -> bool:
    return is_fresh(game, me, "liangyin.aside", PER_TURN)


@condition(
    "本回合已有牌回到过游戏，或此时每回合限一次的技能尚不可用",
    "it is not the turn's first move back, or once-per-turn skills do not work yet",
)
def first_back(game: Referee, me: Seat, _: Move) -> bool:
    return is_fresh(game, me, "liangyin.back", PER_TURN)


@liangyin.watch(at.MOVED, of=_sets_aside, when=[first_aside])
async def both_draw(game: Referee, me: Seat, _: Move) -> None:
    spend(game, me, "liangyin.aside", PER_TURN)
    picked = await may(game, me, "liangyin", _BOTH_DRAW, [Offer(targets=game.others(me))])
    if picked is not None:
        for seat in (me, picked.target):
            await draw(game, seat, 1, "liangyin")
        await _heal_one(game, me, picked.target)


@liangyin.watch(at.MOVED, of=_brings_back, when=[first_back])
async def both_discard(game: Referee, me: Seat, _: Move) -> None:
    spend(game, me, "liangyin.back", PER_TURN)
    partners = [seat for seat in game.others(me) if game[seat].cards and game[me].cards]
    picked = await may(game, me, "liangyin", _BOTH_DISCARD, [Offer(targets=partners)])
    if picked is not None:
        for seat in (me, picked.target):
            await must_discard(game, seat, 1, "liangyin", me)
        await _heal_one(game, me, picked.target)


async def _heal_one(game: Referee, me: Seat, partner: Seat) -> None:
    size = len(game.table.cards_at(_harp(me)))
    pair = [game[seat] for seat in (me, partner)]
    in_tune = [x.seat for x in pair if x.alive and x.wounded and len(x.hand) == size]
    picked = await may(game, me, "liangyin", _HEAL, [Offer(targets=in_tune)])
    if picked is not None:
        recover(game, picked.target, 1, me)


kongsheng = zhoufei.skill(
    "kongsheng",
    "箜声",
    "Harp Song",
    Text(
        "准备阶段，你可以把任意张牌作为“箜”移出游戏。结束阶段，你收回其中的非装备牌；若还有剩余，"
        "选择一名角色逐张装备它们，并失去 1 点体力。",
        "As your prepare phase starts, you may set any of your cards aside as your harp. As your "
        "finish phase starts you take back all but the equipment; if any is left, a player of "
        "your choice equips it all and loses 1 HP.",
    ),
)
_WEARER = kongsheng.says(
    "wearer",
    "【箜声】：选择一名角色，装备剩余的“箜”并失去 1 点体力。",
    "Harp Song: choose who equips what is left of your harp and loses 1 HP.",
)


@kongsheng.may(
    at.START["prepare"],
    (
        "发动【箜声】，把任意张牌作为“箜”移出游戏？",
        "Invoke Harp Song, to set cards aside as your harp?",
    ),
    offers=lambda game, me, _: [Offer(game[me].cards, count=ANY_NUMBER)],
)
async def set_aside(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    await put(game, picked.cards, _harp(me), by=me, skill="kongsheng")


@kongsheng.later(
    at.START["finish"], of=lambda game, me, tick: tick.seat == me and _harp(me) in game.table.piles
)
async def play_it_out(game: Referee, me: Seat, _: Tick) -> None:
    harp = _harp(me)
    await gain(
        game,
        me,
        [x for x in game.table.cards_at(harp) if CARDS[x.name].type != "equipment"],
        "kongsheng",
    )
    if harp not in game.table.piles:
        return
    wearer = await choose_player(game, me, "kongsheng", game.living(), _WEARER)
    if wearer is None:
        return
    while game[wearer].alive and harp in game.table.piles:
        await use_one_of(game, wearer, game.table.cards_at(harp), "kongsheng")
    await lose_hp(game, wearer)
