"""What must hold at every prompt, whatever the players do."""

from collections import Counter

from domain.kernel.cards import Card
from domain.sanguosha.engine.book import Book
from domain.sanguosha.state.table import Table


def every_card(table: Table) -> list[Card]:
    cards = [*table.deck, *table.discard, *table.processing, *table.outside]
    for player in table.players:
        cards += (*player.hand, *player.equipment, *player.judging)
    for pile in table.piles.values():
        cards += pile
    return cards


def violations(book: Book, table: Table) -> list[str]:
    if not table.labels.cards:
        return []
    found = []
    keys, deck = sorted([card.key for card in every_card(table)]), book.deck(table.packs)
    if keys != sorted([card.key for card in deck]):
        places = Counter(keys)
        found += [
            f"{card} is in {places[card.key]} places" for card in deck if places[card.key] != 1
        ]
    for player in table.players:
        slots = {book.cards[card.name].kind for card in player.equipment}
        if len(slots) < len(player.equipment):
            found.append(f"seat {player.seat} has two cards in one slot")
        if len(set(player.judging_as)) < len(player.judging):
            found.append(f"seat {player.seat} has two delayed tricks of one name")
        if player.hp > player.max_hp:
            found.append(f"seat {player.seat} is above its max HP")
        if any(book.cards[card.name].token for card in player.hand):
            found.append(f"seat {player.seat} holds a card that is not part of the deck")
    return found
