"""沮授."""

from domain.sanguosha.kit import Damage, General, Referee, Seat, Use, at, condition, ev

jushou = General("jushou", "沮授", "Ju Shou", "qun", hp=3)

jianying = jushou.skill(
    "jianying",
    "渐营",
    "Step by Step",
    zh="出牌阶段，你使用的牌若与本阶段的上一张花色或点数相同，你可以摸一张牌。",
    en="In your play phase, you may draw a card whenever you use one that shares its suit or "
    "rank with the one before.",
)


def _in_my_play_phase(game: Referee, me: Seat, use: Use) -> bool:
    return use.user == me == game.current and game.table.turn.phase == "play"


@condition(
    "与本阶段上一张牌的花色、点数都不同",
    "it shares neither suit nor rank with a previous card in this phase",
)
def follows_on(game: Referee, me: Seat, use: Use) -> bool:
    uses = [event for event in game.table.this_phase if type(event) is ev.CardUsed]
    # Other cards may have been used since this one was declared.
    earlier = uses[: len(uses) - 1 - (game.table.occasions - use.occasion)]
    previous = next((x.card for x in reversed(earlier) if x.seat == me), None)
    face = use.card.face
    if previous is None or face.suit is None:
        return False
    return previous.suit == face.suit or previous.rank == face.rank


@jianying.may(
    at.USING,
    "发动【渐营】，摸一张牌？",
    "Invoke Step by Step, to draw a card?",
    of=_in_my_play_phase,
    when=[follows_on],
)
async def draw_one(game: Referee, me: Seat, _: Use) -> None:
    await game.draw(me)


shibei = jushou.skill(
    "shibei",
    "矢北",
    "Face North",
    "compulsory",
    zh="每回合你第一次受到伤害后回复 1 点体力，此后每次受到伤害再失去 1 点体力。",
    en="The first time you are damaged in a turn you regain 1 HP; every later time "
    "you lose 1 more.",
)
shibei.marks(until="turn")


@condition("此时不在任何人的回合内", "it is nobody's turn")
def counts_now(game: Referee, me: Seat, _: Damage) -> bool:
    return game.table.turn.inside or game.profile.counts_between_turns


@shibei.watch(
    at.DAMAGE_LANDED, of=lambda game, me, damage: damage.target == me and game.revision >= 3
)
async def keep_count(game: Referee, me: Seat, damage: Damage) -> None:
    """As HP drops, since the dying that follows may bring further damage."""
    if counts_now.holds(game, me, damage) and _is_first(game, me):
        damage.note("first")


def _is_first(game: Referee, me: Seat) -> bool:
    if game.marked(me, "shibei"):
        return False
    game.mark(me, "shibei", game.boundary("turn"), seen_by="all")
    return True


@shibei.must(
    at.DAMAGE_TAKEN,
    when=[counts_now],
    reckon=lambda game, me, amount: amount + game.count(me, "shibei"),
)
async def stand_firm(game: Referee, me: Seat, damage: Damage) -> None:
    first = "first" in damage.notes if game.revision >= 3 else _is_first(game, me)
    await (game.recover(me) if first else game.lose_hp(me))
