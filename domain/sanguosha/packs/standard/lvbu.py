"""吕布."""

from domain.sanguosha.kit import General, Hit, Referee, Seat, Use, at

lvbu = General("lvbu", "吕布", "Lü Bu", "qun", hp=4)

wushuang = lvbu.skill(
    "wushuang",
    "无双",
    "Matchless",
    "compulsory",
    zh="躲开你的【杀】需要两张【闪】；与你决斗的角色每轮需要两张【杀】。",
    en="It takes two Dodges to avoid your Slash, and two Slashes each time to "
    "answer you in a Duel.",
)


def _my_fights(game: Referee, me: Seat, use: Use) -> list[Hit]:
    name = use.card.family
    if name == "duel":
        return [hit for hit in use.hits if me in (use.user, hit.target)]
    return use.hits if name == "slash" and use.user == me else []


@wushuang.must(at.TARGETS_FIXED, of="anyone", each=_my_fights)
async def demand_two(game: Referee, me: Seat, hit: Hit) -> None:
    hit.demand_two(hit.target if hit.use.user == me else hit.use.user)
