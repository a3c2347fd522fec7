"""卑弥呼."""

from collections.abc import Sequence

from domain.identity.verbs import (
    ANY_NUMBER,
    CARDS,
    PER_GAME,
    Damage,
    General,
    Hit,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    Use,
    at,
    choose_player,
    condition,
    draw,
    gain_max_hp,
    gain_skill,
    is_marked,
    legal_targets,
    lose_skill,
    mark,
    recover,
    retarget,
    unmark,
    value_of,
    words,
)

beimihu = General("beimihu", "卑弥呼", "Himiko", "qun", hp=3, gender="female", pack="timing")
PUPPET = "puppet"
DRAWS_TO_AWAKEN = 7
words(f"name.{PUPPET}", "傀", "Puppet")


def _free(game: Referee, me: Seat) -> list[Seat]:
    return [seat for seat in game.others(me) if not is_marked(game, seat, PUPPET)]


def _bind(game: Referee, me: Seat, seats: Sequence[Seat]) -> None:
    for seat in seats:
        mark(game, seat, PUPPET, by=me, seen_by="all")


zongkui = beimihu.skill(
    "zongkui",
    "纵傀",
    "Puppetry",
    Text(
        "每轮第一个回合开始前，你须给一名体力全场最低且没有“傀”的其他角色放上“傀”。"
        "你的回合开始前，可以再给任意一名其他角色放上“傀”。",
        "Before a round's first turn, you must make a puppet of another player whose HP is the "
        "lowest at the table, if one is free. Before your own turn, you may make a puppet of "
        "anyone else.",
    ),
)
_WEAKEST = zongkui.says(
    "weakest",
    "【纵傀】：选择一名体力最低的角色放上“傀”。",
    "Puppetry: choose one of the players lowest in HP as a puppet.",
)


def _weakest(game: Referee, me: Seat) -> list[Seat]:
    lowest = min(game[seat].hp for seat in game.living())
    return [seat for seat in _free(game, me) if game[seat].hp == lowest]


@condition("体力最低的角色里没有可选的", "no other player with the lowest HP is unmarked")
def weakest_is_free(game: Referee, me: Seat, _: Tick) -> bool:
    return bool(_weakest(game, me))


@zongkui.must(at.S4, of=lambda game, me, _: game.table.turn.opens_round, when=[weakest_is_free])
async def bind_the_weakest(game: Referee, me: Seat, _: Tick) -> None:
    seat = await choose_player(game, me, "zongkui", _weakest(game, me), _WEAKEST)
    _bind(game, me, [] if seat is None else [seat])


@zongkui.may(
    at.S4,
    ("发动【纵傀】，给一名其他角色放上“傀”？", "Invoke Puppetry, to make another player a puppet?"),
    offers=lambda game, me, _: [Offer(targets=_free(game, me))],
)
async def bind_another(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    _bind(game, me, picked.targets)


guju = beimihu.skill(
    "guju",
    "骨疽",
    "Bone Rot",
    Text(
        "锁定技。有“傀”的角色每次受到伤害后，你摸一张牌。",
        "Compulsory. You draw a card each time a puppet is damaged.",
    ),
)


@guju.must(at.DAMAGE_TAKEN, of=lambda game, me, damage: is_marked(game, damage.target, PUPPET))
async def feed(game: Referee, me: Seat, _: Damage) -> None:
    mark(game, me, "guju", value=value_of(game, me, "guju") + 1, seen_by="all")
    await draw(game, me, 1, "guju")


baijia = beimihu.skill(
    "baijia",
    "拜假",
    "Investiture",
    Text(
        "觉醒技。准备阶段，若【骨疽】已为你摸过七张牌，你的体力上限 +1，回复 1 点体力，"
        "给所有其他角色放上“傀”，并把【骨疽】换成【蚕食】。",
        "Awakening. As your prepare phase starts after Bone Rot has given you seven cards, your "
        "max HP rises by 1, you regain 1 HP, everyone else becomes a puppet, and Bone Rot turns "
        "into Gnaw.",
    ),
)


@condition("【骨疽】摸的牌不足七张", "Bone Rot has drawn fewer than seven cards")
def has_fed_enough(game: Referee, me: Seat, _: Tick) -> bool:
    return value_of(game, me, "guju") >= DRAWS_TO_AWAKEN


@baijia.must(at.START["prepare"], when=[has_fed_enough], once=PER_GAME)
async def awaken(game: Referee, me: Seat, _: Tick) -> None:
    gain_max_hp(game, me)
    recover(game, me)
    _bind(game, me, _free(game, me))
    unmark(game, me, "guju")
    lose_skill(game, me, "guju")
    gain_skill(game, me, "canshi")


canshi = beimihu.later_skill(
    "canshi",
    "蚕食",
    "Gnaw",
    Text(
        "只对基本牌和非延时锦囊生效。有“傀”的角色只指定你一人时，你可以取消之；"
        "你只指定一个目标时，可以无视距离追加有“傀”的角色。被这样用到的“傀”随即移去。",
        "For basic cards and instant tricks. You may cancel a puppet's card that is aimed at you "
        "alone, and add puppets at any distance to a card of yours that has one target. A puppet "
        "so used is set free.",
    ),
)


@condition(
    "不是只有一个目标的基本牌或非延时锦囊",
    "it is not a basic card or instant trick with one target",
)
def has_one_target(game: Referee, me: Seat, happening: Use | Hit) -> bool:
    use = happening.use if isinstance(happening, Hit) else happening
    return len(use.hits) == 1 and CARDS[use.card.name].kind in ("basic", "trick")


@canshi.may(
    at.TARGETED,
    (
        "发动【蚕食】，取消{source}对你使用的【{about}】，并移去其“傀”？",
        "Invoke Gnaw, to cancel {source}'s {about} and set that puppet free?",
    ),
    of=lambda game, me, hit: hit.target == me and is_marked(game, hit.use.user, PUPPET),
    when=[has_one_target],
)
async def cancel(game: Referee, me: Seat, hit: Hit) -> None:
    unmark(game, hit.use.user, PUPPET)
    await retarget(game, hit.use, drop=hit)


def _other_puppets(game: Referee, me: Seat, use: Use) -> list[Offer]:
    legal = legal_targets(game.table, me, use.card.name, anywhere=True)
    puppets = [x for x in legal if x not in use.targets and is_marked(game, x, PUPPET)]
    return [Offer(targets=puppets, aims=ANY_NUMBER)]


@canshi.may(
    at.USING,
    (
        "发动【蚕食】，为这张【{about}】追加有“傀”的目标？",
        "Invoke Gnaw, to add puppets as targets of this {about}?",
    ),
    when=[has_one_target],
    offers=_other_puppets,
)
async def widen(game: Referee, me: Seat, use: Use, picked: Picked) -> None:
    for seat in picked.targets:
        unmark(game, seat, PUPPET)
    await retarget(game, use, add=picked.targets)
