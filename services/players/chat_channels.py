"""Who reads and who writes each of a table's channels."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from domain.kernel.cards import SPECTATOR, Seat
from domain.match.match import Match
from domain.match.room import Room
from infra import chat
from infra.pubsub import UNSEATED

Kind: TypeAlias = Literal["table", "partner", "spectators"]


class Channel(NamedTuple):
    """As one player finds it."""

    number: int
    can_post: bool
    readers: tuple[str, ...] | None = None
    """Whose streams may hear of a change, if not everyone's."""
    partner: Seat | None = None


def channels_of(match: Match, player_id: str | None) -> dict[Kind, Channel]:
    """Those that the player reads, given that they may watch the match."""
    return dict(_channels(match, player_id))


def kind_of(number: int) -> Kind:
    return "table" if number == chat.TABLE else "partner" if number > 0 else "spectators"


def _channels(match: Match, player_id: str | None) -> Iterator[tuple[Kind, Channel]]:
    room = match.room
    is_seated = room.place_of(player_id) is not None
    has_held = room.has_held(player_id)
    is_host = player_id is not None and player_id == room.hosted_by
    # During play, a former holder knows a hand and a role, and an organiser hears the spectators.
    can_post = is_seated if room.status == "playing" else has_held or is_host
    yield "table", Channel(chat.TABLE, can_post)
    if player_id is None or room.status in ("open", "cancelled") or match.imported:
        # Anyone may yet sit down, and partners may change.
        return
    if match.is_over:
        yield "spectators", Channel(chat.SPECTATORS, not has_held)
    elif not is_seated:
        yield "spectators", Channel(chat.SPECTATORS, not has_held, (UNSEATED,))
    if (seat := room.viewer(player_id)) != SPECTATOR:
        for other in match.game.partners_of(seat):
            if (partner_id := room.at(other).player) is not None:
                number = _number_of_pair(room, seat, other)
                yield "partner", Channel(number, True, (player_id, partner_id), other)


def _number_of_pair(room: Room, seat: Seat, other: Seat) -> int:
    """A substitute makes a new pair, so that what two people said stays between them."""
    substitutes = len(room.at(seat).formerly) + len(room.at(other).formerly)
    return min(seat, other) + substitutes * len(room.members)
