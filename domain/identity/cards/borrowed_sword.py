"""借刀杀人, the one trick that names a player beyond its target."""

from domain.identity.verbs import (
    Hit,
    Need,
    Offer,
    Referee,
    Seat,
    Table,
    Text,
    Use,
    card,
    choose,
    choose_cards,
    choose_player,
    demand_use,
    give,
    legal_targets,
    more_targets,
    then_a_player,
    without,
    words,
    worn,
)

_NAME_VICTIM = words(
    "say.borrowed_sword.victim",
    "【借刀杀人】：选择要{on}去杀的角色。",
    "Borrowed Sword: choose whom {on} must attack.",
)
_BORROWED = words(
    "say.borrowed_sword",
    "{source}要你对{on}使用【杀】，否则交出你的武器。",
    "{source} tells you to use a Slash on {on}. If you do not, you hand over your weapon.",
)
_HAND_OVER = words(
    "say.borrowed_sword.give",
    "【借刀杀人】：把你的武器交给{source}。",
    "Borrowed Sword: hand your weapon to {source}.",
)
words(
    "pick.borrowed_sword.targets",
    "选择向谁借刀：他不出【杀】就要交出武器",
    "Pick who must Slash, or else hand you their weapon",
)
words(
    "pick.borrowed_sword.whole",
    "【借刀杀人】：{source}对{on}使用【杀】，否则把武器交给你",
    "Borrowed Sword: {source} must Slash {on}, or hand you the weapon",
)


def _armed_with_a_victim(table: Table, user: Seat, target: Seat) -> bool:
    armed = user != target and worn(table, target, "weapon") is not None
    return armed and bool(legal_targets(table, target, "slash"))


async def _name_victim(game: Referee, hit: Hit, table: Table | None = None) -> None:
    offers = [Offer(targets=legal_targets(table or game.table, hit.target, "slash"))]
    user, cause = hit.use.user, hit.context()
    picked = await choose(game, user, "borrowed_sword", offers, _NAME_VICTIM, cause, follows=True)
    hit.victim = None if picked is None else picked.target


async def _name_victims(game: Referee, use: Use) -> None:
    table = without(game.table, use.user, use.card.cards)
    await _name_victim(game, use.hits[0], table)
    for ability, more in more_targets(game.table, use.user, use.card).items():
        for _ in range(more):
            armed = [
                x for x in legal_targets(table, use.user, use.card.name) if x not in use.targets
            ]
            holder = await choose_player(
                game, use.user, ability, armed, "say.more_targets", optional=True
            )
            if holder is None:
                break
            game.announce(use.user, ability)
            use.hits.append(Hit(use, holder))
            await _name_victim(game, use.hits[-1], table)


async def _borrowed_sword(game: Referee, hit: Hit) -> None:
    holder, user = hit.target, hit.use.user
    if worn(game.table, holder, "weapon") is None:
        return
    if hit.victim in legal_targets(game.table, holder, "slash"):
        cause = hit.context()._replace(on=hit.victim)
        need = Need(("slash",), _BORROWED, cause, aimed=True, target=hit.victim)
        if await demand_use(game, holder, need) is not None:
            return
    if (weapon := worn(game.table, holder, "weapon")) is not None and game[user].alive:
        # A forced pick, so that an explanation shows it and a scenario may spell it out.
        cause = hit.context()
        owed = await choose_cards(game, holder, "give", [weapon], 1, _HAND_OVER, cause)
        await give(game, holder, owed, user, "borrowed_sword")


card(
    "borrowed_sword",
    "借刀杀人",
    "Borrowed Sword",
    Text(
        "选择一名装备着武器的其他角色，再指定他杀得到的一名角色。他要么对该角色使用【杀】，"
        "要么把武器交给你。",
        "Choose another player with a weapon, then someone whom they could Slash. They do so, or "
        "hand you the weapon.",
    ),
    kind="trick",
    aim="chosen",
    one_by_one=True,
    then=lambda table, holder: then_a_player(
        _NAME_VICTIM, holder, legal_targets(table, holder, "slash")
    ),
    fits=_armed_with_a_victim,
    declared=_name_victims,
    aimed=_name_victim,
    effect=_borrowed_sword,
)
