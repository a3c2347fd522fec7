"""沮授."""

from domain.identity.events import CardUsed
from domain.identity.verbs import (
    PER_TURN,
    Damage,
    General,
    Referee,
    Seat,
    Text,
    Use,
    at,
    condition,
    draw,
    is_marked,
    lose_hp,
    mark,
    recover,
    this_phase,
    turn_boundary,
)

jushou = General("jushou", "沮授", "Ju Shou", "qun", hp=3, pack="timing")

jianying = jushou.skill(
    "jianying",
    "渐营",
    "Step by Step",
    Text(
        "出牌阶段，你使用的牌若与本阶段的上一张花色或点数相同，你可以摸一张牌。",
        "In your play phase, you may draw a card whenever you use one that shares its suit or "
        "rank with the one before.",
    ),
)


def _in_my_play_phase(game: Referee, me: Seat, use: Use) -> bool:
    return use.user == me == game.current and game.table.turn.phase == "play"


@condition(
    "与本阶段上一张牌的花色、点数都不同",
    "it shares neither suit nor rank with a previous card in this phase",
)
def follows_on(game: Referee, me: Seat, use: Use) -> bool:
    uses = [event for event in this_phase(game.table) if type(event) is CardUsed]
    # Other cards may have been used since this one was declared.
    earlier = uses[: len(uses) - 1 - (game.table.occasions - use.occasion)]
    previous = next((x.card for x in reversed(earlier) if x.seat == me), None)
    face = use.card.face
    if previous is None or face.suit is None:
        return False
    return previous.suit == face.suit or previous.rank == face.rank


@jianying.may(
    at.USING,
    ("发动【渐营】，摸一张牌？", "Invoke Step by Step, to draw a card?"),
    of=_in_my_play_phase,
    when=[follows_on],
)
async def draw_one(game: Referee, me: Seat, _: Use) -> None:
    await draw(game, me, 1, "jianying")


shibei = jushou.skill(
    "shibei",
    "矢北",
    "Face North",
    Text(
        "锁定技。每回合你第一次受到伤害后回复 1 点体力，此后每次受到伤害再失去 1 点体力。",
        "Compulsory. The first time you are damaged in a turn you regain 1 HP; every later time "
        "you lose 1 more.",
    ),
)


@condition("此时不在任何人的回合内", "it is nobody's turn")
def counts_now(game: Referee, me: Seat, _: Damage) -> bool:
    return game.table.turn.inside or game.profile.counts_between_turns


@shibei.must(
    at.DAMAGE_TAKEN,
    when=[counts_now],
    reckon=lambda game, me, amount: amount + is_marked(game, me, "shibei"),
)
async def stand_firm(game: Referee, me: Seat, _: Damage) -> None:
    if is_marked(game, me, "shibei"):
        await lose_hp(game, me)
    else:
        mark(game, me, "shibei", turn_boundary(game, PER_TURN), seen_by="all")
        recover(game, me)
