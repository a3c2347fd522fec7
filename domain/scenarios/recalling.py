"""What a scenario's `memory` changes of the set-up and the table that its keys give."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from domain.kernel.cards import Card, Labels
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import Game, Setup
from domain.kernel.packs import needing
from domain.scenarios.memory import Memory, damaged
from domain.scenarios.stage import Layout, Stage


def playable(game: Game[Any], memory: Memory) -> Memory:
    """Before the options are read, to which a missing pack would be a misspelling."""
    installed = {each.id for each in game.packs(None)}
    for record in memory.packs if memory.game == game.id else ():
        if record.id not in installed:
            raise BadInput(needing(record))
    return memory


def recalled_setup(game: Game[Any], setup: Setup, memory: Memory) -> Setup:
    """With the packs and the deck as the match had them."""
    records = {each.id: each for each in game.packs(setup)}
    same_packs = records.keys() == {each.id for each in memory.packs}
    if (memory.game, len(memory.asked), same_packs) != (game.id, setup.seats, True):
        raise BadInput(because("memory_of_another_table"))
    if not game.oldest_revision <= memory.revision <= game.revision:
        raise BadInput(because("memory_of_other_rules", n=memory.revision))
    packs = tuple(replace(each, catalog=records[each.id].catalog) for each in memory.packs)
    setup = replace(setup, packs=packs, deck=memory.deck)
    if (lacking := game.lacks(setup)) is not None:
        raise BadInput(needing(lacking))
    try:
        game.catalog(setup)
    except BadInput:
        raise damaged() from None
    return setup


def recalled_table(
    stage: Stage[Any], cards: Sequence[Card], laid: Any, layout: Layout, memory: Memory
) -> Any:
    try:
        table = stage.recall(laid, layout, memory.table)
        shown = [Card("")] * len(laid.labels.cards)
        for card in cards:
            if card_id := memory.ids[card.key]:
                shown[card.key] = replace(card, key=0, id=card_id)
    except (ValueError, LookupError, RecursionError):
        raise damaged() from None
    # An edit may have given a seat a card that had never left the draw pile.
    unlabelled = [card for card in stage.held(layout) if not shown[card.key].id]
    return replace(table, labels=Labels(shown, memory.issued).renewed(tuple(unlabelled)))


def in_recalled_order(cards: Sequence[Card], memory: Memory | None) -> Sequence[Card]:
    """Dealt from this, each twin goes where it was."""
    places = {key: place for place, key in enumerate(memory.keys if memory else ())}
    return sorted(cards, key=lambda card: places.get(card.key, len(places)))
