"""诸葛亮."""

from domain.sanguosha.kit import Board, General, Moment, Referee, Seat, UsedCard, at

zhugeliang = General("zhugeliang", "诸葛亮", "Zhuge Liang", "shu", hp=3)
MOST_STARS = 5

guanxing = zhugeliang.skill(
    "guanxing",
    "观星",
    "Stargazing",
    zh="准备阶段，你可以按存活人数（至多五张）看牌堆顶的牌，再以任意顺序放回牌堆顶或牌堆底。",
    en="As your prepare phase starts, you may look at one top card for each living player, five "
    "at most, and return each to the top or the bottom in any order.",
)


@guanxing.may(
    at.START["prepare"],
    "发动【观星】，查看并调整牌堆顶的牌？",
    "Invoke Stargazing, to look at the top cards and rearrange them?",
)
async def read_the_stars(game: Referee, me: Seat, _: Moment) -> None:
    await game.arrange_top(me, min(MOST_STARS, len(game.living())))


kongcheng = zhugeliang.skill(
    "kongcheng",
    "空城",
    "Empty Fort",
    "compulsory",
    zh="没有手牌时，你不能被选为【杀】或【决斗】的目标。",
    en="While your hand is empty, no Slash or Duel can be aimed at you.",
)


@kongcheng.bans_targeting
def with_an_empty_hand(game: Board, me: Seat, user: Seat | None, card: UsedCard) -> bool:
    return card.family in ("slash", "duel") and not game[me].hand
