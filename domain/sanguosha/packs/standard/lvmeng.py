"""吕蒙."""

from domain.sanguosha.kit import General, Moment, Referee, Seat, at, condition, ev

lvmeng = General("lvmeng", "吕蒙", "Lü Meng", "wu", hp=4)

keji = lvmeng.skill(
    "keji",
    "克己",
    "Restraint",
    zh="若本回合的出牌阶段里你没有使用或打出过【杀】，你可以跳过弃牌阶段。",
    en="You may skip your discard phase if no Slash was used or played by you in this turn's "
    "play phases.",
)


@condition(
    "本回合出牌阶段使用或打出过【杀】", "they used or played a Slash in a play phase of this turn"
)
def held_back(game: Referee, me: Seat, _: Moment) -> bool:
    playing = False
    for event in game.table.this_turn:
        if isinstance(event, ev.PhaseBegan | ev.PhaseEnded):
            playing = type(event) is ev.PhaseBegan and event.phase == "play"
        elif (
            playing
            and isinstance(event, ev.CardUsed | ev.CardPlayed)
            and (event.seat, game.rule(event.card.name).family) == (me, "slash")
        ):
            return False
    return True


@keji.may(
    at.BEFORE["discard"],
    "发动【克己】，跳过弃牌阶段？",
    "Invoke Restraint, to skip your discard phase?",
    when=[held_back],
)
async def keep_everything(game: Referee, me: Seat, _: Moment) -> None:
    game.skip_phase("discard")
