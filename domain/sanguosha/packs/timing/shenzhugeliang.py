"""神诸葛亮."""

from domain.sanguosha.kit import (
    Card,
    Damage,
    General,
    Moment,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
    only,
    then_cards,
    to,
)

shenzhugeliang = General("shenzhugeliang", "神诸葛亮", "Divine Zhuge Liang", "god", hp=3)
STARS = 7

qixing = shenzhugeliang.skill(
    "qixing",
    "七星",
    "Seven Stars",
    zh="游戏开始时，把牌堆顶七张牌扣为只有你能看的“星”。此时以及你每个摸牌阶段结束时，"
    "可以用手牌等量交换“星”。",
    en="At game start the top seven cards become your stars, which only you see. Then, and "
    "after each of your draws, you may trade hand cards for stars one for one.",
)
qixing.names("stars", "星", "Stars", pile="hidden")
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
qixing.guides("cards", "选择要换出去的手牌", "Pick the hand cards to give up")


def _for_stars(game: Referee, me: Seat, say: str, offer: Offer) -> list[Offer]:
    """An offer that goes on to a star for each thing picked."""
    stars = game.pile(me, "stars")
    offer.then = (then_cards(game, say, stars, as_many=True),)
    return [offer] if stars else []


def _hand_for_stars(game: Referee, me: Seat, _: Moment) -> list[Offer]:
    return _for_stars(game, me, _TAKE, Offer(game[me].hand, count=(1, len(game.pile(me, "stars")))))


@qixing.must(at.GAME_START, of="anyone")
async def light_the_stars(game: Referee, me: Seat, moment: Moment) -> None:
    await game.take_top(STARS, to.pile(me, "stars", hidden=True), me)
    picked = await game.may(me, _FIRST_SWAP, *_hand_for_stars(game, me, moment))
    if picked is not None:
        await trade(game, me, moment, picked)


@qixing.may(at.END["draw"], *_SWAP, offers=_hand_for_stars)
async def trade(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    stars = await _pick_stars(game, me, len(picked.cards), _TAKE)
    sky = to.pile(me, "stars", hidden=True)
    await game.move(
        game.transfer(picked.cards, sky, by=me), game.transfer(stars, to.HAND[me], by=me)
    )


async def _pick_stars(game: Referee, me: Seat, count: int, say: str) -> tuple[Card, ...]:
    return await game.choose_cards(me, say, "pick", game.pile(me, "stars"), count, amount=count)


async def _call_weather(game: Referee, me: Seat, weather: str, targets: tuple[Seat, ...]) -> None:
    stars = await _pick_stars(game, me, len(targets), _SPEND)
    for seat in targets:
        game.mark(seat, weather, "own_S6", by=me, seen_by="all")
    await game.put(stars, to.DISCARD, "done", me)


kuangfeng = shenzhugeliang.skill(
    "kuangfeng",
    "狂风",
    "Gale",
    zh="结束阶段，可以消耗一张“星”，令一名角色受到的火焰伤害 +1，直到你下次进入回合。",
    en="As your finish phase starts, you may spend a star: fire deals one player 1 more damage "
    "until you next enter a turn.",
)
kuangfeng.marks(until="own_S6", on="anyone")
kuangfeng.guides("targets", "选择谁将更怕火", "Pick whom fire will hurt more")


@kuangfeng.may(
    at.START["finish"],
    "发动【狂风】？消耗一张“星”，令一名角色受到的火焰伤害 +1。",
    "Invoke Gale? Spend a star, and fire deals one player 1 more damage.",
    offers=lambda game, me, _: _for_stars(game, me, _SPEND, Offer(targets=game.living())),
)
async def raise_the_wind(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await _call_weather(game, me, "kuangfeng", picked.targets)


@kuangfeng.alters_damage(
    at.DAMAGE_BEGINS,
    of=lambda game, me, damage: game.marked(damage.target, "kuangfeng", by=me),
    when=[only.is_fire],
    manner="later",
)
def fan_the_flames(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


dawu = shenzhugeliang.skill(
    "dawu",
    "大雾",
    "Fog",
    zh="结束阶段，可以消耗若干“星”，令同样多的角色只会受到雷电伤害，直到你下次进入回合。",
    en="As your finish phase starts, you may spend stars to shield as many players from all "
    "damage but thunder until you next enter a turn.",
)
dawu.marks(until="own_S6", on="anyone")
dawu.guides("targets", "选择要保护的角色", "Pick whom to shield")


def _one_player_a_star(game: Referee, me: Seat, _: Moment) -> list[Offer]:
    shielded = Offer(targets=game.living(), aims=(1, len(game.pile(me, "stars"))))
    return _for_stars(game, me, _SPEND, shielded)


@dawu.may(
    at.START["finish"],
    "发动【大雾】？每消耗一张“星”，保护一名角色不受非雷电伤害。",
    "Invoke Fog? Each star that you spend shields one player from all damage but thunder.",
    offers=_one_player_a_star,
)
async def call_the_fog(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await _call_weather(game, me, "dawu", picked.targets)


@condition("雷电伤害不受阻挡", "thunder passes through")
def is_not_thunder(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.nature != "thunder"


@dawu.alters_damage(
    at.DAMAGE_BEGINS,
    of=lambda game, me, damage: game.marked(damage.target, "dawu", by=me),
    when=[is_not_thunder],
    manner="later",
)
def hide(game: Referee, me: Seat, amount: int) -> int:
    return 0
