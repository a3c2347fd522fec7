"""Opening a table and joining one."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

from domain.games import game_named
from domain.kernel.game import Setup
from domain.kernel.packs import MissingPack
from domain.kernel.randomness import SEED_BYTES, commitment
from domain.match import lobby
from domain.match.actions import seat_of
from domain.match.draft import Draft
from domain.match.events import ANYONE
from domain.match.head import head_of
from domain.match.header import NO_TERMS, Clock, Header, Terms, checked_clock
from domain.match.log import chained, encode_header
from domain.match.match import Match
from domain.match.times import iso, millis
from domain.replay.inheritance import Inheritance
from infra import clubs, event_store, match_heads
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import TooMany
from services.matches.arriving import give_kept_orders, rest_of
from services.matches.changing import change, committed, notices_of
from services.matches.decks import operators_deck
from services.matches.retries import open_once
from services.matches.shapes import Invitation, Joining, NewMatch
from services.matches.terms import terms_for

MAX_UNFINISHED_MATCHES: Final = 200

_sitting_down: Final[WeakValueDictionary[str, asyncio.Lock]] = WeakValueDictionary()


async def create_match(
    context: Context, player: Player, wanted: NewMatch, key: str | None = None
) -> Invitation:
    """`key` is the request's `Idempotency-Key`."""
    open_new = partial(_open_wanted, context, player, wanted)
    if key is None:
        return invitation_to(await open_new(None))
    return invitation_to(await open_once(context, player, key, wanted, open_new))


def invitation_to(match: Match) -> Invitation:
    """It holds only what never changes, so that a retry gets the same reply."""
    return Invitation(match.id, lobby.invite_code(match.seed))


async def _open_wanted(
    context: Context, player: Player, wanted: NewMatch, request: event_store.KeyedRequest | None
) -> Match:
    game = game_named(wanted.game)
    deck = operators_deck(context.settings.decks_folder, game.id)
    options = {name: value for name, value in (wanted.options or {}).items() if value is not None}
    setup = game.settle(wanted.seats, options, deck)
    clock = checked_clock(wanted.clock_seconds, wanted.response_seconds)
    terms = await terms_for(context, player, wanted)
    rest = await rest_of(context, player.id)

    def set_up(draft: Draft) -> None:
        lobby.set_up(
            draft,
            player.id,
            player.name,
            bots=wanted.bots,
            kind=wanted.bot_kind,
            preset=wanted.preset,
            sends_randomness=wanted.sends_randomness,
            pairs_with=ANYONE if wanted.together else None,
            rest=rest,
        )

    return await open_table(
        context,
        player,
        setup,
        clock,
        set_up,
        public=wanted.public,
        hold=wanted.hold,
        terms=terms,
        request=request,
    )


async def join_match(
    context: Context, player: Player, match_id: str, joining: Joining, pairs_with: str | None = None
) -> Match:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    match = await context.matches.load(match_id)
    rest, club = await rest_of(context, player.id), match.header.terms.club
    in_club = club is not None and await clubs.standing(context.db, club, player.id) is not None

    def join(draft: Draft) -> None:
        sends = joining.sends_randomness or joining.share is not None
        lobby.join(
            draft,
            player.id,
            player.name,
            joining.invite,
            preset=joining.preset,
            sends_randomness=sends,
            pairs_with=pairs_with,
            rest=rest,
            in_club=in_club,
            wanted_seat=joining.seat,
        )
        # A substitute comes after the deal.
        if joining.share is not None and not draft.room.at(seat_of(draft.room, player.id)).formerly:
            lobby.add_randomness(draft, player.id, joining.share)

    if match.room.place_of(player.id) is not None:
        return await change(context, match_id, join)
    async with _room_for_one_more(context, player):
        return await change(context, match_id, join)


async def open_table(
    context: Context,
    player: Player,
    setup: Setup,
    clock: Clock,
    set_up: Callable[[Draft], None],
    *,
    public: bool = False,
    hold: bool = False,
    terms: Terms = NO_TERMS,
    rematch: event_store.Rematch | None = None,
    request: event_store.KeyedRequest | None = None,
    inherited: Inheritance | None = None,
) -> Match:
    await context.limiter.take(rates.NEW_MATCHES, player.id)
    fork, bodies = (inherited.fork, inherited.bodies) if inherited else (None, ())
    header = partial(
        Header,
        id=secrets.token_hex(12),
        clock=clock,
        public=public,
        hold=hold,
        terms=terms,
        fork=fork,
    )
    async with _room_for_one_more(context, player):
        return await _create(context, player, setup, header, set_up, rematch, request, bodies)


async def open_seated(
    context: Context,
    *,
    match_id: str,
    creator: Player,
    people: Sequence[Player],
    setup: Setup,
    clock: Clock,
    terms: Terms,
) -> None:
    """Starts a match of these people, and of bots in the other seats, unless it exists."""
    seated = [(p.id, p.name, await rest_of(context, p.id)) for p in people]
    header = partial(Header, id=match_id, clock=clock, terms=terms)
    with suppress(event_store.MatchExists):
        await _create(context, creator, setup, header, partial(lobby.seat_all, people=seated))


async def _create(
    context: Context,
    creator: Player,
    setup: Setup,
    header_with: Callable[..., Header],
    set_up: Callable[[Draft], None],
    rematch: event_store.Rematch | None = None,
    request: event_store.KeyedRequest | None = None,
    inherited: Sequence[bytes] = (),
) -> Match:
    if (lacking := game_named(setup.game).lacks(setup)) is not None:
        raise MissingPack(lacking)
    signer = await context.signing_key.signer()
    seed, now = secrets.token_bytes(SEED_BYTES), millis(context.now())
    era = context.uptime.era
    header = header_with(setup=setup, commitment=commitment(seed), created_at=iso(now))
    match = Match(encode_header(header), seed)
    copies = await context.matches.take_in(match, chained(seed, 0, match.digest, now, inherited))
    # The first clocks do not run while a long log is copied.
    draft = Draft(match, millis(context.now()) if copies else now)
    set_up(draft)
    lobby.log_key(draft, signer.key)
    await give_kept_orders(context, draft)
    entries = draft.seal()
    head, notices = head_of(draft.state, draft.now, ()), notices_of(draft)
    await event_store.create(
        context.db,
        header,
        seed,
        entries,
        head,
        notices,
        creator=creator.id,
        era=era,
        rematch=rematch,
        request=request,
        inherited=copies,
    )
    committed(context, draft, entries, wake_bots=head.needs_bot)
    context.matches.keep(draft.match)
    return draft.match


@asynccontextmanager
async def _room_for_one_more(context: Context, player: Player) -> AsyncIterator[None]:
    if not context.settings.rate_limits:
        yield
        return
    async with _sitting_down.setdefault(player.id, asyncio.Lock()):
        if await match_heads.count_unfinished(context.db, player.id) >= MAX_UNFINISHED_MATCHES:
            detail = f"you are in {MAX_UNFINISHED_MATCHES} unfinished matches: end or leave one"
            raise TooMany("too_many_matches", detail, 60)
        yield
