"""马超."""

from domain.sanguosha.kit import General, Hit, Referee, Seat, at, only

machao = General("machao", "马超", "Ma Chao", "shu", hp=4)

mashu = machao.skill(
    "mashu",
    "马术",
    "Horsemanship",
    "compulsory",
    zh="你到其他角色的距离 -1。",
    en="Everyone else is 1 closer to you when you act on them.",
)
mashu.distance_to_others(-1)

tieji = machao.skill(
    "tieji",
    "铁骑",
    "Iron Cavalry",
    zh="你的【杀】每指定一个目标，你可以判定一次：红色则该目标无法闪避。",
    en="You may judge for each target of your Slash. On red, that target cannot dodge it.",
)


@tieji.may(
    at.TARGETS_FIXED,
    "对{on}发动【铁骑】？判定为红色则其无法闪避。",
    "Invoke Iron Cavalry on {on}? On red they cannot dodge.",
    of=only.my_slash,
    each=only.living_targets,
)
async def charge(game: Referee, me: Seat, hit: Hit) -> None:
    if await game.judge(me, lambda card: card.color == "red", threat=hit):
        hit.forbid_dodge()
