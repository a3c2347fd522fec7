"""甄姬."""

from domain.sanguosha.kit import General, Moment, Referee, Seat, at

zhenji = General("zhenji", "甄姬", "Zhen Ji", "wei", hp=3, gender="female")

qingguo = zhenji.skill(
    "qingguo",
    "倾国",
    "Peerless Beauty",
    zh="你的黑色手牌可以当【闪】使用或打出。",
    en="Your black hand cards serve as Dodges, used or played.",
)


qingguo.converts("dodge", lambda game, me: game.having(game[me].hand, "black"))


luoshen = zhenji.skill(
    "luoshen",
    "洛神",
    "River Goddess",
    zh="准备阶段你可以判定：黑色便收下判定牌，并可以再来一次，直到出现红色。",
    en="As your prepare phase starts, you may judge. You keep a black card and may go again; a "
    "red one stops you.",
)
_AGAIN = luoshen.says("again", "继续【洛神】？", "Judge again for River Goddess?")


@luoshen.may(
    at.START["prepare"],
    "发动【洛神】？判定为黑色的牌归你。",
    "Invoke River Goddess? You keep each black card that turns up.",
)
async def judge_until_red(game: Referee, me: Seat, _: Moment) -> None:
    while await game.judge(me, lambda card: card.color == "black", keep=True):
        if await game.may(me, _AGAIN) is None:
            break
