"""杀, 闪, 桃 and 酒."""

from domain.identity.engine.roster import roster_of
from domain.identity.engine.triggers import fire
from domain.identity.events import CardUsed
from domain.identity.verbs import (
    Hit,
    Need,
    Referee,
    Seat,
    Table,
    Text,
    Use,
    at,
    card,
    damage_of,
    demand_use,
    family,
    foreseen,
    is_lethal,
    is_marked,
    mark,
    recover,
    strike,
    this_phase,
    unmark,
    value_of,
    words,
)

DRUNK = "drunk"
words(f"name.{DRUNK}", "酒意", "Drunk")
_DODGE = words(
    "say.dodge",
    "{source}对你使用了【{about}】：使用【闪】，否则受到 {amount} 点伤害。",
    "{source} used {about} on you: use a Dodge, or take {amount} damage.",
)
_TWO_DODGES = words(
    "say.dodge.two",
    "{source}对你使用了【{about}】：须连续使用两张【闪】，否则受到 {amount} 点伤害。",
    "{source} used {about} on you: use two Dodges in a row, or take {amount} damage.",
)


def _may_slash_again(table: Table, user: Seat, counted: bool) -> bool:
    if not counted or roster_of(table).kits[user].unlimited_slashes:
        return True
    for event in this_phase(table):
        if type(event) is CardUsed and event.counted and family(event.card.name) == "slash":
            return False
    return True


async def _spend_wine(game: Referee, use: Use) -> None:
    if is_marked(game, use.user, DRUNK):
        use.bonus += value_of(game, use.user, DRUNK)
        unmark(game, use.user, DRUNK)


async def _dodges(game: Referee, hit: Hit) -> bool:
    amount, vital = 0, False
    for say in (_TWO_DODGES, _DODGE) if hit.target in hit.doubled else (_DODGE,):
        # The first Dodge may change what is at stake, as when it empties the hand.
        if game.forewarns or not amount:
            amount, vital = foreseen(game, damage_of(hit)), is_lethal(game, hit.target, hit)
        need = Need(("dodge",), say, hit.context()._replace(amount=amount), vital=vital)
        if await demand_use(game, hit.target, need) is None:
            return False
    return True


async def _slash(game: Referee, hit: Hit) -> None:
    if not hit.undodgeable and await _dodges(game, hit):
        hit.dodged = True
        game.stop_piercing(hit)
        await fire(game, at.DODGED, hit)
    if not hit.dodged:
        await strike(game, hit)


for _id, _zh, _en, _nature, _zh_damage, _en_damage in (
    ("slash", "杀", "Slash", "normal", "伤害", "damage"),
    ("fire_slash", "火杀", "Fire Slash", "fire", "火焰伤害", "fire damage"),
    ("thunder_slash", "雷杀", "Thunder Slash", "thunder", "雷电伤害", "thunder damage"),
):
    card(
        _id,
        _zh,
        _en,
        Text(
            f"选择攻击范围内的一名其他角色，其不用【闪】便受到 1 点{_zh_damage}。"
            "各种【杀】合计每个出牌阶段一张。",
            f"Attack another player in range for 1 {_en_damage}; a Dodge stops it. One Slash of "
            "any kind in each play phase.",
        ),
        kind="basic",
        aim="chosen",
        family="slash",
        nature=_nature,
        within="range",
        threat=1,
        allowed=_may_slash_again,
        declared=_spend_wine,
        effect=_slash,
    )

card(
    "dodge",
    "闪",
    "Dodge",
    Text(
        "躲开一张指向你的【杀】或【万箭齐发】。不能主动使用。",
        "Avoid a Slash or an Arrow Barrage aimed at you. It is only ever an answer.",
    ),
    kind="basic",
    aim="nobody",
)


async def _peach(game: Referee, hit: Hit) -> None:
    recover(game, hit.target, 1 + hit.bonus, hit.use.user)


card(
    "peach",
    "桃",
    "Peach",
    Text(
        "回复 1 点体力：出牌阶段用于受伤的自己，或在任何人濒死时救他。",
        "Restores 1 HP: to you in your play phase if you are wounded, or to anyone who is dying.",
    ),
    kind="basic",
    aim="self",
    fits=lambda table, _, target: table[target].wounded,
    effect=_peach,
)


def _has_not_drunk(table: Table, user: Seat, counted: bool) -> bool:
    return not any(
        type(event) is CardUsed
        and (event.seat, event.card.name) == (user, "wine")
        and event.about != "dying"
        for event in table.this_turn
    )


async def _wine(game: Referee, hit: Hit) -> None:
    if hit.use.answers.about == "dying":
        recover(game, hit.target)
    else:
        mark(game, hit.target, DRUNK, "turn", seen_by="all")


card(
    "wine",
    "酒",
    "Wine",
    Text(
        "每回合一次，令你本回合使用的下一张【杀】伤害 +1。自己濒死时也可使用，改为回复 1 点体力，"
        "不计次数。",
        "Once a turn: the next Slash that you use this turn deals 1 more damage. If you are "
        "dying it restores 1 HP instead, with no limit.",
    ),
    kind="basic",
    aim="self",
    allowed=_has_not_drunk,
    effect=_wine,
)
