"""周宣."""

from domain.identity.events import CardUsed
from domain.identity.verbs import (
    CARDS,
    PER_ROUND,
    PER_TURN,
    Card,
    Damage,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    Use,
    at,
    family,
    gain_topmost,
    hurt,
    interrupt_turn,
    is_fresh,
    is_marked,
    mark,
    must_discard,
    set_hp,
    spend,
    unmark,
    value_of,
)

zhouxuan = General("zhouxuan", "周宣", "Zhou Xuan", "wei", hp=3, pack="timing")
BURNS_ABOVE = 10

wumei = zhouxuan.skill(
    "wumei",
    "寤寐",
    "Waking Dream",
    Text(
        "每轮一次，你的回合开始时，可以先让任意一名角色进行一个额外回合，之后你的回合重新开始。"
        "那个额外回合结束时，所有人的体力恢复成它开始时的样子。",
        "Once a round, as your turn starts, you may let any player take an extra turn first; "
        "yours then starts over. When that extra turn ends, everyone's HP returns to what it was "
        "when it began.",
    ),
)


@wumei.may(
    at.S9,
    (
        "发动【寤寐】，让一名角色先进行一个额外回合？其间的体力变化会被还原。",
        "Invoke Waking Dream, to let a player take an extra turn first? Changes to HP in it are "
        "undone.",
    ),
    once=PER_ROUND,
    offers=lambda game, me, _: [Offer(targets=game.living())],
)
async def dream(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    interrupt_turn(game, picked.target, "wumei")


def _dreaming(game: Referee, me: Seat, _: Tick) -> bool:
    return game.table.turn.skill == "wumei"


@wumei.watch(at.S6, of=_dreaming)
async def remember_hp(game: Referee, me: Seat, _: Tick) -> None:
    for seat in game.living():
        mark(game, seat, "wumei", "turn", by=me, value=game[seat].hp, seen_by="all")


@wumei.later(at.OWN_TURN_END, of=_dreaming)
async def wake(game: Referee, me: Seat, _: Tick) -> None:
    for seat in game.living():
        if is_marked(game, seat, "wumei"):
            set_hp(game, seat, value_of(game, seat, "wumei"))


zhanmeng = zhouxuan.skill(
    "zhanmeng",
    "占梦",
    "Dream Reading",
    Text(
        "你使用牌时可以选一项，每项每回合一次：一、若上个回合没人用过同名牌，"
        "获得牌堆中最靠上的非伤害牌；二、下个回合有人首次使用同名牌后，获得牌堆中最靠上的伤害牌；"
        "三、令一名其他角色弃置两张牌，点数之和大于 10 则对其造成 1 点火焰伤害。",
        "When you use a card you may choose one of these, each once a turn. 1: if nobody used "
        "that name last turn, gain the topmost non-damage card. 2: when that name is first used "
        "next turn, gain the topmost damage card. 3: another player discards two cards, and "
        "takes 1 fire damage from you if their ranks add up to more than 10.",
    ),
)
_PAST = zhanmeng.mode("past", "获得一张非伤害牌", "Gain a non-damage card")
_FUTURE = zhanmeng.mode(
    "future", "下回合有人用同名牌时获得伤害牌", "Gain a damage card if it is used next turn"
)
_OMEN = zhanmeng.mode("omen", "令一名角色弃置两张牌", "Have a player discard two cards")


def _deals_damage(card: Card) -> bool:
    rule = CARDS[card.name]
    return rule.threat > 0 and rule.kind != "delayed"


def _readings(game: Referee, me: Seat, use: Use) -> list[Offer]:
    name = family(use.card.name)
    repeated = any(
        type(x) is CardUsed and family(x.card.name) == name for x in game.table.last_turn
    )
    offers = [] if repeated else [Offer(mode=_PAST)]
    offers += [Offer(mode=_FUTURE), Offer(targets=game.others(me), mode=_OMEN)]
    return [offer for offer in offers if is_fresh(game, me, f"zhanmeng.{offer.mode}", PER_TURN)]


@zhanmeng.may(
    at.USING,
    ("你使用了【{about}】。发动【占梦】？", "You used {about}. Invoke Dream Reading?"),
    offers=_readings,
)
async def read(game: Referee, me: Seat, use: Use, picked: Picked) -> None:
    spend(game, me, f"zhanmeng.{picked.mode}", PER_TURN)
    if picked.mode == _PAST:
        await gain_topmost(game, me, [lambda card: not _deals_damage(card)], "zhanmeng")
    elif picked.mode == _FUTURE:
        name = family(use.card.name)
        mark(game, me, f"zhanmeng.foretold.{name}", about=name)
    else:
        cards = await must_discard(game, picked.target, 2, "zhanmeng", me)
        if sum(card.rank or 0 for card in cards) > BURNS_ABOVE:
            await hurt(game, Damage(me, picked.target, nature="fire", about="zhanmeng"))


@zhanmeng.watch(at.S6, of="anyone")
async def await_the_foretold(game: Referee, me: Seat, _: Tick) -> None:
    for found in game.table.marks.values():
        if found.seat == me and found.name.startswith("zhanmeng.foretold."):
            unmark(game, me, found.name)
            mark(game, me, f"zhanmeng.due.{found.about}", "turn")


def _due(use: Use) -> str:
    return f"zhanmeng.due.{family(use.card.name)}"


@zhanmeng.later(at.RESOLVED, of=lambda game, me, use: is_marked(game, me, _due(use)))
async def come_true(game: Referee, me: Seat, use: Use) -> None:
    unmark(game, me, _due(use))
    await gain_topmost(game, me, [_deals_damage], "zhanmeng")
