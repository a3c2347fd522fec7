"""周善."""

from domain.identity.places import HAND
from domain.identity.verbs import (
    CARDS,
    PER_TURN,
    Card,
    Context,
    General,
    Hit,
    Made,
    Move,
    Offer,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    choose,
    choose_player,
    condition,
    discard_one,
    draw,
    give,
    is_marked,
    legs,
    lose_hp,
    mark,
    mark_of,
    move,
    pick_from,
    show,
    unmark,
    words,
)

zhoushan = General("zhoushan", "周善", "Zhou Shan", "wu", hp=4, pack="timing")
CHARGE = "an"
words(f"name.{CHARGE}", "安", "Charge")


def _charge(game: Referee, me: Seat) -> Card | None:
    found = mark_of(game.table, me, CHARGE)
    return found.card if found is not None and found.card in game[me].hand else None


miyun = zhoushan.skill(
    "miyun",
    "密运",
    "Smuggle",
    Text(
        "锁定技。每轮开始时，拿走并亮出一名其他角色的一张牌，称为“安”。每轮结束时，"
        "把“安”连同任意手牌交给一名其他角色，再把手牌摸至体力上限。“安”以别的方式离手，"
        "你失去 1 点体力。",
        "Compulsory. As a round starts, take and show another player's card: it is your charge. "
        "As the round ends, give it and any more hand cards to another player, then draw up to "
        "your max HP. Losing your charge in any other way costs you 1 HP.",
    ),
)
_FROM_WHOM = miyun.says(
    "take",
    "【密运】：选择一名角色，拿走其一张牌作为“安”。",
    "Smuggle: choose a player to take your charge from.",
)
_TO_WHOM = miyun.says(
    "give",
    "【密运】：选择得到“安”的角色，还可以附上其他手牌。之后你把手牌摸至体力上限。",
    "Smuggle: choose who gets your charge, and any more hand cards to go with it. You then draw "
    "up to your max HP.",
)


def _holders(game: Referee, me: Seat) -> list[Seat]:
    return [seat for seat in game.others(me) if game[seat].cards]


@condition("其他角色都没有牌", "no other player has a card")
def someone_has_cards(game: Referee, me: Seat, _: Tick) -> bool:
    return bool(_holders(game, me))


@miyun.must(at.ROUND_START, of="anyone", when=[someone_has_cards])
async def take_charge(game: Referee, me: Seat, _: Tick) -> None:
    owner = await choose_player(game, me, "miyun", _holders(game, me), _FROM_WHOM)
    assert owner is not None
    card = await pick_from(game, me, owner, game[owner].cards, "miyun", "say.pick.take")
    assert card is not None
    unmark(game, me, CHARGE)
    if not CARDS[card.name].token:
        mark(game, me, CHARGE, card=card, seen_by="all")
    await move(game, legs(game.table, [card], HAND[me], "take", me, "miyun", shown=True))


@condition("手中没有“安”", "they do not hold their charge")
def holds_charge(game: Referee, me: Seat, _: object) -> bool:
    return _charge(game, me) is not None


@miyun.must(at.ROUND_END, of="anyone", when=[holds_charge])
async def deliver(game: Referee, me: Seat, _: Tick) -> None:
    charge, hand = _charge(game, me), game[me].hand
    offers = [Offer(hand, sorted(game.others(me)), count=(0, len(hand)))]
    picked = await choose(game, me, "give", offers, _TO_WHOM, Context("miyun"), follows=True)
    assert picked is not None
    unmark(game, me, CHARGE)
    await give(
        game, me, [x for x in hand if x == charge or x in picked.cards], picked.target, "miyun"
    )
    await draw(game, me, game[me].max_hp - len(game[me].hand), "miyun")


def _charge_left(game: Referee, me: Seat, moved: Move) -> bool:
    found = mark_of(game.table, me, CHARGE)
    return found is not None and found.card in moved.lost(me, "hand")


@miyun.later(at.MOVED, of=_charge_left)
async def pay_for_the_loss(game: Referee, me: Seat, _: Move) -> None:
    unmark(game, me, CHARGE)
    await lose_hp(game, me)


danying = zhoushan.skill(
    "danying",
    "胆迎",
    "Bold Front",
    Text(
        "每回合一次，亮出“安”，视为使用或打出一张【杀】或【闪】。本回合下一个以你为目标的牌，"
        "其使用者弃置你一张牌。",
        "Once a turn, show your charge to use or play a Slash or a Dodge without a card. The "
        "next card aimed at you this turn lets its user discard one of yours.",
    ),
)


@danying.provides(
    "slash",
    "dodge",
    available=lambda game, me: _charge(game, me) is not None,
    once=PER_TURN,
    certain=True,
)
async def show_the_charge(game: Referee, me: Seat, name: str, _: Context) -> Made:
    charge = _charge(game, me)
    assert charge is not None
    show(game, me, [charge])
    mark(game, me, "danying", "turn", seen_by="all")
    return Made(name)


@danying.later(
    at.TARGETED, of=lambda game, me, hit: hit.target == me and is_marked(game, me, "danying")
)
async def stand_exposed(game: Referee, me: Seat, hit: Hit) -> None:
    unmark(game, me, "danying")
    await discard_one(game, hit.use.user, me, game[me].cards, "danying")
