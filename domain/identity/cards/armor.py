"""The armour."""

from domain.identity.conditions import is_fire, slash_on_me
from domain.identity.verbs import (
    Context,
    Damage,
    Hit,
    Made,
    Move,
    Referee,
    Seat,
    Text,
    at,
    condition,
    equipment,
    is_red,
    judge,
    recover,
)

eight_trigrams = equipment(
    "eight_trigrams",
    "八卦阵",
    "Eight Trigrams",
    Text(
        "每当你需要【闪】时，可以判定一次：红色即算作一张【闪】。",
        "Each time you need a Dodge you may judge once. A red card serves as the Dodge.",
    ),
    "armor",
)


@eight_trigrams.provides("dodge")
async def trust_to_luck(game: Referee, me: Seat, name: str, cause: Context) -> Made | None:
    lucky = await judge(game, me, "eight_trigrams", is_red, threat=cause.threat)
    return Made(name) if lucky else None


renwang_shield = equipment(
    "renwang_shield",
    "仁王盾",
    "Renwang Shield",
    Text("黑色的【杀】对你无效。", "A black Slash has no effect on you."),
    "armor",
)


@condition("这张【杀】不是黑色", "the Slash is not black")
def is_black_slash(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.use.card.color == "black"


def _nothing(game: Referee, me: Seat, amount: int) -> int:
    return 0


@renwang_shield.must(at.TAKING_EFFECT, of=slash_on_me, when=[is_black_slash], reckon=_nothing)
async def shrug_off(game: Referee, me: Seat, hit: Hit) -> None:
    hit.ineffective = True


vine_armor = equipment(
    "vine_armor",
    "藤甲",
    "Vine Armour",
    Text(
        "普通【杀】、【南蛮入侵】和【万箭齐发】对你无效，但你受到的火焰伤害 +1。",
        "A plain Slash, Barbarian Invasion and Arrow Barrage have no effect on you, but fire "
        "deals you 1 more damage.",
    ),
    "armor",
)


@condition("它挡不住这张牌", "it does not stop this card")
def is_blunt(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.use.card.name in ("slash", "barbarian_invasion", "arrow_barrage")


vine_armor.must(at.TAKING_EFFECT, when=[is_blunt], reckon=_nothing)(shrug_off)


@vine_armor.alters_damage(at.TAKING, when=[is_fire])
def catch_fire(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


silver_lion = equipment(
    "silver_lion",
    "白银狮子",
    "Silver Lion",
    Text(
        "你每次至多受到 1 点伤害。它离开你的装备区时，你回复 1 点体力。",
        "No damage to you is more than 1. When it leaves your equipment you regain 1 HP.",
    ),
    "armor",
)


@condition("伤害不超过 1 点", "the damage is no more than 1")
def is_heavy(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.amount > 1


@condition("没有受伤", "they are not wounded")
def is_wounded(game: Referee, me: Seat, _: Move) -> bool:
    return game[me].wounded


@silver_lion.alters_damage(at.TAKING, when=[is_heavy])
def soften(game: Referee, me: Seat, amount: int) -> int:
    return 1


def _lion_left(game: Referee, me: Seat, moved: Move) -> bool:
    return any(each.name == "silver_lion" for each in moved.lost(me, "equipment"))


@silver_lion.must(at.MOVED, of=_lion_left, when=[is_wounded])
async def parting_gift(game: Referee, me: Seat, _: Move) -> None:
    recover(game, me)
