"""郭嘉."""

from domain.sanguosha.kit import (
    Damage,
    General,
    Judgement,
    Offer,
    Referee,
    Seat,
    at,
    condition,
    only,
    to,
)

guojia = General("guojia", "郭嘉", "Guo Jia", "wei", hp=3)

tiandu = guojia.skill(
    "tiandu",
    "天妒",
    "Heaven's Envy",
    zh="你的判定结果确定后，可以把判定牌收入手中。",
    en="Once a judgement of yours is settled, you may keep its card.",
)


@condition("判定牌已被拿走", "the judgement card has been taken")
def card_remains(game: Referee, me: Seat, judgement: Judgement) -> bool:
    return judgement.card in game.table.processing


@tiandu.may(
    at.JUDGED,
    "发动【天妒】，获得判定牌 {cards}？",
    "Invoke Heaven's Envy, to keep {cards}?",
    when=[card_remains],
)
async def keep_the_card(game: Referee, me: Seat, judgement: Judgement) -> None:
    await game.gain(me, [judgement.card])


yiji = guojia.skill(
    "yiji",
    "遗计",
    "Last Stratagem",
    zh="你每受到 1 点伤害，可以看牌堆顶的两张牌，再把它们分给任意角色（含自己）。",
    en="For each point of damage that you take, you may look at the top two cards and hand each "
    "to anyone, yourself too.",
)
_HAND_OUT = yiji.says(
    "give",
    "【遗计】：选择牌和得到它的角色，可以是你自己。",
    "Last Stratagem: choose cards and who gets them. It can be you.",
)


@yiji.may(
    at.DAMAGE_TAKEN,
    "发动【遗计】，看两张牌并分配？",
    "Invoke Last Stratagem, to look at two cards and hand them out?",
    each=only.each_point,
)
async def hand_out(game: Referee, me: Seat, _: Damage) -> None:
    left = await game.take_top(2, to.LOOK[me], me)
    gifts = []
    while left:
        offer = Offer(left, game.living(first=me), count=(1, None))
        picked = await game.choose(me, _HAND_OUT, offer, do="give")
        assert picked is not None
        gifts.append(game.transfer(picked.cards, to.HAND[picked.target], "give", me))
        left = tuple(card for card in left if card not in picked.cards)
    await game.move(*gifts)
