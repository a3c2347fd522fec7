"""What players' skills do without being asked, as far as the table shows it."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.lore import Lore
from domain.kernel.cards import Card
from domain.sanguosha.state.view import SeatView

LIKES_LOSING_GEAR: Final = frozenset({"xiaoji", "xuanfeng"})
_IGNORE_INVASION: Final = frozenset({"huoshou", "juxiang"})


def as_it_works(player: SeatView) -> SeatView:
    """Without the skills that are off, and with each card as what it counts as."""
    faces = {card.id: card for card in player.counts_as}
    return replace(
        player,
        skills=tuple(skill for skill in player.skills if skill not in player.off),
        hand=player.hand and tuple(faces.get(card.id, card) for card in player.hand),
        equipment=tuple(faces.get(card.id, card) for card in player.equipment),
    )


def tally(player: SeatView, name: str) -> int:
    """The size of a pile, or the value of a mark."""
    cards = sum(pile.count for pile in player.piles if pile.name == name)
    return cards + sum(mark.value for mark in player.marks if mark.name == name)


def hand_limit(player: SeatView, others: Iterable[SeatView]) -> int:
    limit, skills = max(0, player.hp), player.skills
    if "buqu" in skills:
        limit = tally(player, "wounds") or limit
    if "xueyi" in skills:
        limit += 2 * sum(other.kingdom == "qun" for other in others)
    return limit + 2 * ("juejing" in skills)


def slashes_a_turn(player: SeatView) -> int:
    """Unless a skill or weapon lifts the limit altogether."""
    return 1 + ("bahu" in player.skills)


def last_stand_fails(player: SeatView) -> float:
    """The chance that no skill of their own brings a player back from dying."""
    if "niepan" in player.skills and "niepan" not in player.spent:
        return 0.0
    return tally(player, "wounds") / 13 if "buqu" in player.skills else 1.0


def is_unarmored(lore: Lore, player: SeatView) -> bool:
    return not any(lore.slots.get(card.name) == "armor" for card in player.equipment)


def has_trigrams(lore: Lore, player: SeatView) -> bool:
    if "bazhen" in player.skills and is_unarmored(lore, player):
        return True
    return any(card.name == "eight_trigrams" for card in player.equipment)


def shrugs_off(lore: Lore, player: SeatView, name: str, *, black: bool = False) -> bool:
    """Whether a skill makes a card come to nothing on this player."""
    skills, card = player.skills, lore.cards[name]
    wary = bool(player.marks) and tally(player, "wary") > 0
    if name in lore.slashes:
        return wary or (black and "yizhong" in skills and is_unarmored(lore, player))
    return card.family == "trick" and (
        (wary and name not in lore.delayed)
        or (black and "weimu" in skills)
        or (card.damage > 0 and "wuyan" in skills)
        or (name == "barbarian_invasion" and not _IGNORE_INVASION.isdisjoint(skills))
    )


def as_judged(player: SeatView, card: Card) -> Card:
    """What a judgement card counts as for this player."""
    blushes = card.suit == "spade" and "hongyan" in player.skills
    return card.counting_as(suit="heart") if blushes else card
