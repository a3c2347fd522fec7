"""What a viewer may know of the table."""

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Card, Seat, Viewer
from domain.soul_sync.table import Phase, Player, Table


class SeatView(Struct, frozen=True, gc=False):
    seat: Seat
    general: str | None
    """The form in play: `character`, or its synced form."""
    character: str | None
    alive: bool
    hp: int
    max_hp: int
    ap: int
    max_ap: int
    drained: int
    ran: int
    defence: int
    distances: tuple[int | None, ...]
    """For this seat's attacks on each seat. It reaches those at 0 or less."""
    synced: bool
    progress: int
    goal: int
    hand_count: int
    hand: tuple[Card, ...] | None
    equipment: tuple[Card, ...]
    trap_count: int
    traps: tuple[Card, ...] | None


class TableView(Struct, frozen=True, gc=False):
    seats: tuple[SeatView, ...]
    current: Seat | None
    phase: Phase | None
    round: int
    deck_count: int
    graveyard: tuple[str, ...]
    resolving: tuple[str, ...]
    attacks: int
    extra_attacks: int
    boost: int
    battle_given_up: bool


def view(table: Table, viewer: Viewer) -> TableView:
    turn = table.turn
    return TableView(
        seats=tuple([_seat_view(table, player, viewer) for player in table.players]),
        current=table.current or None,
        phase=table.phase,
        round=table.round,
        deck_count=len(table.deck),
        graveyard=tuple([card.name for card in table.graveyard]),
        resolving=tuple([card.name for card in table.resolving]),
        attacks=turn.attacks,
        extra_attacks=turn.extra_attacks,
        boost=turn.boost,
        battle_given_up=turn.battle_given_up,
    )


def _seat_view(table: Table, player: Player, viewer: Viewer) -> SeatView:
    own = viewer in (player.seat, OMNISCIENT)
    shown, measures = table.labels.shown, table.measures[player.seat - 1]
    return SeatView(
        seat=player.seat,
        general=player.form,
        character=player.character,
        alive=player.alive,
        hp=player.hp,
        max_hp=player.max_hp,
        ap=player.ap,
        max_ap=player.max_ap,
        drained=player.drained,
        ran=measures.ran,
        defence=measures.defence,
        distances=measures.distances,
        synced=player.synced,
        progress=player.progress,
        goal=player.goal,
        hand_count=len(player.hand),
        hand=shown(player.hand) if own else None,
        equipment=shown(player.equipment),
        trap_count=len(player.traps),
        traps=shown(player.traps) if own else None,
    )
