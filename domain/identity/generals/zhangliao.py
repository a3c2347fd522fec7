"""张辽."""

from domain.identity.places import HAND
from domain.identity.verbs import (
    General,
    Offer,
    Picked,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    pick_from,
    put,
)

zhangliao = General("zhangliao", "张辽", "Zhang Liao", "wei", hp=4)

tuxi = zhangliao.skill(
    "tuxi",
    "突袭",
    "Raid",
    Text(
        "摸牌阶段，你可以不摸牌，改为从一至两名其他角色手中各拿一张牌。",
        "Instead of drawing in your draw phase, you may take a hand card each from one or two "
        "other players.",
    ),
)


def _players_with_hands(game: Referee, me: Seat, _: Tick) -> list[Offer]:
    return [Offer(targets=[seat for seat in game.others(me) if game[seat].hand], aims=(1, 2))]


@tuxi.may(
    at.START["draw"],
    (
        "发动【突袭】，放弃摸牌，从至多两名角色手中各拿一张？",
        "Invoke Raid, to take a hand card each from up to two players instead of drawing?",
    ),
    offers=_players_with_hands,
)
async def raid(game: Referee, me: Seat, phase: Tick, picked: Picked) -> None:
    phase.draws = 0
    loot = [
        await pick_from(game, me, seat, game[seat].hand, "tuxi", "say.pick.take")
        for seat in picked.targets
    ]
    await put(game, [card for card in loot if card is not None], HAND[me], "take", me, "tuxi")
