"""曹操."""

from domain.sanguosha.kit import Damage, General, Referee, Seat, UsedCard, at, condition

caocao = General("caocao", "曹操", "Cao Cao", "wei", hp=4)

jianxiong = caocao.skill(
    "jianxiong",
    "奸雄",
    "Villain's Gain",
    zh="一张牌对你造成伤害后，你可以把它收入手中。",
    en="After a card damages you, you may take it into your hand.",
)


@condition("没有仍在结算的牌", "no card that dealt it is still being resolved")
def cards_remain(game: Referee, me: Seat, damage: Damage) -> bool:
    return bool(game.still_resolving(damage.cards))


@jianxiong.may(
    at.DAMAGE_TAKEN,
    "发动【奸雄】，获得伤到你的【{about}】？",
    "Invoke Villain's Gain, to keep the {about} that hurt you?",
    when=[cards_remain],
)
async def keep_the_cards(game: Referee, me: Seat, damage: Damage) -> None:
    await game.gain(me, game.still_resolving(damage.cards))


hujia = caocao.skill(
    "hujia",
    "护驾",
    "Escort",
    "lord",
    zh="你需要【闪】时，可以请其他魏势力角色替你打出。",
    en="When you need a Dodge, you may ask the other Wei players to play it for you.",
)


@hujia.provides("dodge", available=lambda game, me: bool(game.others(me, "wei")))
async def call_the_guard(game: Referee, me: Seat, card: UsedCard) -> UsedCard | None:
    return await game.call_on(me, game.others(me, "wei"), card.family)
