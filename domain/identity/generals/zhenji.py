"""甄姬."""

from domain.identity.verbs import Card, General, Referee, Seat, Text, Tick, at, is_black, judge, may

zhenji = General("zhenji", "甄姬", "Zhen Ji", "wei", hp=3, gender="female")

qingguo = zhenji.skill(
    "qingguo",
    "倾国",
    "Peerless Beauty",
    Text(
        "你的黑色手牌可以当【闪】使用或打出。",
        "Your black hand cards serve as Dodges, used or played.",
    ),
)


@qingguo.converts("dodge")
def black_hand_cards(game: Referee, me: Seat) -> list[Card]:
    return list(filter(is_black, game[me].hand))


luoshen = zhenji.skill(
    "luoshen",
    "洛神",
    "River Goddess",
    Text(
        "准备阶段你可以判定：黑色便收下判定牌，并可以再来一次，直到出现红色。",
        "As your prepare phase starts, you may judge. You keep a black card and may go again; a "
        "red one stops you.",
    ),
)
_AGAIN = luoshen.says("again", "继续【洛神】？", "Judge again for River Goddess?")


@luoshen.may(
    at.START["prepare"],
    (
        "发动【洛神】？判定为黑色的牌归你。",
        "Invoke River Goddess? You keep each black card that turns up.",
    ),
)
async def judge_until_red(game: Referee, me: Seat, _: Tick) -> None:
    while await judge(game, me, "luoshen", is_black, keep=True):
        if await may(game, me, "luoshen", _AGAIN) is None:
            break
