"""Applies events to the table. It knows no rules, so no rule fix can break a stored match."""

from collections.abc import Callable
from typing import Any, Final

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
    return _REDUCERS[type(event)](table, event)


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
    return replace(table, **{zone: pile}) if seat is None else _with(table, seat, **{zone: pile})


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


def _form_changed(table: Table, event: ev.Synced | ev.Reverted) -> Table:
    return _in_form(table, event.seat, event.stats, event.hp)


def _hp_changed(table: Table, event: ev.Damaged | ev.Healed | ev.Arranged) -> Table:
    return _with(table, event.seat, hp=event.hp)


def _unchanged(table: Table, _: Event) -> Table:
    return table


_REDUCERS: Final[dict[type[Event], Callable[[Table, Any], Table]]] = {
    ev.Revealed: _revealed,
    ev.Shuffled: _shuffled,
    ev.TurnBegan: _turn_began,
    ev.PhaseBegan: lambda table, e: replace(table, phase=e.phase),
    ev.Moved: _moved,
    ev.ApChanged: lambda table, e: _with(table, e.seat, ap=e.ap, drained=e.drained),
    ev.Damaged: _hp_changed,
    ev.Healed: _hp_changed,
    ev.Lost: lambda table, e: _with(table, e.seat, alive=False),
    ev.Measured: lambda table, e: replace(table, measures=e.measures),
    ev.Attacked: lambda table, _: _acted(table, attacks=table.turn.attacks + 1),
    ev.Cast: lambda table, _: _acted(table, magic_cast=table.turn.magic_cast + 1),
    ev.Sprung: _unchanged,
    ev.SkillUsed: lambda table, e: _acted(table, used=(*table.turn.used, (e.seat, e.skill))),
    ev.Thwarted: _unchanged,
    ev.TurnAltered: _turn_altered,
    ev.BattleSkipped: _unchanged,
    ev.Progressed: lambda table, e: _with(table, e.seat, progress=e.progress),
    ev.Synced: _form_changed,
    ev.Reverted: _form_changed,
    ev.Arranged: _hp_changed,
}
