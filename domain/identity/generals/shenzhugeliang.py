"""神诸葛亮."""

from domain.identity.conditions import is_fire
from domain.identity.events import CardsMoved
from domain.identity.places import DISCARD, HAND, Place
from domain.identity.verbs import (
    Card,
    Context,
    Damage,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose_cards,
    condition,
    mark,
    mark_of,
    may,
    put,
    swap,
    take_top,
    then_cards,
    words,
)

shenzhugeliang = General(
    "shenzhugeliang", "神诸葛亮", "Divine Zhuge Liang", "god", hp=3, pack="timing"
)
STARS = 7
words("name.stars", "星", "Stars")


def _sky(me: Seat) -> Place:
    return Place("aside_hidden", me, "stars")


def _stars(game: Referee, me: Seat) -> tuple[Card, ...]:
    return game.table.cards_at(_sky(me))


qixing = shenzhugeliang.skill(
    "qixing",
    "七星",
    "Seven Stars",
    Text(
        "游戏开始时，把牌堆顶七张牌扣为只有你能看的“星”。此时以及你每个摸牌阶段结束时，"
        "可以用手牌等量交换“星”。",
        "At game start the top seven cards become your stars, which only you see. Then, and "
        "after each of your draws, you may trade hand cards for stars one for one.",
    ),
)
_SWAP = (
    "发动【七星】？选择要换成“星”的手牌。",
    "Invoke Seven Stars? Choose the hand cards to trade for stars.",
)
_FIRST_SWAP = qixing.says("swap", *_SWAP)
_TAKE = qixing.says(
    "take",
    "【七星】：选择 {amount} 张“星”收入手中。",
    "Seven Stars: choose {amount} {amount|card|cards} to take into your hand.",
)
_SPEND = qixing.says(
    "spend",
    "【{about}】：选择要消耗的 {amount} 张“星”。",
    "{about}: choose which stars to spend ({amount}).",
)
words("pick.qixing.cards", "选择要换出去的手牌", "Pick the hand cards to give up")
words("pick.kuangfeng.targets", "选择谁将更怕火", "Pick whom fire will hurt more")
words("pick.dawu.targets", "选择要保护的角色", "Pick whom to shield")


def _for_stars(game: Referee, me: Seat, say: str, offer: Offer) -> list[Offer]:
    """An offer that goes on to a star for each thing picked."""
    stars = _stars(game, me)
    offer.then = (then_cards(game.table, say, stars, as_many=True),)
    return [offer] if stars else []


def _hand_for_stars(game: Referee, me: Seat, _: Tick) -> list[Offer]:
    return _for_stars(game, me, _TAKE, Offer(game[me].hand, count=(1, len(_stars(game, me)))))


@qixing.must(at.GAME_START, of="anyone")
async def light_the_stars(game: Referee, me: Seat, tick: Tick) -> None:
    await take_top(game, STARS, _sky(me), "put", me, "qixing")
    picked = await may(game, me, "qixing", _FIRST_SWAP, _hand_for_stars(game, me, tick))
    if picked is not None:
        await trade(game, me, tick, picked)


@qixing.may(at.END["draw"], _SWAP, offers=_hand_for_stars)
async def trade(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    stars = await _pick_stars(game, me, len(picked.cards), "qixing", _TAKE)
    await swap(game, CardsMoved(picked.cards, HAND[me], _sky(me), "put", me, "qixing"), stars)


async def _pick_stars(
    game: Referee, me: Seat, count: int, about: str, say: str
) -> tuple[Card, ...]:
    cause = Context(about, amount=count)
    return await choose_cards(game, me, "pick", _stars(game, me), count, say, cause, follows=True)


async def _call_weather(game: Referee, me: Seat, weather: str, targets: tuple[Seat, ...]) -> None:
    stars = await _pick_stars(game, me, len(targets), weather, _SPEND)
    for seat in targets:
        mark(game, seat, weather, "own_S6", by=me, seen_by="all")
    await put(game, stars, DISCARD, "done", me, weather)


def _under(game: Referee, me: Seat, weather: str, damage: Damage) -> bool:
    found = mark_of(game.table, damage.target, weather)
    return found is not None and found.by == me


kuangfeng = shenzhugeliang.skill(
    "kuangfeng",
    "狂风",
    "Gale",
    Text(
        "结束阶段，可以消耗一张“星”，令一名角色受到的火焰伤害 +1，直到你下次进入回合。",
        "As your finish phase starts, you may spend a star: fire deals one player 1 more damage "
        "until you next enter a turn.",
    ),
)


@kuangfeng.may(
    at.START["finish"],
    (
        "发动【狂风】？消耗一张“星”，令一名角色受到的火焰伤害 +1。",
        "Invoke Gale? Spend a star, and fire deals one player 1 more damage.",
    ),
    offers=lambda game, me, _: _for_stars(game, me, _SPEND, Offer(targets=game.living())),
)
async def raise_the_wind(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    await _call_weather(game, me, "kuangfeng", picked.targets)


@kuangfeng.alters_damage(
    at.DAMAGE_BEGINS,
    of=lambda game, me, damage: _under(game, me, "kuangfeng", damage),
    when=[is_fire],
    mode="later",
)
def fan_the_flames(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


dawu = shenzhugeliang.skill(
    "dawu",
    "大雾",
    "Fog",
    Text(
        "结束阶段，可以消耗若干“星”，令同样多的角色只会受到雷电伤害，直到你下次进入回合。",
        "As your finish phase starts, you may spend stars to shield as many players from all "
        "damage but thunder until you next enter a turn.",
    ),
)


def _one_player_a_star(game: Referee, me: Seat, _: Tick) -> list[Offer]:
    shielded = Offer(targets=game.living(), aims=(1, len(_stars(game, me))))
    return _for_stars(game, me, _SPEND, shielded)


@dawu.may(
    at.START["finish"],
    (
        "发动【大雾】？每消耗一张“星”，保护一名角色不受非雷电伤害。",
        "Invoke Fog? Each star that you spend shields one player from all damage but thunder.",
    ),
    offers=_one_player_a_star,
)
async def call_the_fog(game: Referee, me: Seat, _: Tick, picked: Picked) -> None:
    await _call_weather(game, me, "dawu", picked.targets)


@condition("雷电伤害不受阻挡", "thunder passes through")
def is_not_thunder(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.nature != "thunder"


@dawu.alters_damage(
    at.DAMAGE_BEGINS,
    of=lambda game, me, damage: _under(game, me, "dawu", damage),
    when=[is_not_thunder],
    mode="later",
)
def hide(game: Referee, me: Seat, amount: int) -> int:
    return 0
