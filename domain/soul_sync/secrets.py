"""The allow-list: what a viewer may see of each event. A type not named here shows nothing."""

from typing import TYPE_CHECKING, Final, TypeAlias, assert_never, get_args

from domain.kernel.cards import OMNISCIENT, Viewer, faces
from domain.kernel.events import Event
from domain.soul_sync import events as ev

_Public: TypeAlias = (
    ev.PhaseBegan
    | ev.ApChanged
    | ev.TurnBegan
    | ev.Attacked
    | ev.SkillUsed
    | ev.Damaged
    | ev.Measured
    | ev.Cast
    | ev.BattleSkipped
    | ev.Thwarted
    | ev.TurnAltered
    | ev.Sprung
    | ev.Progressed
    | ev.Healed
    | ev.Lost
    | ev.Synced
    | ev.Revealed
    | ev.Reverted
    | ev.Arranged
)
_PUBLIC: Final = frozenset(get_args(_Public))
_FACE_UP: Final = frozenset({"graveyard", "resolving", "equipment"})


def see(event: Event, viewer: Viewer) -> Event | None:
    if type(event) in _PUBLIC:
        return event
    own: ev.SoulSyncEvent = event  # type: ignore[assignment]
    if type(own) is ev.Moved:
        known = own.origin in _FACE_UP or own.to in _FACE_UP
        known = known or viewer in (own.seat, OMNISCIENT)
        cards = faces(own.cards) if known else ()
        return ev.Moved(own.origin, own.to, own.why, own.count, cards, own.owner, own.seat)
    if type(own) is ev.Shuffled:
        return ev.Shuffled(own.count, recycled=own.recycled)
    if TYPE_CHECKING and not isinstance(own, _Public):
        assert_never(own)
    return None
