"""The state of a match, as the events so far leave it."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Card, Labels, Seat
from domain.soul_sync.designs import Deck

Phase: TypeAlias = Literal["prepare", "draw", "main1", "battle", "main2", "end"]
PHASES: Final[tuple[Phase, ...]] = ("prepare", "draw", "main1", "battle", "main2", "end")

Zone: TypeAlias = Literal["deck", "graveyard", "resolving", "hand", "equipment", "traps"]
OWN_ZONES: Final[tuple[Zone, ...]] = ("hand", "equipment", "traps")


class Player(Struct, frozen=True, gc=False):
    seat: Seat
    character: str | None = None
    """The base character, which a sync does not change."""
    form: str | None = None
    alive: bool = True
    hp: int = 0
    max_hp: int = 0
    ap: int = 0
    max_ap: int = 0
    drained: int = 0
    """AP that comes back in this player's next end phase."""
    progress: int = 0
    goal: int = 1
    hand: tuple[Card, ...] = ()
    equipment: tuple[Card, ...] = ()
    traps: tuple[Card, ...] = ()

    @property
    def synced(self) -> bool:
        return self.form != self.character

    @property
    def may_sync(self) -> bool:
        return self.progress >= self.goal and not self.synced


class Measures(Struct, frozen=True, gc=False):
    """One seat's numbers with its form and equipment counted in."""

    ran: int = 0
    defence: int = 0
    distances: tuple[int | None, ...] = ()
    """For its attacks on each seat; None for itself and for the dead."""


class TurnState(Struct, frozen=True, gc=False):
    """What is forgotten when the next turn begins."""

    attacks: int = 0
    extra_attacks: int = 0
    boost: int = 0
    battle_given_up: bool = False
    magic_cast: int = 0
    used: tuple[tuple[Seat, str], ...] = ()


class Table(Struct, frozen=True, gc=False):
    designs: Deck
    ask_everyone: bool
    lineup: tuple[str, ...]
    """Characters that the table's options fix, by seat. Empty if the players pick."""
    players: tuple[Player, ...]
    measures: tuple[Measures, ...]
    labels: Labels
    deck: tuple[Card, ...]
    graveyard: tuple[Card, ...] = ()
    resolving: tuple[Card, ...] = ()
    current: Seat = 0
    phase: Phase | None = None
    round: int = 0
    turns: int = 0
    occasion: int = 0
    """Counts turns, attacks, magic and skills, all of which are public."""
    turn: TurnState = TurnState()

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def living(self) -> list[Seat]:
        return [player.seat for player in self.players if player.alive]

    def others(self, seat: Seat) -> list[Player]:
        """The other living players, in turn order from `seat`."""
        players = self.players
        return [player for player in players[seat:] + players[: seat - 1] if player.alive]
