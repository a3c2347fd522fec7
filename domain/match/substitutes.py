"""Handing a seat to another person in the middle of a match."""

import hmac
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.match import allowances
from domain.match.actions import require_playing
from domain.match.draft import Draft
from domain.match.errors import NotAllowed, NotNow, Refused
from domain.match.events import Offerer, ProposalLapsed, SeatOffered, Substituted
from domain.match.match import Match
from domain.match.members import Offer
from domain.match.room import Room
from domain.match.state import State

MOST_SUBSTITUTES: Final = 5
"""For one seat. Each has a fresh clock."""


def invite_for(seed: bytes, offer: Offer) -> str:
    return hmac.digest(seed, b"substitute:%d" % offer.number, "sha256")[:12].hex()


def seat_offered(match: Match, invite: str | None) -> Seat | None:
    given = (invite or "").strip().lower().encode()
    for seat, member in enumerate(match.room.members, 1):
        for offer in member.offers:
            if hmac.compare_digest(given, invite_for(match.seed, offer).encode()):
                return seat
    return None


def offerer(state: State, player: str | None, seat: Seat, *, organises: bool = False) -> Offerer:
    """In what right the player may offer the seat. It rests only on what everyone is shown.

    `organises` is for an organiser of the table's club.
    """
    room = state.room
    require_playing(room)
    if not 1 <= seat <= len(room.members):
        raise BadInput(because("seat_out_of_range", n=len(room.members)))
    member = room.at(seat)
    is_own = player is not None and member.player == player
    if not (is_own or organises or _stands_for_the_table(room, player)):
        raise NotAllowed("not_your_seat", "only the seat's owner or the host can offer a seat")
    if not (is_own or room.is_left(seat)):
        raise NotAllowed("seat_not_left", "the host can offer only a seat that a person has left")
    _require_replaceable(state, seat)
    return "owner" if is_own else "host"


def may_offer(state: State, player: str | None, seat: Seat, *, organises: bool) -> Offerer | None:
    member = state.room.at(seat)
    # Most seats fail here, and every view asks.
    if member.player is None or (member.player != player and member.seems_present):
        return None
    try:
        return offerer(state, player, seat, organises=organises)
    except Refused:
        return None


def offer(draft: Draft, player: str, seat: Seat, *, organises: bool = False) -> None:
    """Asking again changes nothing."""
    by = offerer(draft.state, player, seat, organises=organises)
    if draft.room.at(seat).offer_by(by) is None:
        draft.match.spending.require(seat, allowances.OFFERS[by])
        draft.emit(SeatOffered(seat, by))


def withdraw(draft: Draft, player: str, seat: Seat, *, organises: bool = False) -> None:
    by = offerer(draft.state, player, seat, organises=organises)
    if draft.room.at(seat).offer_by(by) is not None:
        draft.emit(SeatOffered(seat, by, withdrawn=True))


def take(draft: Draft, player: str, name: str, seat: Seat) -> None:
    room = draft.room
    require_playing(room)
    if room.seat_held_by(player) not in (None, seat):
        raise NotAllowed("seen_other_seat", "you have held another seat of this match")
    if player in room.removed:
        raise NotAllowed("removed", "the host removed you from this table")
    _require_replaceable(draft.state, seat)
    if room.proposal is not None and seat in room.proposal.agreed:
        draft.emit(ProposalLapsed(seat))
    draft.emit(Substituted(seat, room.arrivals + 1, name, player))


def _stands_for_the_table(room: Room, player: str | None) -> bool:
    """The host may be the very one who has left, and then the next person stands in."""
    present = [member for member in room.members if member.seems_present]
    first = min(present, key=lambda member: member.number, default=None)
    if room.terms.organiser is not None and room.terms.organiser == player:
        return True
    return first is not None and first.player == player


def _require_replaceable(state: State, seat: Seat) -> None:
    if seat not in state.game.seats_in_play(state.table):
        raise NotNow("seat_out_of_play", "that seat is out of the match")
    if len(state.room.at(seat).formerly) >= MOST_SUBSTITUTES:
        raise NotNow("too_many_substitutes", f"a seat has at most {MOST_SUBSTITUTES} substitutes")
