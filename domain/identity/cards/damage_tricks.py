"""The tricks that deal damage at once: 决斗, 南蛮入侵, 万箭齐发 and 火攻."""

from itertools import cycle

from domain.identity.verbs import (
    Damage,
    Hit,
    Referee,
    Text,
    another,
    card,
    choose_cards,
    damage_of,
    demand_play,
    discard,
    hurt,
    show,
    strike,
    warn,
    warning_words,
)
from domain.kernel.cards import faces

_DUEL = warning_words(
    "say.duel",
    "你正与{source}决斗：打出【杀】，否则受到 {damage} 点伤害。",
    "You are in a Duel with {source}: play a Slash, or take {damage} damage.",
)
_DUEL_TWO = warning_words(
    "say.duel.two",
    "你正与{source}决斗：须连续打出两张【杀】，否则受到 {damage} 点伤害。",
    "You are in a Duel with {source}: play two Slashes in a row, or take {damage} damage.",
)


async def _duel(game: Referee, hit: Hit) -> None:
    use = hit.use
    for seat, rival in cycle([(hit.target, use.user), (use.user, hit.target)]):
        cause = hit.context()._replace(source=rival, on=seat)
        rebound = Damage(rival, seat, about="duel", cards=use.card.cards)
        damage = damage_of(hit) if seat == hit.target else rebound
        for say in (_DUEL_TWO, _DUEL) if seat in hit.doubled else (_DUEL,):
            if not await demand_play(game, seat, "slash", warn(game, say, cause, damage)):
                await hurt(game, damage)
                return


card(
    "duel",
    "决斗",
    "Duel",
    Text(
        "与一名其他角色轮流打出【杀】，对方先出。先停下的一方受到另一方造成的 1 点伤害。",
        "You and another player play Slashes in turn, they first. Whoever stops takes 1 damage "
        "from the other.",
    ),
    kind="trick",
    aim="chosen",
    fits=another,
    threat=1,
    effect=_duel,
)

_ONSLAUGHT = {
    "slash": warning_words(
        "say.barbarian_invasion",
        "{source}使用了【{about}】：打出【杀】，否则受到 {damage} 点伤害。",
        "{source} used {about}: play a Slash, or take {damage} damage.",
    ),
    "dodge": warning_words(
        "say.arrow_barrage",
        "{source}使用了【{about}】：打出【闪】，否则受到 {damage} 点伤害。",
        "{source} used {about}: play a Dodge, or take {damage} damage.",
    ),
}


async def _onslaught(game: Referee, hit: Hit, answer: str) -> None:
    warned = warn(game, _ONSLAUGHT[answer], hit.context(), damage_of(hit))
    if not await demand_play(game, hit.target, answer, warned):
        await strike(game, hit)


card(
    "barbarian_invasion",
    "南蛮入侵",
    "Barbarian Invasion",
    Text(
        "其他角色依次打出【杀】，不打出的受到你造成的 1 点伤害。",
        "In turn, everyone else who does not play a Slash takes 1 damage from you.",
    ),
    kind="trick",
    aim="others",
    threat=1,
    effect=lambda game, hit: _onslaught(game, hit, "slash"),
)

card(
    "arrow_barrage",
    "万箭齐发",
    "Arrow Barrage",
    Text(
        "其他角色依次打出【闪】，不打出的受到你造成的 1 点伤害。",
        "In turn, everyone else who does not play a Dodge takes 1 damage from you.",
    ),
    kind="trick",
    aim="others",
    threat=1,
    effect=lambda game, hit: _onslaught(game, hit, "dodge"),
)


_SHOW = warning_words(
    "say.fire_attack.show",
    "{source}对你使用了【火攻】：展示一张手牌。若其弃置同花色的牌，你受到 {damage} 点火焰伤害。",
    "{source} used Fire Attack on you: show a hand card. If they discard one of its suit, you "
    "take {damage} fire damage.",
)
_BURN = warning_words(
    "say.fire_attack.burn",
    "{on}展示了 {cards}。弃置一张同花色的手牌，即可对其造成 {damage} 点火焰伤害。",
    "{on} showed {cards}. Discard a hand card of that suit to deal them {damage} fire damage.",
)


async def _fire_attack(game: Referee, hit: Hit) -> None:
    user, target = hit.use.user, hit.target
    say, cause, vital = warn(game, _SHOW, hit.context(), damage_of(hit))
    shown = await choose_cards(
        game, target, "show", game[target].hand, 1, say, cause, vital=vital and game.forewarns
    )
    if not shown:
        return
    show(game, target, shown)
    fuel = [each for each in game[user].hand if each.suit == shown[0].suit]
    say, cause, _ = warn(game, _BURN, hit.context()._replace(shown=faces(shown)), damage_of(hit))
    paid = await choose_cards(
        game, user, "discard", fuel, 1, say, cause, optional=True, secret=True
    )
    if paid:
        await discard(game, user, paid)
        await strike(game, hit)


card(
    "fire_attack",
    "火攻",
    "Fire Attack",
    Text(
        "一名有手牌的角色展示一张手牌。你可以弃置一张同花色的手牌，对其造成 1 点火焰伤害。",
        "A player shows one of their hand cards. Discard a hand card of its suit, if you wish, "
        "to deal them 1 fire damage.",
    ),
    kind="trick",
    aim="chosen",
    nature="fire",
    threat=1,
    fits=lambda table, _, target: bool(table[target].hand),
    effect=_fire_attack,
)
