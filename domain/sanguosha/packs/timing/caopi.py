"""曹丕."""

from domain.sanguosha.kit import (
    Damage,
    Death,
    General,
    Judgement,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
)

caopi = General("caopi", "曹丕", "Cao Pi", "wei", hp=3)

xingshang = caopi.skill(
    "xingshang",
    "行殇",
    "Mourning",
    zh="其他角色死亡时，你可以拿走其全部手牌和装备。",
    en="When another player dies, you may take their hand and equipment.",
)


@condition("死者没有牌", "the dead player has no cards")
def left_cards(game: Referee, me: Seat, death: Death) -> bool:
    return bool(game[death.seat].cards)


@xingshang.may(
    at.DIED,
    "发动【行殇】，获得{on}的所有牌？",
    "Invoke Mourning, to take all of {on}'s cards?",
    of="others",
    when=[left_cards],
)
async def inherit(game: Referee, me: Seat, death: Death) -> None:
    await game.gain(me, game[death.seat].cards)


fangzhu = caopi.skill(
    "fangzhu",
    "放逐",
    "Exile",
    zh="你受到伤害后，可以令一名其他角色按你已损失的体力值摸牌，然后翻面。",
    en="After you are damaged, you may have another player draw a card for each HP that you are "
    "missing, and then turn over.",
)


@fangzhu.may(
    at.DAMAGE_TAKEN,
    "发动【放逐】，令一名其他角色摸牌并翻面？",
    "Invoke Exile, to have another player draw and turn over?",
    offers=lambda game, me, _: [Offer(targets=game.others(me))],
)
async def exile(game: Referee, me: Seat, _: Damage, picked: Picked) -> None:
    lost = game[me].lost_hp if game.revision >= 3 else game[me].max_hp - game[me].hp
    await game.draw(picked.target, lost)
    await game.turn_over(picked.target)


songwei = caopi.skill(
    "songwei",
    "颂威",
    "Homage",
    "lord",
    zh="其他魏势力角色判定出黑色牌后，可以让你摸一张牌。",
    en="Another Wei player whose judgement comes out black may let you draw a card.",
)


@condition("不是魏势力角色的黑色判定", "it is not a Wei player's black judgement")
def black_for_wei(game: Referee, me: Seat, judgement: Judgement) -> bool:
    return game[judgement.seat].kingdom == "wei" and judgement.face.color == "black"


@songwei.may(
    at.JUDGED,
    "发动【颂威】，让{source}摸一张牌？",
    "Pay Homage, to let {source} draw a card?",
    of="others",
    when=[black_for_wei],
    subject_decides=True,
)
async def accept_homage(game: Referee, me: Seat, _: Judgement) -> None:
    await game.draw(me)
