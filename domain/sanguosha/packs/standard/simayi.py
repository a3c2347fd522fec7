"""司马懿."""

from domain.sanguosha.kit import (
    Card,
    Damage,
    General,
    Judgement,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
    only,
)

simayi = General("simayi", "司马懿", "Sima Yi", "wei", hp=3)

fankui = simayi.skill(
    "fankui",
    "反馈",
    "Reprisal",
    zh="你受到伤害后，可以拿走伤害来源的一张牌。",
    en="After you are damaged, you may take one of the source's cards.",
)


def _takeable(game: Referee, me: Seat, source: Seat) -> tuple[Card, ...]:
    return game[source].equipment if source == me else game[source].cards


@condition("伤害来源没有牌", "the source has no card to take")
def source_has_cards(game: Referee, me: Seat, damage: Damage) -> bool:
    return damage.source is not None and bool(_takeable(game, me, damage.source))


@fankui.may(
    at.DAMAGE_TAKEN,
    "发动【反馈】，拿走{source}的一张牌？",
    "Invoke Reprisal, to take a card from {source}?",
    when=[only.has_source, source_has_cards],
)
async def take_a_card(game: Referee, me: Seat, damage: Damage) -> None:
    assert damage.source is not None
    await game.take_one(me, damage.source, _takeable(game, me, damage.source))


guicai = simayi.skill(
    "guicai",
    "鬼才",
    "Dark Genius",
    zh="任何判定生效前，你可以打出一张手牌换掉判定牌。",
    en="Before any judgement counts, you may play a hand card in place of the one turned up.",
)


@guicai.may(
    at.RETRIAL,
    "{on}为【{about}】判出 {cards}。发动【鬼才】，用一张手牌改判？",
    "{on} turned up {cards} for {about}. Invoke Dark Genius, to replace it with a hand card?",
    of="anyone",
    offers=lambda game, me, _: [Offer(game[me].hand)],
)
async def replace_the_card(game: Referee, me: Seat, judgement: Judgement, picked: Picked) -> None:
    await game.retry(me, judgement, picked.cards[0])
