"""曹丕."""

from domain.identity.verbs import (
    Damage,
    General,
    Judgement,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    condition,
    draw,
    gain,
    is_black,
    turn_over,
)

caopi = General("caopi", "曹丕", "Cao Pi", "wei", hp=3, pack="timing")

xingshang = caopi.skill(
    "xingshang",
    "行殇",
    "Mourning",
    Text(
        "其他角色死亡时，你可以拿走其全部手牌和装备。",
        "When another player dies, you may take their hand and equipment.",
    ),
)


@condition("死者没有牌", "the dead player has no cards")
def left_cards(game: Referee, me: Seat, death: Tick) -> bool:
    return bool(game[death.seat].cards)


@xingshang.may(
    at.DIED,
    ("发动【行殇】，获得{on}的所有牌？", "Invoke Mourning, to take all of {on}'s cards?"),
    of="others",
    when=[left_cards],
)
async def inherit(game: Referee, me: Seat, death: Tick) -> None:
    await gain(game, me, game[death.seat].cards, "xingshang")


fangzhu = caopi.skill(
    "fangzhu",
    "放逐",
    "Exile",
    Text(
        "你受到伤害后，可以令一名其他角色按你已损失的体力值摸牌，然后翻面。",
        "After you are damaged, you may have another player draw a card for each HP that you are "
        "missing, and then turn over.",
    ),
)


@fangzhu.may(
    at.DAMAGE_TAKEN,
    (
        "发动【放逐】，令一名其他角色摸牌并翻面？",
        "Invoke Exile, to have another player draw and turn over?",
    ),
    offers=lambda game, me, _: [Offer(targets=game.others(me))],
)
async def exile(game: Referee, me: Seat, _: Damage, picked: Picked) -> None:
    await draw(game, picked.target, game[me].max_hp - game[me].hp, "fangzhu")
    await turn_over(game, picked.target)


songwei = caopi.skill(
    "songwei",
    "颂威",
    "Homage",
    Text(
        "主公技。其他魏势力角色判定出黑色牌后，可以让你摸一张牌。",
        "Lord skill. Another Wei player whose judgement comes out black may let you draw a card.",
    ),
    lord=True,
)


@condition("不是魏势力角色的黑色判定", "it is not a Wei player's black judgement")
def black_for_wei(game: Referee, me: Seat, judgement: Judgement) -> bool:
    return game[judgement.seat].kingdom == "wei" and is_black(judgement.card)


@songwei.may(
    at.JUDGED,
    ("发动【颂威】，让{source}摸一张牌？", "Pay Homage, to let {source} draw a card?"),
    of="others",
    when=[black_for_wei],
    subject_decides=True,
)
async def accept_homage(game: Referee, me: Seat, _: Judgement) -> None:
    await draw(game, me, 1, "songwei")
