"""What must hold whenever the table waits for an answer or the match is over."""

from collections.abc import Iterator

from domain.soul_sync.characters import form_of
from domain.soul_sync.limits import EQUIPMENT_LIMIT, TRAP_LIMIT
from domain.soul_sync.rules.distance import measure
from domain.soul_sync.table import Player, Table


def violations(table: Table) -> list[str]:
    held = [card for p in table.players for card in p.hand + p.equipment + p.traps]
    placed = [*table.deck, *table.graveyard, *table.resolving, *held]
    found = []
    if tuple(sorted(placed, key=lambda card: card.key)) != table.designs.cards:
        found.append("a card is missing or in two places")
    if len(set(table.labels.of(held))) != len(held):
        found.append("two cards are shown under one id")
    if table.phase is None:
        return found
    if table.measures != measure(table):
        found.append("RAN, DEF or distances are out of date")
    for player in table.players:
        found += [f"seat {player.seat} {fault}" for fault in _faults(table, player)]
    return found


def _faults(table: Table, player: Player) -> Iterator[str]:
    form = form_of(player)
    if player.alive != (player.hp > 0):
        yield f"is {'alive' if player.alive else 'out'} at {player.hp} HP"
    if player.hp > form.hp or (player.max_hp, player.max_ap) != (form.hp, form.max_ap):
        yield "does not have its form's numbers"
    if player.ap < 0 or player.drained < 0:
        yield "has less than no AP"
    if not player.alive and (player.hand or player.equipment or player.traps):
        yield "is out but has cards"
    if len(player.traps) > TRAP_LIMIT:
        yield "has too many traps"
    # The third card is in play while its owner chooses what to send away.
    if len(player.equipment) > EQUIPMENT_LIMIT + 1:
        yield "has too much equipment"
    if player.progress > player.goal or (player.synced and player.progress):
        yield "has progress that it cannot have"
    for kind, cards in (("trap", player.traps), ("equipment", player.equipment)):
        if any(table.designs[card.name].kind != kind for card in cards):
            yield f"has another kind of card in its {kind} zone"
