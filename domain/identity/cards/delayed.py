"""The tricks that wait in a judgement area."""

from domain.identity.engine.card_rules import Aim
from domain.identity.places import JUDGING
from domain.identity.variants import HOUSES
from domain.identity.verbs import (
    Card,
    Damage,
    Referee,
    Seat,
    Table,
    Text,
    can_lie_with,
    card,
    hurt,
    judge,
    legs,
    move,
    skip_phase,
)

LIGHTNING_DAMAGE = 3


async def _indulgence(game: Referee, seat: Seat, _: Card, nullified: bool) -> None:
    if not nullified and await judge(game, seat, "indulgence", lambda card: card.suit != "heart"):
        skip_phase(game, "play")


card(
    "indulgence",
    "乐不思蜀",
    "Indulgence",
    Text(
        "放入一名其他角色的判定区。其下次判定若不是红桃，便跳过那个回合的出牌阶段。",
        "Put it before another player. In their judge phase, anything but a heart costs them "
        "that turn's play phase.",
    ),
    kind="delayed",
    aim="chosen",
    fits=lambda table, user, seat: seat != user and "indulgence" not in table[seat].judging_as,
    judged=_indulgence,
)


async def _supply_shortage(game: Referee, seat: Seat, _: Card, nullified: bool) -> None:
    if not nullified and await judge(game, seat, "supply_shortage", lambda x: x.suit != "club"):
        skip_phase(game, "draw")


card(
    "supply_shortage",
    "兵粮寸断",
    "Supply Shortage",
    Text(
        "放入距离为 1 的一名其他角色的判定区。其下次判定若不是梅花，便跳过那个回合的摸牌阶段。",
        "Put it before a player at distance 1. In their judge phase, anything but a club costs "
        "them that turn's draw phase.",
    ),
    kind="delayed",
    aim="chosen",
    within="distance_1",
    fits=lambda table, user, seat: seat != user and "supply_shortage" not in table[seat].judging_as,
    judged=_supply_shortage,
)


def _lightning_aim(table: Table) -> Aim:
    return "chosen" if HOUSES[table.options.rules].lightning_on_anyone else "self"


def _strikes(card: Card) -> bool:
    return card.suit == "spade" and card.rank in range(2, 10)


async def _lightning(game: Referee, seat: Seat, bolt: Card, nullified: bool) -> None:
    damage = Damage(None, seat, LIGHTNING_DAMAGE, "thunder", "lightning", (bolt,))
    if not nullified and await judge(game, seat, "lightning", _strikes, threat=damage):
        await hurt(game, damage)
        return
    # Its holder comes last in this order, so it stays if nobody else can take it.
    for heir in game.living(first=seat + 1):
        if can_lie_with(game.table, "lightning", heir):
            await move(game, legs(game.table, [bolt], JUDGING[heir], "put", name="lightning"))
            return


card(
    "lightning",
    "闪电",
    "Lightning",
    Text(
        "放入自己的判定区。判定为黑桃 2 至 9 时，持有者受到 3 点雷电伤害；"
        "否则（或被抵消时）传给下一名角色。",
        "Put it before yourself. In its holder's judge phase, a spade from 2 to 9 deals them 3 "
        "thunder damage. Otherwise, or if nullified, it passes to the next player.",
    ),
    kind="delayed",
    aim=_lightning_aim,
    fits=lambda table, _, seat: "lightning" not in table[seat].judging_as,
    nature="thunder",
    threat=LIGHTNING_DAMAGE,
    judged=_lightning,
)
