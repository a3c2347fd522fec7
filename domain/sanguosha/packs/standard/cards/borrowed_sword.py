"""借刀杀人, the one trick that names a player beyond its target."""

from domain.sanguosha.kit import Board, CardType, Hit, Referee, Seat, Use, then_a_player

borrowed_sword = CardType(
    "borrowed_sword",
    "借刀杀人",
    "Borrowed Sword",
    "trick",
    zh="选择一名装备着武器的其他角色，再指定他杀得到的一名角色。他要么对该角色使用【杀】，"
    "要么把武器交给你。",
    en="Choose another player with a weapon, then someone whom they could Slash. They do so, or "
    "hand you the weapon.",
)
_NAME_VICTIM = borrowed_sword.says(
    "victim",
    "【借刀杀人】：选择要{on}去杀的角色。",
    "Borrowed Sword: choose whom {on} must attack.",
)
_BORROWED = borrowed_sword.says(
    "",
    "{source}要你对{on}使用【杀】，否则交出你的武器。",
    "{source} tells you to use a Slash on {on}. If you do not, you hand over your weapon.",
)
_HAND_OVER = borrowed_sword.says(
    "give",
    "【借刀杀人】：把你的武器交给{source}。",
    "Borrowed Sword: hand your weapon to {source}.",
)
borrowed_sword.guides(
    "targets",
    "选择向谁借刀：他不出【杀】就要交出武器",
    "Pick who must Slash, or else hand you their weapon",
)
borrowed_sword.guides(
    "whole",
    "【借刀杀人】：{source}对{on}使用【杀】，否则把武器交给你",
    "Borrowed Sword: {source} must Slash {on}, or hand you the weapon",
)


@borrowed_sword.fits
def armed_with_a_victim(game: Board, user: Seat, target: Seat) -> bool:
    armed = user != target and game.worn(target, "weapon") is not None
    return armed and bool(game.legal_targets(target, "slash"))


async def _name_victim(game: Referee, hit: Hit, board: Board | None = None) -> None:
    victims = (board or game).legal_targets(hit.target, "slash")
    hit.victim = await game.choose_player(
        hit.use.user, _NAME_VICTIM, victims, during=hit, follows=True
    )


borrowed_sword.one_by_one(
    lambda game, holder: then_a_player(_NAME_VICTIM, holder, game.legal_targets(holder, "slash")),
    _name_victim,
)


@borrowed_sword.declared
async def name_victims(game: Referee, use: Use) -> None:
    spent = game.without(use.user, use.card.cards)
    await _name_victim(game, use.hits[0], spent)
    for skill, more in game.extra_targets(use.user, use.card).items():
        for _ in range(more):
            armed = [x for x in spent.legal_targets(use.user, use.card) if x not in use.targets]
            if (holder := await game.extra_target(use.user, skill, armed)) is None:
                break
            use.hits.append(Hit(use, holder))
            await _name_victim(game, use.hits[-1], spent)


@borrowed_sword.effect
async def borrow(game: Referee, hit: Hit) -> None:
    holder, user, victim = hit.target, hit.use.user, hit.victim
    if game.worn(holder, "weapon") is None:
        return
    if victim in game.legal_targets(holder, "slash") and await game.demand_use(
        holder, _BORROWED, "slash", [victim], during=hit, on=victim
    ):
        return
    if (weapon := game.worn(holder, "weapon")) is not None and game[user].alive:
        # A forced pick, so that an explanation shows it and a scenario may spell it out.
        owed = await game.choose_cards(holder, _HAND_OVER, "give", [weapon], during=hit)
        await game.give(holder, owed, user)
