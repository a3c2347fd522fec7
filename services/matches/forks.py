"""Playing on from a moment of a finished match, as a match of its own."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.match import lobby
from domain.match.draft import Draft
from domain.match.header import Clock, Fork, Terms, checked_clock
from domain.match.log import decode_header
from domain.match.match import Match
from domain.replay.inheritance import CannotFork, Inheritance, inheritance
from infra import event_store
from infra.database import Database
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden
from services.history.records import load_sealed, opened
from services.matches.arriving import rest_of
from services.matches.retries import open_once
from services.matches.shapes import Invitation, NewFork
from services.matches.tables import invitation_to, open_table
from services.matches.watchers import admits

LONG_BYTES: Final = 2**20
"""Of what a fork inherits. Each one stores it all again, so few past this are allowed."""

InLane: TypeAlias = Callable[..., Awaitable[Inheritance]]


class _Request(Struct):
    parent: str
    wanted: NewFork


async def create_fork(
    context: Context,
    player: Player,
    parent_id: str,
    wanted: NewFork,
    in_lane: InLane,
    key: str | None = None,
) -> Invitation:
    """`key` is the request's `Idempotency-Key`."""

    async def open_new(request: event_store.KeyedRequest | None) -> Match:
        inherited = await in_lane(read_inheritance, parent_id, wanted.at, wanted.shuffle)
        terms = await _terms_after(context, player, parent_id)
        clock = checked_clock(wanted.clock_seconds, wanted.response_seconds)
        return await _open(context, player, inherited, wanted, clock, terms, request=request)

    if key is None:
        return invitation_to(await open_new(None))
    request = _Request(parent_id, wanted)
    return invitation_to(await open_once(context, player, key, request, open_new))


async def read_inheritance(db: Database, parent_id: str, at: int, shuffled: bool) -> Inheritance:
    """A job for the lane."""
    record = opened((await load_sealed(db, parent_id)).sealed)
    try:
        return inheritance(record, parent_id.lower(), at, shuffled=shuffled)
    except CannotFork as refused:
        raise Conflict("cannot_fork", refused.cause) from None


def seat_in(fork: Match, player: Player) -> Seat:
    """Of one who is at that table, even if it closed before its start."""
    place = fork.room.place_of(player.id) or 0
    return fork.room.at(place).seat or place


async def fork_again(
    context: Context,
    player: Player,
    old: Match,
    fork: Fork,
    rematch: event_store.Rematch,
    *,
    preset: bool,
    sends_randomness: bool,
) -> Match:
    """Another try from the moment at which `old` began, with each person's seat kept for them."""
    people = [(place, m) for place, m in enumerate(old.room.members, 1) if m.player is not None]
    friends = tuple(m.seat or place for place, m in people if m.player != player.id)
    seat, bodies = seat_in(old, player), await event_store.read_inherited(context.db, old.header)
    wanted = NewFork(
        fork.at,
        seat,
        friends=friends,
        bot_kind=old.room.bot_kind,
        preset=preset,
        sends_randomness=sends_randomness,
    )
    inherited, terms = Inheritance(old.header.setup, fork, bodies), old.header.terms
    return await _open(context, player, inherited, wanted, old.room.clock, terms, rematch=rematch)


async def _terms_after(context: Context, player: Player, parent_id: str) -> Terms:
    """A fork belongs to no club. If its parent was not open to all, only its players may watch."""
    stored = await event_store.read_match(context.db, parent_id)
    if stored is None or decode_header(stored.header).terms.watchers == "anyone":
        return Terms(unrated=True)
    if not await admits(context, await context.matches.load(parent_id), player.id):
        raise Forbidden("fork_not_allowed", "only those who could watch this match can fork it")
    return Terms(unrated=True, watchers="players")


async def _open(
    context: Context,
    player: Player,
    inherited: Inheritance,
    wanted: NewFork,
    clock: Clock,
    terms: Terms,
    *,
    rematch: event_store.Rematch | None = None,
    request: event_store.KeyedRequest | None = None,
) -> Match:
    lobby.check_fork_seats(inherited.setup, wanted.seat, wanted.friends)
    if sum(map(len, inherited.bodies)) > LONG_BYTES:
        await context.limiter.take(rates.LONG_FORKS, player.id)
    set_up: Callable[[Draft], None] = partial(
        lobby.set_up_fork,
        player=player.id,
        name=player.name,
        seat=wanted.seat,
        friends=wanted.friends,
        kind=wanted.bot_kind,
        preset=wanted.preset,
        sends_randomness=wanted.sends_randomness,
        rest=await rest_of(context, player.id),
    )
    return await open_table(
        context,
        player,
        inherited.setup,
        clock,
        set_up,
        terms=terms,
        rematch=rematch,
        request=request,
        inherited=inherited,
    )
