"""刘禅."""

from domain.identity.conditions import slash_on_me
from domain.identity.verbs import (
    CARDS,
    PER_GAME,
    Context,
    General,
    Hit,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose_cards,
    condition,
    discard,
    gain_max_hp,
    gain_skill,
    grant_turn,
    is_marked,
    mark,
    recover,
    skip_phase,
)

liushan = General("liushan", "刘禅", "Liu Shan", "shu", hp=3, pack="timing")

xiangle = liushan.skill(
    "xiangle",
    "享乐",
    "Ease",
    Text(
        "锁定技。对你使用【杀】的角色须再弃置一张基本牌，否则那张【杀】对你无效。",
        "Compulsory. Whoever aims a Slash at you must also discard a basic card, or it has no "
        "effect on you.",
    ),
)
_TOLL = xiangle.says(
    "toll",
    "{source}的【享乐】：弃置一张基本牌，否则你的【杀】对其无效。",
    "{source} has Ease: discard a basic card, or your Slash has no effect on them.",
)


@xiangle.must(at.TARGETED, of=slash_on_me)
async def take_a_toll(game: Referee, me: Seat, hit: Hit) -> None:
    user, cause = hit.use.user, Context("xiangle", me, me)
    basics = [card for card in game[user].hand if CARDS[card.name].type == "basic"]
    paid = await choose_cards(
        game, user, "discard", basics, 1, _TOLL, cause, optional=True, secret=True
    )
    await discard(game, user, paid)
    hit.ineffective |= not paid


fangquan = liushan.skill(
    "fangquan",
    "放权",
    "Delegate",
    Text(
        "你可以跳过出牌阶段。这样的回合结束时，你可以弃置一张手牌，让一名其他角色多进行一个回合。",
        "You may skip your play phase. As that turn ends, you may discard a hand card so that "
        "another player takes an extra turn.",
    ),
)


@fangquan.may(
    at.BEFORE["play"],
    (
        "发动【放权】，跳过出牌阶段？回合结束时可以送出一个额外回合。",
        "Invoke Delegate, skipping your play phase? You may then give someone an extra turn.",
    ),
)
async def step_aside(game: Referee, me: Seat, _: Tick) -> None:
    skip_phase(game, "play")
    mark(game, me, "fangquan", "turn", seen_by="all")


@fangquan.may(
    at.E1,
    (
        "【放权】：弃置一张手牌，让一名其他角色多进行一个回合？",
        "Delegate: discard a hand card, to give another player an extra turn?",
    ),
    of=lambda game, me, _: is_marked(game, me, "fangquan"),
    offers=lambda game, me, _: [Offer(game[me].hand, game.others(me))],
)
async def hand_over(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    await discard(game, me, picked.cards)
    grant_turn(game, picked.target, "fangquan")


ruoyu = liushan.skill(
    "ruoyu",
    "若愚",
    "Seeming Fool",
    Text(
        "主公技，觉醒技。准备阶段，若没有人体力比你低，你的体力上限 +1，回复 1 点体力，"
        "并获得【激将】。",
        "Lord skill, awakening. As your prepare phase starts with nobody lower in HP, your max "
        "HP rises by 1, you regain 1 HP and you learn Rally.",
    ),
    lord=True,
)


@condition("有人体力更低", "someone has less HP")
def is_weakest(game: Referee, me: Seat, _: Tick) -> bool:
    return all(game[seat].hp >= game[me].hp for seat in game.living())


@ruoyu.must(at.START["prepare"], when=[is_weakest], once=PER_GAME)
async def awaken(game: Referee, me: Seat, _: Tick) -> None:
    gain_max_hp(game, me)
    recover(game, me)
    gain_skill(game, me, "jijiang")
