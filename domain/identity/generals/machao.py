"""马超."""

from domain.identity.conditions import each_living_target, my_slash
from domain.identity.verbs import General, Hit, Referee, Seat, Text, at, is_red, judge

machao = General("machao", "马超", "Ma Chao", "shu", hp=4)

machao.skill(
    "mashu",
    "马术",
    "Horsemanship",
    Text(
        "锁定技。你到其他角色的距离 -1。",
        "Compulsory. Everyone else is 1 closer to you when you act on them.",
    ),
    closer=1,
)

tieji = machao.skill(
    "tieji",
    "铁骑",
    "Iron Cavalry",
    Text(
        "你的【杀】每指定一个目标，你可以判定一次：红色则该目标无法闪避。",
        "You may judge for each target of your Slash. On red, that target cannot dodge it.",
    ),
)


@tieji.may(
    at.TARGETS_FIXED,
    (
        "对{on}发动【铁骑】？判定为红色则其无法闪避。",
        "Invoke Iron Cavalry on {on}? On red they cannot dodge.",
    ),
    of=my_slash,
    each=each_living_target,
)
async def charge(game: Referee, me: Seat, hit: Hit) -> None:
    if await judge(game, me, "tieji", is_red, threat=hit):
        hit.undodgeable = True
