"""The weapons, the armour and the horse."""

from domain.sanguosha.kit import (
    Card,
    Damage,
    Equipment,
    Hit,
    Move,
    Referee,
    Seat,
    at,
    condition,
    only,
)

guding_blade = Equipment(
    "guding_blade",
    "古锭刀",
    "Guding Blade",
    "weapon",
    zh="你的【杀】对没有手牌的目标伤害 +1。",
    en="Your Slash deals 1 more damage to a target with an empty hand.",
    reach=2,
)


@condition("目标还有手牌", "the target has hand cards")
def empty_handed(game: Referee, me: Seat, damage: Damage) -> bool:
    return not game[damage.target].hand


@guding_blade.alters_damage(at.DEALING, when=[only.by_slash, empty_handed])
def cut_deep(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


vermilion_fan = Equipment(
    "vermilion_fan",
    "朱雀羽扇",
    "Vermilion Fan",
    "weapon",
    zh="你手中的普通【杀】可以当【火杀】使用。",
    en="A plain Slash from your hand can be used as a Fire Slash.",
    reach=4,
)


def _plain_slashes(game: Referee, me: Seat) -> list[Card]:
    return [card for card in game[me].hand if game.face(card).name == "slash"]


vermilion_fan.converts("fire_slash", _plain_slashes, used_only=True)


vine_armor = Equipment(
    "vine_armor",
    "藤甲",
    "Vine Armour",
    "armor",
    zh="普通【杀】、【南蛮入侵】和【万箭齐发】对你无效，但你受到的火焰伤害 +1。",
    en="A plain Slash, Barbarian Invasion and Arrow Barrage have no effect on you, but fire "
    "deals you 1 more damage.",
)


@condition("它挡不住这张牌", "it does not stop this card")
def is_blunt(game: Referee, me: Seat, hit: Hit) -> bool:
    return hit.use.card.name in ("slash", "barbarian_invasion", "arrow_barrage")


vine_armor.immune_to(when=[is_blunt])


@vine_armor.alters_damage(at.TAKING, when=[only.is_fire])
def catch_fire(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1


silver_lion = Equipment(
    "silver_lion",
    "白银狮子",
    "Silver Lion",
    "armor",
    zh="你每次至多受到 1 点伤害。它离开你的装备区时，你回复 1 点体力。",
    en="No damage to you is more than 1. When it leaves your equipment you regain 1 HP.",
)


@condition("伤害不超过 1 点", "the damage is no more than 1")
def is_heavy(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.amount > 1


@silver_lion.alters_damage(at.TAKING, when=[is_heavy])
def soften(game: Referee, me: Seat, amount: int) -> int:
    return 1


def _lion_left(game: Referee, me: Seat, moved: Move) -> bool:
    lost = moved.lost(me, "equipment")
    return bool(lost) and any(each.name == "silver_lion" for each in lost)


@silver_lion.must(at.MOVED, of=_lion_left, when=[only.wounded])
async def parting_gift(game: Referee, me: Seat, _: Move) -> None:
    await game.recover(me)


hualiu = Equipment(
    "hualiu",
    "骅骝",
    "Hualiu",
    "defensive_horse",
    zh="其他角色到你的距离 +1。",
    en="You are 1 farther from everyone who acts on you.",
)
hualiu.distance_from_others(+1)
