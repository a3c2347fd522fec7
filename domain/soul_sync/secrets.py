"""The allow-list: what a viewer may see of each event. A type not named here shows nothing."""

from typing import Final

from msgspec.structs import replace

from domain.kernel.cards import OMNISCIENT, Viewer, faces
from domain.kernel.events import Event
from domain.soul_sync import events as ev

_PUBLIC: Final = frozenset(
    {
        ev.Revealed,
        ev.TurnBegan,
        ev.PhaseBegan,
        ev.ApChanged,
        ev.Damaged,
        ev.Healed,
        ev.Lost,
        ev.Measured,
        ev.Attacked,
        ev.Cast,
        ev.Sprung,
        ev.SkillUsed,
        ev.Thwarted,
        ev.TurnAltered,
        ev.BattleSkipped,
        ev.Progressed,
        ev.Synced,
        ev.Reverted,
        ev.Arranged,
    }
)
_FACE_UP: Final = frozenset({"graveyard", "resolving", "equipment"})


def see(event: Event, viewer: Viewer) -> Event | None:
    if type(event) in _PUBLIC:
        return event
    if type(event) is ev.Moved:
        known = event.origin in _FACE_UP or event.to in _FACE_UP
        known = known or viewer in (event.seat, OMNISCIENT)
        return replace(event, cards=faces(event.cards) if known else ())
    if type(event) is ev.Shuffled:
        return ev.Shuffled(event.count, recycled=event.recycled)
    return None
