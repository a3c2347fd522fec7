"""The allow-list: what each viewer may see of each event. An unlisted type shows nothing."""

from collections.abc import Callable
from typing import Any, Final

from msgspec.structs import replace

from domain.identity import events as ev
from domain.identity.places import OPEN_ZONES
from domain.kernel.cards import OMNISCIENT, Viewer, face, faces
from domain.kernel.events import Event


def see(event: Event, viewer: Viewer) -> Event | None:
    kind = type(event)
    if kind in _PUBLIC:
        return event
    redact = _REDACTED.get(kind)
    return redact(event, viewer) if redact is not None else None


def visible_mark(mark: ev.Mark, viewer: Viewer) -> ev.Mark | None:
    if mark.seen_by == "all" or (mark.seen_by == "owner" and viewer in (mark.by, OMNISCIENT)):
        return mark if mark.card is None else replace(mark, card=face(mark.card))
    return None


def _roles(event: ev.RolesDealt, viewer: Viewer) -> Event:
    known = [
        role if role == "lord" or viewer in (seat, OMNISCIENT) else None
        for seat, role in enumerate(event.roles, 1)
    ]
    return ev.RolesDealt(tuple(known))


def _move(event: ev.CardsMoved, viewer: Viewer) -> Event:
    source, to = event.source, event.to
    visible = (
        to.zone in OPEN_ZONES
        or source.zone in OPEN_ZONES
        or event.shown
        or viewer == OMNISCIENT
        # The shared piles have seat 0, like a spectator.
        or (viewer > 0 and viewer in (source.seat, to.seat))
    )
    return replace(event, cards=faces(event.cards) if visible else (), count=len(event.cards))


def _mark(event: ev.Marked | ev.Unmarked, viewer: Viewer) -> Event | None:
    mark = visible_mark(event.mark, viewer)
    return None if mark is None else replace(event, mark=mark)


def _faces(event: ev.CardUsed | ev.CardPlayed | ev.CardsShown, _: Viewer) -> Event:
    return replace(event, cards=faces(event.cards))


_PUBLIC: Final = frozenset(
    {
        ev.RolesRevealed,
        ev.GeneralChosen,
        ev.KingdomChosen,
        ev.HandsDealt,
        ev.RoundBegan,
        ev.TurnBegan,
        ev.TurnEntered,
        ev.TurnLeft,
        ev.TurnGranted,
        ev.TurnCut,
        ev.PhaseBegan,
        ev.PhaseEnded,
        ev.PhaseSkipped,
        ev.PhaseAdded,
        ev.Declared,
        ev.TargetsChanged,
        ev.EffectAvoided,
        ev.DelayedResolving,
        ev.SkillFired,
        ev.SkillGained,
        ev.SkillLost,
        ev.Damaged,
        ev.DamagePrevented,
        ev.HpLost,
        ev.Recovered,
        ev.HpSet,
        ev.Dying,
        ev.Died,
        ev.Chained,
        ev.TurnedOver,
    }
)

_REDACTED: Final[dict[type[Event], Callable[[Any, Viewer], Event | None]]] = {
    ev.RolesDealt: _roles,
    ev.DeckLaid: lambda event, _: ev.DeckLaid(event.count),
    ev.Reshuffled: lambda event, _: ev.Reshuffled(event.count),
    ev.CardsMoved: _move,
    ev.CardsShown: _faces,
    ev.CardUsed: _faces,
    ev.CardPlayed: _faces,
    ev.Judged: lambda event, _: replace(event, card=face(event.card)),
    ev.Marked: _mark,
    ev.Unmarked: _mark,
}
