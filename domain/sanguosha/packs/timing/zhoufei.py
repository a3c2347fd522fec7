"""周妃."""

from domain.sanguosha.kit import (
    General,
    Moment,
    Move,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
    to,
)

zhoufei = General("zhoufei", "周妃", "Consort Zhou", "wu", hp=3, gender="female")

liangyin = zhoufei.skill(
    "liangyin",
    "良姻",
    "Happy Match",
    zh="每回合第一次有牌被移出游戏后，你可以与一名其他角色各摸一张牌；"
    "第一次有这样的牌回到游戏后，你可以与一名其他角色各弃置一张牌。之后，"
    "若你们中有人的手牌数等于你的“箜”数，你可以令其回复 1 点体力。",
    en="The first time in a turn that cards are set aside, you and another player may each draw "
    "one; the first time that such cards return, you and another may each discard one. "
    "Either way, you may then restore 1 HP to one of you whose hand is as large as your harp.",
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
    return any(each.to.zone in to.ASIDE_ZONES for each in moved.transfers)


def _brings_back(game: Referee, me: Seat, moved: Move) -> bool:
    return any(each.source.zone in to.ASIDE_ZONES for each in moved.transfers)


@condition(
    "按本桌的时机规则，第一个回合之前不能用",
    "by this table's timing it does not work before the first turn",
)
def works_yet(game: Referee, me: Seat, _: Move) -> bool:
    # Nothing is ever spent under this name.
    return game.is_fresh(me, "liangyin", "turn")


@condition("本回合已有牌被移出过游戏", "it is not the turn's first move aside")
def first_aside(game: Referee, me: Seat, _: Move) -> bool:
    return game.is_fresh(me, "liangyin.aside", "turn")


@condition("本回合已有牌回到过游戏", "it is not the turn's first move back")
def first_back(game: Referee, me: Seat, _: Move) -> bool:
    return game.is_fresh(me, "liangyin.back", "turn")


@liangyin.watch(at.MOVED, of=_sets_aside, when=[works_yet, first_aside])
async def both_draw(game: Referee, me: Seat, _: Move) -> None:
    game.spend(me, "liangyin.aside", "turn")
    picked = await game.may(me, _BOTH_DRAW, Offer(targets=game.others(me)))
    if picked is not None:
        for seat in (me, picked.target):
            await game.draw(seat)
        await _heal_one(game, me, picked.target)


@liangyin.watch(at.MOVED, of=_brings_back, when=[works_yet, first_back])
async def both_discard(game: Referee, me: Seat, _: Move) -> None:
    game.spend(me, "liangyin.back", "turn")
    partners = [seat for seat in game.others(me) if game[seat].cards and game[me].cards]
    picked = await game.may(me, _BOTH_DISCARD, Offer(targets=partners))
    if picked is not None:
        for seat in (me, picked.target):
            await game.must_discard(seat, 1, me)
        await _heal_one(game, me, picked.target)


async def _heal_one(game: Referee, me: Seat, partner: Seat) -> None:
    size = len(game.pile(me, HARP))
    pair = [game[seat] for seat in (me, partner)]
    in_tune = [x.seat for x in pair if x.alive and x.wounded and len(x.hand) == size]
    picked = await game.may(me, _HEAL, Offer(targets=in_tune))
    if picked is not None:
        await game.recover(picked.target, 1, me)


kongsheng = zhoufei.skill(
    "kongsheng",
    "箜声",
    "Harp Song",
    zh="准备阶段，你可以把任意张牌作为“箜”移出游戏。结束阶段，你收回其中的非装备牌；若还有剩余，"
    "选择一名角色逐张装备它们，并失去 1 点体力。",
    en="As your prepare phase starts, you may set any of your cards aside as your harp. As your "
    "finish phase starts you take back all but the equipment; if any is left, a player of "
    "your choice equips it all and loses 1 HP.",
)
HARP = kongsheng.names("kong", "箜", "Harp", pile="open")
_WEARER = kongsheng.says(
    "wearer",
    "【箜声】：选择一名角色，装备剩余的“箜”并失去 1 点体力。",
    "Harp Song: choose who equips what is left of your harp and loses 1 HP.",
)


@kongsheng.may(
    at.START["prepare"],
    "发动【箜声】，把任意张牌作为“箜”移出游戏？",
    "Invoke Harp Song, to set cards aside as your harp?",
    offers=lambda game, me, _: [Offer(game[me].cards, count=(1, None))],
)
async def set_aside(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await game.put(picked.cards, to.pile(me, HARP), by=me)


@kongsheng.must(
    at.START["finish"],
    of=lambda game, me, moment: moment.seat == me and game.pile(me, HARP),
    first=True,
)
async def play_it_out(game: Referee, me: Seat, _: Moment) -> None:
    await game.gain(me, game.having(game.pile(me, HARP), "basic", "trick"))
    if not game.pile(me, HARP):
        return
    wearer = await game.choose_player(me, _WEARER, game.living())
    if wearer is None:
        return
    while game[wearer].alive and game.can_use_one_of(wearer, game.pile(me, HARP)):
        await game.use_one_of(wearer, game.pile(me, HARP))
    await game.lose_hp(wearer)
