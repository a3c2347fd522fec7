"""貂蝉."""

from domain.sanguosha.kit import General, Moment, Offer, Picked, Referee, Seat, at, then_a_player

diaochan = General("diaochan", "貂蝉", "Diao Chan", "qun", hp=3, gender="female")

lijian = diaochan.skill(
    "lijian",
    "离间",
    "Estrange",
    zh="每个出牌阶段一次，弃置一张牌，令一名男性角色向另一名男性角色发起【决斗】。"
    "它不能被【无懈可击】抵消。",
    en="Once in each play phase, discard a card to have one man start a Duel with another. It "
    "cannot be nullified.",
    needs_third=True,
)
_RIVAL = lijian.says(
    "rival",
    "【离间】：选择被决斗的一方，由他先出【杀】。",
    "Estrange: choose the man who is challenged. He must play the first Slash.",
)
lijian.guides("cards", "选择要弃置的一张牌", "Pick the card to discard")
lijian.guides(
    "targets",
    "选择发起决斗的一方，他后出【杀】",
    "Pick the man who starts the Duel; he plays second",
)
lijian.guides(
    "whole",
    "【离间】：{source}向{on}发起【决斗】，{on}先出【杀】",
    "Estrange: {source} duels {on}, and {on} must Slash first",
)


def _rivals(game: Referee, challenger: Seat) -> list[Seat]:
    return [x for x in game.legal_targets(challenger, "duel") if game[x].gender == "male"]


def _challengers(game: Referee, me: Seat) -> list[Offer]:
    men = [seat for seat in game.living() if game[seat].gender == "male"]
    rivals = {seat: found for seat in men if (found := _rivals(game, seat))}
    then = tuple([then_a_player(_RIVAL, seat, among) for seat, among in rivals.items()])
    return [Offer(game[me].cards, list(rivals), then=then)]


@lijian.action(_challengers, once="phase")
async def set_at_odds(game: Referee, me: Seat, picked: Picked) -> None:
    rival = await game.choose_player(me, _RIVAL, _rivals(game, picked.target))
    assert rival is not None
    await game.discard(me, picked.cards)
    if game[picked.target].alive and game[rival].alive:
        await game.use(picked.target, "duel", [rival], nullifiable=False)


biyue = diaochan.skill(
    "biyue",
    "闭月",
    "Moon's Rival",
    zh="结束阶段你可以摸一张牌。",
    en="As your finish phase starts, you may draw a card.",
)


@biyue.may(at.START["finish"], "发动【闭月】，摸一张牌？", "Invoke Moon's Rival, to draw a card?")
async def draw_one(game: Referee, me: Seat, _: Moment) -> None:
    await game.draw(me)
