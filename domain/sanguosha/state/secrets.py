"""The allow-list: what each viewer may see of each event. An unlisted type shows nothing."""

from typing import TYPE_CHECKING, Final, TypeAlias, assert_never, get_args

from msgspec.structs import replace

from domain.kernel.cards import OMNISCIENT, Partners, Viewer, face, faces, partners_of
from domain.kernel.events import Event
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import HAND, OPEN_ZONES

_Public: TypeAlias = (
    ev.RolesRevealed
    | ev.Bid
    | ev.StakeSet
    | ev.GeneralChosen
    | ev.KingdomChosen
    | ev.HandsDealt
    | ev.RoundBegan
    | ev.TurnBegan
    | ev.TurnEntered
    | ev.TurnLeft
    | ev.TurnGranted
    | ev.TurnCut
    | ev.PhaseBegan
    | ev.PhaseEnded
    | ev.PhaseSkipped
    | ev.PhaseAdded
    | ev.Declared
    | ev.TargetsChanged
    | ev.EffectAvoided
    | ev.DelayedResolving
    | ev.SkillFired
    | ev.SkillGained
    | ev.SkillLost
    | ev.FormTaken
    | ev.Damaged
    | ev.DamagePrevented
    | ev.HpLost
    | ev.Recovered
    | ev.HpSet
    | ev.Dying
    | ev.Died
    | ev.Chained
    | ev.TurnedOver
)
_PUBLIC: Final = frozenset(get_args(_Public))


def see(partners: Partners, event: Event, viewer: Viewer) -> Event | None:
    if type(event) in _PUBLIC:
        return event
    own: ev.SanguoshaEvent = event  # type: ignore[assignment]
    if type(own) is ev.CardsMoved:
        return _move(own, viewer, partners)
    if type(own) is ev.CardUsed:
        return replace(own, cards=faces(own.cards))
    if type(own) is ev.Marked or type(own) is ev.Unmarked:
        mark = visible_mark(own.mark, viewer)
        return None if mark is None else type(own)(mark)
    if type(own) is ev.CardPlayed or type(own) is ev.CardsShown or type(own) is ev.Contested:
        return replace(own, cards=faces(own.cards))
    if type(own) is ev.CardsSeen:
        return replace(
            own, cards=faces(own.cards) if viewer in (own.seat, own.by, OMNISCIENT) else ()
        )
    if type(own) is ev.FormsDrawn:
        return own if viewer in (own.seat, OMNISCIENT) else replace(own, generals=())
    if type(own) is ev.Judged:
        return replace(own, card=face(own.card))
    if type(own) is ev.RolesDealt:
        return _roles(own, viewer)
    if type(own) is ev.DeckLaid or type(own) is ev.Reshuffled:
        return type(own)(own.count)
    if type(own) is ev.GameStarted:
        return None
    if type(own) is ev.GeneralsOffered or type(own) is ev.GeneralPicked:
        return own if viewer in (own.seat, OMNISCIENT, *partners_of(partners, own.seat)) else None
    if type(own) is ev.GeneralsLaid:
        return own if viewer == OMNISCIENT else replace(own, face_down=())
    if type(own) is ev.GeneralDrafted:
        is_known = not own.face_down or viewer in (own.seat, OMNISCIENT)
        return own if is_known else replace(own, general=None)
    if type(own) is ev.LinedUp:
        return own if viewer in (own.seat, OMNISCIENT) else replace(own, generals=())
    if TYPE_CHECKING and not isinstance(own, _Public):
        assert_never(own)
    return None


def visible_mark(mark: ev.Mark, viewer: Viewer) -> ev.Mark | None:
    if mark.seen_by == "all" or (mark.seen_by == "owner" and viewer in (mark.by, OMNISCIENT)):
        return mark if mark.card is None else replace(mark, card=face(mark.card))
    return None


def _roles(event: ev.RolesDealt, viewer: Viewer) -> Event:
    known = [
        role if event.shows(seat) or viewer in (seat, OMNISCIENT) else None
        for seat, role in enumerate(event.roles, 1)
    ]
    return replace(event, roles=tuple(known))


def _move(event: ev.CardsMoved, viewer: Viewer, partners: Partners) -> Event:
    source, to = event.source, event.to
    visible = (
        to.zone in OPEN_ZONES
        or source.zone in OPEN_ZONES
        or event.shown
        or viewer == OMNISCIENT
        # The shared piles have seat 0, like a spectator.
        or (viewer > 0 and viewer in (source.seat, to.seat))
    )
    if partners and not visible:
        visible = any(HAND[seat] in (source, to) for seat in partners_of(partners, viewer))
    return replace(event, cards=faces(event.cards) if visible else (), count=len(event.cards))
