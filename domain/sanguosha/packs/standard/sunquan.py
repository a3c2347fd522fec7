"""孙权."""

from domain.sanguosha.kit import General, Hit, Moment, Offer, Picked, Referee, Seat, at, condition

sunquan = General("sunquan", "孙权", "Sun Quan", "wu", hp=4)

zhiheng = sunquan.skill(
    "zhiheng",
    "制衡",
    "Balance",
    zh="每个出牌阶段一次，弃置任意张牌，再摸同样多的牌。",
    en="Once in each play phase, discard any of your cards and draw as many new ones.",
)


def _any_cards(game: Referee, me: Seat, _: object = None) -> list[Offer]:
    cards = game[me].hand if game.rules == "primer" else game[me].cards
    return [Offer(cards, count=(1, None))]


@zhiheng.action(_any_cards, once="phase")
async def exchange(game: Referee, me: Seat, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.draw(me, len(picked.cards))


@zhiheng.may(
    at.START["prepare"],
    "发动【制衡】，弃置手牌并摸同样多的牌？",
    "Invoke Balance, to discard hand cards and draw as many?",
    of=lambda game, me, moment: moment.seat == me and game.rules == "primer",
    offers=_any_cards,
)
async def exchange_early(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await exchange(game, me, picked)


jiuyuan = sunquan.skill(
    "jiuyuan",
    "救援",
    "Relief",
    "lord",
    "compulsory",
    zh="你濒死时，其他吴势力角色的每张【桃】多回复 1 点体力。",
    en="While you are dying, each Peach from another Wu player restores 1 more HP.",
)


def _peach_while_dying(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.target == me and hit.use.card.name == "peach" and me in game.dying


@condition("这张【桃】不是其他吴势力角色使用的", "the Peach is not from another Wu player")
def from_wu(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.use.user != me and game[hit.use.user].kingdom == "wu"


@jiuyuan.must(at.TAKING_EFFECT, of=_peach_while_dying, when=[from_wu])
async def heal_more(game: Referee, me: Seat, hit: Hit) -> None:
    hit.strengthen()
