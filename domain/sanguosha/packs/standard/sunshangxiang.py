"""孙尚香."""

from domain.sanguosha.kit import General, Move, Offer, Picked, Referee, Seat, at

sunshangxiang = General("sunshangxiang", "孙尚香", "Sun Shangxiang", "wu", hp=3, gender="female")

jieyin = sunshangxiang.skill(
    "jieyin",
    "结姻",
    "Betrothal",
    zh="每个出牌阶段一次，弃置两张手牌，令你和一名受伤的男性角色各回复 1 点体力。",
    en="Once in each play phase, discard two hand cards: you and a wounded man each regain 1 HP.",
)


def _wounded_men(game: Referee, me: Seat) -> list[Offer]:
    men = [seat for seat in game.others(me) if game[seat].gender == "male" and game[seat].wounded]
    return [Offer(game[me].hand, men, count=(2, 2))]


@jieyin.action(_wounded_men, once="phase")
async def heal_both(game: Referee, me: Seat, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.recover(me)
    await game.recover(picked.target, 1, me)


xiaoji = sunshangxiang.skill(
    "xiaoji",
    "枭姬",
    "Warrior Lady",
    zh="你的装备区每失去一张牌，你可以摸两张牌。",
    en="You may draw two cards for each card that leaves your equipment.",
)


@xiaoji.may(
    at.MOVED,
    "发动【枭姬】，每失去一件装备摸两张牌？",
    "Invoke Warrior Lady, to draw two cards for each piece of equipment lost?",
    of=lambda game, me, moved: bool(moved.lost(me, "equipment")),
)
async def draw_two_each(game: Referee, me: Seat, moved: Move) -> None:
    await game.draw(me, 2 * len(moved.lost(me, "equipment")))
