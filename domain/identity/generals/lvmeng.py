"""吕蒙."""

from domain.identity.events import CardPlayed, CardUsed, PhaseBegan, PhaseEnded
from domain.identity.verbs import (
    General,
    Referee,
    Seat,
    Text,
    Tick,
    at,
    condition,
    family,
    skip_phase,
)

lvmeng = General("lvmeng", "吕蒙", "Lü Meng", "wu", hp=4)

keji = lvmeng.skill(
    "keji",
    "克己",
    "Restraint",
    Text(
        "若本回合的出牌阶段里你没有使用或打出过【杀】，你可以跳过弃牌阶段。",
        "You may skip your discard phase if no Slash was used or played by you in this turn's "
        "play phases.",
    ),
)


@condition(
    "本回合出牌阶段使用或打出过【杀】", "they used or played a Slash in a play phase of this turn"
)
def held_back(game: Referee, me: Seat, _: Tick) -> bool:
    playing = False
    for event in game.table.this_turn:
        if isinstance(event, PhaseBegan | PhaseEnded):
            playing = type(event) is PhaseBegan and event.phase == "play"
        elif (
            playing
            and isinstance(event, CardUsed | CardPlayed)
            and (event.seat, family(event.card.name)) == (me, "slash")
        ):
            return False
    return True


@keji.may(
    at.BEFORE["discard"],
    ("发动【克己】，跳过弃牌阶段？", "Invoke Restraint, to skip your discard phase?"),
    when=[held_back],
)
async def keep_everything(game: Referee, me: Seat, _: Tick) -> None:
    skip_phase(game, "discard")
