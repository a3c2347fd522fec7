"""Who may partner whom before the start, and the draw of seats that honours it."""

from collections.abc import Sequence
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.randomness import deal_seed, permutation
from domain.match.members import Member
from domain.match.room import Room

SEATING_COUNTER: Final = -1
"""The rules count their shuffles from 0."""


def is_free_for(room: Room, chooser: Member, chosen: Member) -> bool:
    return chosen != chooser and room.partner_of(chosen) in (None, chooser)


def free_seats(room: Room, size: int) -> list[Seat]:
    """Of a fork that has yet to start."""
    return sorted(set(range(1, size + 1)) - {member.seat for member in room.members})


def draw_seating(seed: bytes, room: Room, partners: Sequence[Sequence[Seat]]) -> tuple[int, ...]:
    """The member in each seat. `partners` are the game's pairs of seats."""
    members = room.members
    if any(member.seat for member in members):
        return tuple(member.number for member in sorted(members, key=lambda x: x.seat or 0))
    if room.shares:
        # By arrival, the operator could move a person by logging joins or bots in another order.
        members = tuple(sorted(members, key=_rank_by_share))
    order = permutation(deal_seed(seed, room.shares), SEATING_COUNTER, len(members))
    drawn = [members[index] for index in order]
    if any(map(room.partner_of, drawn)):
        drawn = _in_pairs(room, drawn, partners)
    return tuple(member.number for member in drawn)


def _in_pairs(room: Room, drawn: list[Member], partners: Sequence[Sequence[Seat]]) -> list[Member]:
    """Each pair of seats goes to the next member drawn, with theirs or the next without one."""
    seated: dict[Seat, Member] = {}
    for first, second in partners:
        one, *drawn = drawn
        other = room.partner_of(one) or next(m for m in drawn if room.partner_of(m) is None)
        drawn.remove(other)
        seated |= {first: one, second: other}
    return [seated[seat] for seat in sorted(seated)]


def _rank_by_share(member: Member) -> tuple[bool, bool, str]:
    return member.player is None, member.share is None, member.share or ""
