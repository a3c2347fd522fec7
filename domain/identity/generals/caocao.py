"""曹操."""

from domain.identity.verbs import (
    Context,
    Damage,
    General,
    Made,
    Referee,
    Seat,
    Text,
    at,
    call_on,
    condition,
    countrymen,
    gain,
    still_resolving,
)

caocao = General("caocao", "曹操", "Cao Cao", "wei", hp=4, offered_to_lord=True)

jianxiong = caocao.skill(
    "jianxiong",
    "奸雄",
    "Villain's Gain",
    Text(
        "一张牌对你造成伤害后，你可以把它收入手中。",
        "After a card damages you, you may take it into your hand.",
    ),
)


@condition("没有仍在结算的牌", "no card that dealt it is still being resolved")
def cards_remain(game: Referee, me: Seat, damage: Damage) -> bool:
    return bool(still_resolving(game, damage.cards))


@jianxiong.may(
    at.DAMAGE_TAKEN,
    (
        "发动【奸雄】，获得伤到你的【{about}】？",
        "Invoke Villain's Gain, to keep the {about} that hurt you?",
    ),
    when=[cards_remain],
)
async def keep_the_cards(game: Referee, me: Seat, damage: Damage) -> None:
    await gain(game, me, still_resolving(game, damage.cards), "jianxiong")


hujia = caocao.skill(
    "hujia",
    "护驾",
    "Escort",
    Text(
        "主公技。你需要【闪】时，可以请其他魏势力角色替你打出。",
        "Lord skill. When you need a Dodge, you may ask the other Wei players to play it for you.",
    ),
    lord=True,
)


@hujia.provides("dodge", available=lambda game, me: bool(countrymen(game, me, "wei")))
async def call_the_guard(game: Referee, me: Seat, name: str, _: Context) -> Made | None:
    return await call_on(game, me, "wei", name, "hujia")
