"""许褚."""

from domain.sanguosha.kit import Damage, General, Moment, Referee, Seat, at, condition

xuchu = General("xuchu", "许褚", "Xu Chu", "wei", hp=4)

luoyi = xuchu.skill(
    "luoyi",
    "裸衣",
    "Bare-Chested",
    zh="摸牌阶段你可以少摸一张，换来本回合你使用的【杀】和【决斗】对目标的伤害 +1。",
    en="You may draw one card fewer in your draw phase. Your Slashes and Duels then deal their "
    "targets 1 more damage this turn.",
)
luoyi.marks(until="turn")


@luoyi.may(
    at.BODY["draw"],
    "发动【裸衣】？少摸一张牌，本回合【杀】和【决斗】伤害 +1。",
    "Invoke Bare-Chested? Draw one fewer; this turn your Slashes and Duels deal 1 more.",
)
async def strip(game: Referee, me: Seat, _: Moment) -> None:
    game.draw_more(-1)
    game.mark(me, "luoyi", "turn", seen_by="all")


def _while_stripped(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.source == me and game.marked(me, "luoyi") is not None


@condition(
    "不是其使用的【杀】或【决斗】对目标的伤害", "it is not their own Slash or Duel on its target"
)
def by_slash_or_duel(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.hit is not None and damage.hit.use.card.family in ("slash", "duel")


@luoyi.alters_damage(at.DEALING, of=_while_stripped, when=[by_slash_or_duel], manner="later")
def hit_harder(game: Referee, me: Seat, amount: int) -> int:
    return amount + 1
