"""Whom a table's terms let in."""

from typing import NamedTuple

from domain.match.lobby import is_welcome
from domain.match.match import Match
from domain.match.substitutes import seat_offered


class Visitor(NamedTuple):
    player: str | None = None
    invite: str | None = None
    in_club: str | None = None
    """`member` or `organiser`, of the table's own club."""


def may_watch(match: Match, visitor: Visitor) -> bool:
    """Whoever could sit down may look first. A club's organisers find its tables substitutes."""
    room, terms, player = match.room, match.header.terms, visitor.player
    if terms.watchers == "anyone" or room.has_held(player) or visitor.in_club == "organiser":
        return True
    if player is not None and player == terms.organiser:
        return True
    if room.status in ("open", "cancelled"):
        # Whoever was sent away is shown that, and nothing has been dealt.
        return player in room.removed or may_join(match, visitor)
    if visitor.in_club and terms.watchers == "club":
        return True
    if player in room.removed:
        return False
    return player in terms.invited or (
        room.status == "playing" and seat_offered(match, visitor.invite) is not None
    )


def may_join(match: Match, visitor: Visitor) -> bool:
    """While the table is open and has room, unless its host has removed them."""
    return is_welcome(match, visitor.player, visitor.invite, in_club=visitor.in_club is not None)
