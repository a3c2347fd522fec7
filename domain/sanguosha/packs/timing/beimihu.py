"""卑弥呼."""

from collections.abc import Sequence

from domain.sanguosha.kit import (
    Damage,
    General,
    Hit,
    Moment,
    Offer,
    Picked,
    Referee,
    Seat,
    Use,
    at,
    condition,
)

beimihu = General("beimihu", "卑弥呼", "Himiko", "qun", hp=3, gender="female")
DRAWS_TO_AWAKEN = 7


zongkui = beimihu.skill(
    "zongkui",
    "纵傀",
    "Puppetry",
    zh="每轮第一个回合开始前，你须给一名体力全场最低且没有“傀”的其他角色放上“傀”。"
    "你的回合开始前，可以再给任意一名其他角色放上“傀”。",
    en="Before a round's first turn, you must make a puppet of another player whose HP is the "
    "lowest at the table, if one is free. Before your own turn, you may make a puppet of "
    "anyone else.",
)
PUPPET = zongkui.names("puppet", "傀", "Puppet", on="others")
_WEAKEST = zongkui.says(
    "weakest",
    "【纵傀】：选择一名体力最低的角色放上“傀”。",
    "Puppetry: choose one of the players lowest in HP as a puppet.",
)


def _free(game: Referee, me: Seat) -> list[Seat]:
    return [seat for seat in game.others(me) if not game.marked(seat, PUPPET, by=me)]


def _bind(game: Referee, me: Seat, seats: Sequence[Seat]) -> None:
    for seat in seats:
        game.mark(seat, PUPPET, by=me, seen_by="all")


def _weakest(game: Referee, me: Seat) -> list[Seat]:
    lowest = min(game[seat].hp for seat in game.living())
    return [seat for seat in _free(game, me) if game[seat].hp == lowest]


@condition("体力最低的角色里没有可选的", "no other player with the lowest HP is unmarked")
def weakest_is_free(game: Referee, me: Seat, _: Moment) -> bool:
    return bool(_weakest(game, me))


@zongkui.must(at.S4, of=lambda game, me, _: game.table.turn.opens_round, when=[weakest_is_free])
async def bind_the_weakest(game: Referee, me: Seat, _: Moment) -> None:
    seat = await game.choose_player(me, _WEAKEST, _weakest(game, me))
    _bind(game, me, [] if seat is None else [seat])


@zongkui.may(
    at.S4,
    "发动【纵傀】，给一名其他角色放上“傀”？",
    "Invoke Puppetry, to make another player a puppet?",
    offers=lambda game, me, _: [Offer(targets=_free(game, me))],
)
async def bind_another(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    _bind(game, me, picked.targets)


guju = beimihu.skill(
    "guju",
    "骨疽",
    "Bone Rot",
    "compulsory",
    zh="有“傀”的角色每次受到伤害后，你摸一张牌。",
    en="You draw a card each time a puppet is damaged.",
)
guju.marks()


@guju.must(at.DAMAGE_TAKEN, of=lambda game, me, damage: game.marked(damage.target, PUPPET, by=me))
async def feed(game: Referee, me: Seat, _: Damage) -> None:
    game.mark(me, "guju", value=game.count(me, "guju") + 1, seen_by="all")
    await game.draw(me)


baijia = beimihu.skill(
    "baijia",
    "拜假",
    "Investiture",
    "awakening",
    zh="准备阶段，若【骨疽】已为你摸过七张牌，你的体力上限 +1，回复 1 点体力，"
    "给所有其他角色放上“傀”，并把【骨疽】换成【蚕食】。",
    en="As your prepare phase starts after Bone Rot has given you seven cards, your "
    "max HP rises by 1, you regain 1 HP, everyone else becomes a puppet, and Bone Rot turns "
    "into Gnaw.",
)


@condition("【骨疽】摸的牌不足七张", "Bone Rot has drawn fewer than seven cards")
def has_fed_enough(game: Referee, me: Seat, _: Moment) -> bool:
    return game.count(me, "guju") >= DRAWS_TO_AWAKEN


@baijia.must(at.START["prepare"], when=[has_fed_enough])
async def awaken(game: Referee, me: Seat, _: Moment) -> None:
    await game.change_max_hp(me, +1)
    await game.recover(me)
    _bind(game, me, _free(game, me))
    game.unmark(me, "guju")
    game.lose_skill(me, "guju")
    game.gain_skill(me, "canshi")


canshi = beimihu.skill(
    "canshi",
    "蚕食",
    "Gnaw",
    "gained",
    zh="只对基本牌和非延时锦囊生效。有“傀”的角色只指定你一人时，你可以取消之；"
    "你只指定一个目标时，可以无视距离追加有“傀”的角色。被这样用到的“傀”随即移去。",
    en="For basic cards and instant tricks. You may cancel a puppet's card that is aimed at you "
    "alone, and add puppets at any distance to a card of yours that has one target. A puppet "
    "so used is set free.",
)


@condition(
    "不是只有一个目标的基本牌或非延时锦囊",
    "it is not a basic card or instant trick with one target",
)
def has_one_target(game: Referee, me: Seat, happening: Use | Hit) -> bool:
    use = happening.use if isinstance(happening, Hit) else happening
    return len(use.hits) == 1 and use.card.kind in ("basic", "trick")


@canshi.may(
    at.TARGETED,
    "发动【蚕食】，取消{source}对你使用的【{about}】，并移去其“傀”？",
    "Invoke Gnaw, to cancel {source}'s {about} and set that puppet free?",
    of=lambda game, me, hit: hit.target == me and game.marked(hit.use.user, PUPPET, by=me),
    when=[has_one_target],
)
async def cancel(game: Referee, me: Seat, hit: Hit) -> None:
    game.unmark(hit.use.user, PUPPET, by=me)
    await game.retarget(hit.use, drop=hit)


def _other_puppets(game: Referee, me: Seat, use: Use) -> list[Offer]:
    legal = game.legal_targets(me, use.card, anywhere=True)
    puppets = [x for x in legal if x not in use.targets and game.marked(x, PUPPET, by=me)]
    return [Offer(targets=puppets, aims=(1, None))]


@canshi.may(
    at.USING,
    "发动【蚕食】，为这张【{about}】追加有“傀”的目标？",
    "Invoke Gnaw, to add puppets as targets of this {about}?",
    when=[has_one_target],
    offers=_other_puppets,
)
async def widen(game: Referee, me: Seat, use: Use, picked: Picked) -> None:
    for seat in picked.targets:
        game.unmark(seat, PUPPET, by=me)
    await game.retarget(use, add=picked.targets)
