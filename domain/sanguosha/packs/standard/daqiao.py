"""大乔."""

from domain.sanguosha.kit import Card, General, Hit, Offer, Picked, Referee, Seat, at, only

daqiao = General("daqiao", "大乔", "Da Qiao", "wu", hp=3, gender="female")

guose = daqiao.skill(
    "guose",
    "国色",
    "Allure",
    zh="你的方块牌可以当【乐不思蜀】使用。",
    en="Your diamonds can be used as Indulgence.",
)


guose.converts("indulgence", lambda game, me: game.having(game[me].cards, "diamond"))


liuli = daqiao.skill(
    "liuli",
    "流离",
    "Displace",
    zh="被【杀】指定时，你可以弃置一张牌，把它转给你攻击范围内的另一名角色（使用者除外）。",
    en="When a Slash is aimed at you, you may discard a card to turn it on another player in "
    "your range, but not on its user.",
    needs_third=True,
)


def _ways_out(game: Referee, me: Seat, hit: Hit) -> list[Offer]:
    legal = game.legal_targets(hit.use.user, hit.use.card, anywhere=True)
    by_reach: dict[tuple[Seat, ...], list[Card]] = {}
    for card in game[me].cards:
        spent = game.without(me, [card]) if card in game[me].equipment else game
        reach = tuple(seat for seat in spent.in_range(me) if seat in legal)
        by_reach.setdefault(reach, []).append(card)
    return [Offer(cards, reach) for reach, cards in by_reach.items()]


@liuli.may(
    at.TARGETED,
    "{source}对你使用了【{about}】。发动【流离】，弃置一张牌把它转给别人？",
    "{source} used {about} on you. Invoke Displace, discarding a card to pass it on?",
    of=only.slash_on_me,
    offers=_ways_out,
)
async def pass_it_on(game: Referee, me: Seat, hit: Hit, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.retarget(hit.use, drop=hit, add=picked.targets)
