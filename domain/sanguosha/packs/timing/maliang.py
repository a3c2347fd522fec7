"""马良."""

from domain.sanguosha.kit import (
    Card,
    General,
    Moment,
    Move,
    Offer,
    Picked,
    Referee,
    Seat,
    Use,
    at,
    condition,
    ev,
    only,
    to,
)

maliang = General("maliang", "马良", "Ma Liang", "shu", hp=3)

zishu = maliang.skill(
    "zishu",
    "自书",
    "Own Hand",
    "compulsory",
    zh="你在自己回合内每次获得牌（因此技能获得的除外），再摸一张。其他角色的回合结束时，"
    "你在该回合得到的手牌进入弃牌堆。",
    en="Each time you gain cards in your turn, except by this skill, you draw one "
    "more. As another player's turn ends, the hand cards that you gained in it go to the "
    "discard pile.",
)


def _gained_otherwise(game: Referee, me: Seat, moved: Move) -> bool:
    return any(each.to == to.HAND[me] and each.skill != "zishu" for each in moved.transfers)


@zishu.must(at.MOVED, of=_gained_otherwise, when=[only.in_my_turn])
async def draw_one_more(game: Referee, me: Seat, _: Move) -> None:
    await game.draw(me)


def _gained_this_turn(game: Referee, me: Seat) -> list[Card]:
    moves = [x for x in game.table.this_turn if type(x) is ev.CardsMoved and x.to == to.HAND[me]]
    gained = [card for each in moves for card in each.cards]
    return [card for card in game[me].hand if card in gained and game.table.turn.inside]


@condition("手里没有本回合得到的牌", "they hold no card gained in this turn")
def holds_new_cards(game: Referee, me: Seat, _: Moment) -> bool:
    return bool(_gained_this_turn(game, me))


@zishu.must(at.E1, of="others", when=[holds_new_cards])
async def give_them_up(game: Referee, me: Seat, _: Moment) -> None:
    await game.put(_gained_this_turn(game, me), to.DISCARD, by=me)


yingyuan = maliang.skill(
    "yingyuan",
    "应援",
    "Send Aid",
    zh="你的回合内，你使用的牌结算完后，可以把它交给一名其他角色。每种牌名每回合一次。",
    en="In your turn, once a card that you used has resolved, you may give it to another "
    "player. Each card name once a turn.",
)


def _limit(use: Use) -> str:
    return f"yingyuan.{use.card.family}"


@condition("本回合已给出过同名的牌", "a card of that name was already given this turn")
def name_is_new(game: Referee, me: Seat, use: Use) -> bool:
    return not game.marked(me, _limit(use))


def _anyone_else(game: Referee, me: Seat, use: Use) -> list[Offer]:
    return [Offer(targets=game.others(me))] if game.still_resolving(use.card.cards) else []


@yingyuan.may(
    at.RESOLVED,
    "发动【应援】，把这张【{about}】交给一名其他角色？",
    "Invoke Send Aid, to give this {about} to another player?",
    when=[only.in_my_turn, name_is_new],
    offers=_anyone_else,
)
async def pass_it_on(game: Referee, me: Seat, use: Use, picked: Picked) -> None:
    game.mark(me, _limit(use), "turn")
    await game.give(me, game.still_resolving(use.card.cards), picked.target)
