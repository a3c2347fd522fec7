"""The tricks that deal damage at once: 决斗, 南蛮入侵 and 万箭齐发."""

from functools import partial
from itertools import cycle

from domain.sanguosha.kit import CardType, Damage, Hit, Referee

duel = CardType(
    "duel",
    "决斗",
    "Duel",
    "trick",
    zh="与一名其他角色轮流打出【杀】，对方先出。先停下的一方受到另一方造成的 1 点伤害。",
    en="You and another player play Slashes in turn, they first. Whoever stops takes 1 damage "
    "from the other.",
    damage=1,
)
duel.fits(lambda game, user, target: user != target)
_DUEL = duel.says(
    "",
    "你正与{source}决斗：打出【杀】，否则受到 {damage} 点伤害。",
    "You are in a Duel with {source}: play a Slash, or take {damage} damage.",
)
_DUEL_TWO = duel.says(
    "two",
    "你正与{source}决斗：须连续打出两张【杀】，否则受到 {damage} 点伤害。",
    "You are in a Duel with {source}: play two Slashes in a row, or take {damage} damage.",
)


@duel.effect
async def fight(game: Referee, hit: Hit) -> None:
    use = hit.use
    for seat, rival in cycle([(hit.target, use.user), (use.user, hit.target)]):
        damage = hit.damage() if seat == hit.target else Damage(rival, seat, cards=use.card.cards)
        for say in (_DUEL_TWO, _DUEL) if seat in hit.doubled else (_DUEL,):
            if not await game.demand_play(
                seat, say, "slash", during=hit, source=rival, on=seat, warns=damage
            ):
                await game.hurt(damage)
                return


async def _answer_or_suffer(say: str, family: str, game: Referee, hit: Hit) -> None:
    if not await game.demand_play(hit.target, say, family, during=hit, warns=hit.damage()):
        await game.hurt(hit.damage())


barbarian_invasion = CardType(
    "barbarian_invasion",
    "南蛮入侵",
    "Barbarian Invasion",
    "trick",
    zh="其他角色依次打出【杀】，不打出的受到你造成的 1 点伤害。",
    en="In turn, everyone else who does not play a Slash takes 1 damage from you.",
    aim="others",
    damage=1,
)
_INVADED = barbarian_invasion.says(
    "",
    "{source}使用了【{about}】：打出【杀】，否则受到 {damage} 点伤害。",
    "{source} used {about}: play a Slash, or take {damage} damage.",
)
barbarian_invasion.effect(partial(_answer_or_suffer, _INVADED, "slash"))


arrow_barrage = CardType(
    "arrow_barrage",
    "万箭齐发",
    "Arrow Barrage",
    "trick",
    zh="其他角色依次打出【闪】，不打出的受到你造成的 1 点伤害。",
    en="In turn, everyone else who does not play a Dodge takes 1 damage from you.",
    aim="others",
    damage=1,
)
_SHOT_AT = arrow_barrage.says(
    "",
    "{source}使用了【{about}】：打出【闪】，否则受到 {damage} 点伤害。",
    "{source} used {about}: play a Dodge, or take {damage} damage.",
)
arrow_barrage.effect(partial(_answer_or_suffer, _SHOT_AT, "dodge"))
