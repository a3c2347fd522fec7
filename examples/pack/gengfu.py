"""更夫."""

from domain.sanguosha.kit import Damage, General, Offer, Picked, Referee, Seat

gengfu = General("gengfu", "更夫", "Night Watchman", "qun", hp=4)

panwen = gengfu.skill(
    "panwen",
    "盘问",
    "Who Goes There",
    zh="每个出牌阶段一次，与其他角色拼点。你赢则对其造成 1 点伤害，否则你本回合不能使用【杀】。",
    en="Once in each play phase, contest another player. If you win, deal them 1 damage; if not, "
    "you cannot use Slash this turn.",
    advice="harm",
)
abashed = panwen.effect("abashed", "理亏", "Abashed", until="turn")
abashed.bans_use(lambda game, me, user, card: user == me and card.family == "slash")


def _passers_by(game: Referee, me: Seat) -> list[Offer]:
    return [Offer(targets=[x for x in game.others(me) if game[x].hand and game[me].hand])]


@panwen.action(_passers_by, once="phase")
async def challenge(game: Referee, me: Seat, picked: Picked) -> None:
    async with game.contest(me, picked.target) as contest:
        if contest.winner == me:
            await game.hurt(Damage(me, picked.target))
        else:
            game.mark(me, abashed.id, "turn", seen_by="all")


yexing = gengfu.skill(
    "yexing",
    "夜行",
    "In the Dark",
    "compulsory",
    zh="没有手牌时，其他角色到你的距离 +1。",
    en="While your hand is empty, you are 1 farther from everyone who acts on you.",
)
yexing.distance_from_others(lambda game, me: 0 if game[me].hand else 1)
