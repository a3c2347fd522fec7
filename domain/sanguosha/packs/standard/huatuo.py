"""华佗."""

from domain.sanguosha.kit import General, Offer, Picked, Referee, Seat

huatuo = General("huatuo", "华佗", "Hua Tuo", "qun", hp=3)

jijiu = huatuo.skill(
    "jijiu",
    "急救",
    "First Aid",
    zh="在你的回合之外，你的红色牌可以当【桃】使用。",
    en="Outside your turn, your red cards can be used as Peaches.",
)


jijiu.converts(
    "peach", lambda game, me: [] if game.in_turn(me) else game.having(game[me].cards, "red")
)


qingnang = huatuo.skill(
    "qingnang",
    "青囊",
    "Green Satchel",
    zh="每个出牌阶段一次，弃置一张手牌，令一名受伤的角色回复 1 点体力。",
    en="Once in each play phase, discard a hand card to restore 1 HP to any wounded player.",
)


def _patients(game: Referee, me: Seat) -> list[Offer]:
    return [Offer(game[me].hand, [seat for seat in game.living() if game[seat].wounded])]


@qingnang.action(_patients, once="phase")
async def treat(game: Referee, me: Seat, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.recover(picked.target, 1, me)
