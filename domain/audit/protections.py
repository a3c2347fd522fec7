"""What a match's log says of people's randomness and of the server's key."""

from contextlib import suppress
from typing import NamedTuple

from domain.audit.report import Failed, Share
from domain.kernel.cards import Seat
from domain.match.events import Joined, KeyLogged, RandomnessAdded
from domain.match.members import Member
from domain.replay.record import Record


class Protections(NamedTuple):
    shares: list[Share]
    missed_shares: list[Seat]
    key: str | None
    signed_from: int | None


def protections_of(record: Record | None) -> Protections:
    """Takes any damage."""
    if record is None:
        return Protections([], [], None, None)
    members: tuple[Member, ...] = ()
    with suppress(Failed):
        members = record.room.members
    firsts = [member.holders[0] for member in members]
    seats = {first.number: seat for seat, first in enumerate(firsts, 1)}
    names = {first.number: first.name for first in firsts}
    shares: list[Share] = []
    key, signed_from = None, None
    for seq, event in enumerate(record.events, 1):
        if type(event) is Joined:
            names.setdefault(event.member, event.name)
        elif type(event) is RandomnessAdded:
            name, seat = names.get(event.member, ""), seats.get(event.member)
            shares.append(Share(seq, seat, name, event.share))
        elif type(event) is KeyLogged and key is None:
            key, signed_from = event.key, seq
    missed = [seat for seat, member in enumerate(members, 1) if member.randomness == "missed"]
    return Protections(shares, missed, key, signed_from)
