"""Applies events to the table. It knows no rules, so no rule fix can break a stored match."""

from typing import Any, assert_never

from msgspec.structs import replace

from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.soul_sync import events as ev
from domain.soul_sync.deck.load import deck_of
from domain.soul_sync.options import checked_lineup
from domain.soul_sync.table import Measures, Player, Table, TurnState, Zone


def empty_table(setup: Setup) -> Table:
    designs = deck_of(setup)
    return Table(
        designs=designs,
        ask_everyone=setup.options.get("asking") == "everyone",
        lineup=tuple(checked_lineup(setup.options.get("characters", ()))),
        players=tuple(Player(seat) for seat in range(1, setup.seats + 1)),
        measures=(Measures(distances=(None,) * setup.seats),) * setup.seats,
        labels=Labels.for_keys_up_to(len(designs.cards)),
        deck=designs.cards,
    )


def evolve(table: Table, event: Event) -> Table:
    own: ev.SoulSyncEvent = event  # type: ignore[assignment]
    if type(own) is ev.PhaseBegan:
        return replace(table, phase=own.phase)
    if type(own) is ev.Moved:
        return _moved(table, own)
    if type(own) is ev.ApChanged:
        return _with(table, own.seat, ap=own.ap, drained=own.drained)
    if type(own) is ev.TurnBegan:
        return _turn_began(table, own)
    if type(own) is ev.Attacked:
        return _acted(table, attacks=table.turn.attacks + 1)
    if type(own) is ev.SkillUsed:
        return _acted(table, used=(*table.turn.used, (own.seat, own.skill)))
    if type(own) is ev.Damaged or type(own) is ev.Healed or type(own) is ev.Arranged:
        return _with(table, own.seat, hp=own.hp)
    if type(own) is ev.Measured:
        return replace(table, measures=own.measures)
    if type(own) is ev.Cast:
        return _acted(table, magic_cast=table.turn.magic_cast + 1)
    if type(own) is ev.BattleSkipped or type(own) is ev.Thwarted or type(own) is ev.Sprung:
        return table
    if type(own) is ev.TurnAltered:
        return _turn_altered(table, own)
    if type(own) is ev.Progressed:
        return _with(table, own.seat, progress=own.progress)
    if type(own) is ev.Shuffled:
        return _shuffled(table, own)
    if type(own) is ev.Lost:
        return _with(table, own.seat, alive=False)
    if type(own) is ev.Synced or type(own) is ev.Reverted:
        return _in_form(table, own.seat, own.stats, own.hp)
    if type(own) is ev.Revealed:
        return _revealed(table, own)
    assert_never(own)


def _with(table: Table, seat: Seat, **changes: Any) -> Table:
    players = list(table.players)
    players[seat - 1] = replace(players[seat - 1], **changes)
    return replace(table, players=tuple(players))


def _in_form(table: Table, seat: Seat, stats: ev.Stats, hp: int) -> Table:
    limits = {"max_hp": stats.max_hp, "max_ap": stats.max_ap, "goal": stats.goal}
    return _with(table, seat, form=stats.form, hp=hp, progress=0, **limits)


def _revealed(table: Table, event: ev.Revealed) -> Table:
    for seat, stats in enumerate(event.characters, 1):
        table = _with(_in_form(table, seat, stats, stats.max_hp), seat, character=stats.form)
    return table


def _shuffled(table: Table, event: ev.Shuffled) -> Table:
    cards = table.designs.cards
    deck = tuple([cards[key - 1] for key in event.keys])
    return replace(table, deck=deck, graveyard=() if event.recycled else table.graveyard)


def _turn_began(table: Table, event: ev.TurnBegan) -> Table:
    return replace(
        table,
        current=event.seat,
        phase="prepare",
        round=event.round,
        turns=table.turns + 1,
        occasion=table.occasion + 1,
        turn=TurnState(),
    )


def _pile(table: Table, zone: Zone, seat: Seat | None) -> tuple[Card, ...]:
    pile: tuple[Card, ...] = getattr(table if seat is None else table.players[seat - 1], zone)
    return pile


def _with_pile(table: Table, zone: str, seat: Seat | None, pile: tuple[Card, ...]) -> Table:
    if seat is None:
        return replace(table, **{zone: pile})
    # Not by `_with`, which would pack the keywords a second time for every card that moves.
    players = list(table.players)
    players[seat - 1] = replace(players[seat - 1], **{zone: pile})
    return replace(table, players=tuple(players))


def _moved(table: Table, event: ev.Moved) -> Table:
    cards = event.cards
    pile = _pile(table, event.origin, event.owner)
    if pile[: len(cards)] == cards:
        left = pile[len(cards) :]
    else:
        keys = [card.key for card in cards]
        left = tuple([card for card in pile if card.key not in keys])
    table = _with_pile(table, event.origin, event.owner, left)
    table = _with_pile(table, event.to, event.seat, _pile(table, event.to, event.seat) + cards)
    # Only cards that a player holds are ever shown with an id.
    return table if event.seat is None else replace(table, labels=table.labels.renewed(cards))


def _acted(table: Table, **changes: Any) -> Table:
    return replace(table, occasion=table.occasion + 1, turn=replace(table.turn, **changes))


def _turn_altered(table: Table, event: ev.TurnAltered) -> Table:
    turn = replace(
        table.turn,
        extra_attacks=table.turn.extra_attacks + event.extra_attacks,
        boost=table.turn.boost + event.boost,
        battle_given_up=table.turn.battle_given_up or event.battle_given_up,
    )
    return replace(table, turn=turn)
