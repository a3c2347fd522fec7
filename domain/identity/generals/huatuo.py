"""华佗."""

from domain.identity.verbs import (
    PER_PHASE,
    Card,
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    discard,
    is_red,
    recover,
)

huatuo = General("huatuo", "华佗", "Hua Tuo", "qun", hp=3)

jijiu = huatuo.skill(
    "jijiu",
    "急救",
    "First Aid",
    Text(
        "在你的回合之外，你的红色牌可以当【桃】使用。",
        "Outside your turn, your red cards can be used as Peaches.",
    ),
)


@jijiu.converts("peach")
def red_cards_out_of_turn(game: Referee, me: Seat) -> list[Card]:
    return [] if game.table.in_turn(me) else list(filter(is_red, game[me].cards))


qingnang = huatuo.skill(
    "qingnang",
    "青囊",
    "Green Satchel",
    Text(
        "每个出牌阶段一次，弃置一张手牌，令一名受伤的角色回复 1 点体力。",
        "Once in each play phase, discard a hand card to restore 1 HP to any wounded player.",
    ),
)


def _patients(game: Referee, me: Seat) -> list[Offer]:
    return [Offer(game[me].hand, [seat for seat in game.living() if game[seat].wounded])]


@qingnang.action(_patients, PER_PHASE)
async def treat(game: Referee, me: Seat, picked: Picked) -> None:
    await discard(game, me, picked.cards)
    recover(game, picked.target, 1, me)
