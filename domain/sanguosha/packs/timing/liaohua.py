"""廖化."""

from domain.sanguosha.kit import General, Moment, Referee, Seat, at

liaohua = General("liaohua", "廖化", "Liao Hua", "shu", hp=4)

dangxian = liaohua.skill(
    "dangxian",
    "当先",
    "Vanguard",
    "compulsory",
    zh="你的每个回合以一个额外的出牌阶段开始。",
    en="Each of your turns opens with an extra play phase.",
)


@dangxian.must(at.S9)
async def lead_the_way(game: Referee, me: Seat, _: Moment) -> None:
    game.add_phase("play")


fuli = liaohua.skill(
    "fuli",
    "伏枥",
    "Old Warhorse",
    "limited",
    zh="濒死求桃轮到你自己时，可以把体力回复到等于存活的势力数，然后翻面。",
    en="Once a game, when you are dying and it is your chance to help yourself: regain HP until "
    "it equals the number of living kingdoms, and turn over.",
)


@fuli.may(
    at.ASKED_FOR_OWN_RESCUE,
    "你正处于濒死状态。发动【伏枥】，回复体力并翻面？整局只能用一次。",
    "You are dying. Invoke Old Warhorse, to recover and turn over? It works once a game.",
)
async def rise_again(game: Referee, me: Seat, _: Moment) -> None:
    kingdoms = {game[seat].kingdom for seat in game.living()} - {None}
    await game.recover(me, len(kingdoms) - game[me].hp)
    await game.turn_over(me)
