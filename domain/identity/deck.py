"""The physical cards, in the order of the deck list."""

from typing import Final

from domain.kernel.cards import Card
from domain.kernel.texts import SUIT_SIGNS

_PRINTED: Final = {
    "standard": (
        ("slash", "♠7 ♠8 ♠8 ♠9 ♠9 ♠10 ♠10 ♥10 ♥10 ♥11 ♣2 ♣3 ♣4 ♣5 ♣6"),
        ("slash", "♣7 ♣8 ♣8 ♣9 ♣9 ♣10 ♣10 ♣11 ♣11 ♦6 ♦7 ♦8 ♦9 ♦10 ♦13"),
        ("dodge", "♥2 ♥2 ♥13 ♦2 ♦2 ♦3 ♦4 ♦5 ♦6 ♦7 ♦8 ♦9 ♦10 ♦11 ♦11"),
        ("peach", "♥3 ♥4 ♥6 ♥7 ♥8 ♥9 ♥12 ♦12"),
        ("dismantle", "♠3 ♠4 ♠12 ♥12 ♣3 ♣4"),
        ("snatch", "♠3 ♠4 ♠11 ♦3 ♦4"),
        ("duel", "♠1 ♣1 ♦1"),
        ("borrowed_sword", "♣12 ♣13"),
        ("ex_nihilo", "♥7 ♥8 ♥9 ♥11"),
        ("nullification", "♠11 ♣12 ♣13 ♦12"),
        ("barbarian_invasion", "♠7 ♠13 ♣7"),
        ("arrow_barrage", "♥1"),
        ("peach_garden", "♥1"),
        ("harvest", "♥3 ♥4"),
        ("indulgence", "♠6 ♥6 ♣6"),
        ("lightning", "♠1 ♥12"),
        ("crossbow", "♣1 ♦1"),
        ("qinggang_sword", "♠6"),
        ("double_swords", "♠2"),
        ("ice_sword", "♠2"),
        ("green_dragon_blade", "♠5"),
        ("serpent_spear", "♠12"),
        ("stone_axe", "♦5"),
        ("halberd", "♦12"),
        ("kylin_bow", "♥5"),
        ("eight_trigrams", "♠2 ♣2"),
        ("renwang_shield", "♣2"),
        ("chitu", "♥5"),
        ("dayuan", "♠13"),
        ("zixing", "♦13"),
        ("dilu", "♣5"),
        ("jueying", "♠5"),
        ("zhuahuang", "♥13"),
    ),
    "maneuvering": (
        ("fire_slash", "♥4 ♥7 ♥10 ♦4 ♦5"),
        ("thunder_slash", "♠4 ♠5 ♠6 ♠7 ♠8 ♣5 ♣6 ♣7 ♣8"),
        ("dodge", "♥8 ♥9 ♥11 ♥12 ♦6 ♦7 ♦8 ♦10 ♦11"),
        ("peach", "♥5 ♥6 ♦2 ♦3"),
        ("wine", "♠3 ♠9 ♣3 ♣9 ♦9"),
        ("nullification", "♠13 ♥1 ♥13"),
        ("iron_chain", "♠11 ♠12 ♣10 ♣11 ♣12 ♣13"),
        ("fire_attack", "♥2 ♥3 ♦12"),
        ("supply_shortage", "♠10 ♣4"),
        ("guding_blade", "♠1"),
        ("vermilion_fan", "♦1"),
        ("vine_armor", "♠2 ♣2"),
        ("silver_lion", "♣1"),
        ("hualiu", "♦13"),
    ),
    "timing": (("qiongshu", "♠12"), ("xishu", "♣12"), ("jinshu", "♥12")),
}
_SUITS: Final = {sign: suit for suit, sign in SUIT_SIGNS.items()}
_COLORS: Final[dict[str | None, str]] = {
    "spade": "black",
    "club": "black",
    "heart": "red",
    "diamond": "red",
}


def _printed() -> dict[str, tuple[Card, ...]]:
    packs: dict[str, list[Card]] = {pack: [] for pack in _PRINTED}
    key = 0
    for pack, rows in _PRINTED.items():
        for name, copies in rows:
            for copy in copies.split():
                key += 1
                packs[pack].append(Card(name, _SUITS[copy[0]], int(copy[1:]), key))
    return {pack: tuple(cards) for pack, cards in packs.items()}


PACKS: Final = _printed()


def cards_of(packs: tuple[str, ...]) -> tuple[Card, ...]:
    return tuple(card for pack, cards in PACKS.items() if pack in packs for card in cards)


def color(card: Card) -> str | None:
    return _COLORS.get(card.suit)


def is_red(card: Card) -> bool:
    return color(card) == "red"


def is_black(card: Card) -> bool:
    return color(card) == "black"
