"""Opening, finding and filling tables."""

from functools import partial
from typing import Final, Literal

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, FromQuery, JSONBody

from domain.match import lobby
from domain.match.views import View
from services.api.acting import act
from services.api.auth import optional_caller, require_caller
from services.api.heavy import admit, in_lane
from services.api.limits import AnyRequest
from services.api.matches import as_json
from services.api.request_keys import IdempotencyKey
from services.api.state import context_of
from services.matches import forks, listing, playing, rematches, tables
from services.matches.shapes import (
    AnsweredView,
    Invitation,
    Joining,
    MatchList,
    NewBots,
    NewFork,
    NewMatch,
    NewShare,
    PartnerChoice,
    PublishedKey,
    Readiness,
    Rematch,
    RematchWish,
)


@post("/matches", summary="Open a table")
async def create_match(
    request: AnyRequest, data: JSONBody[NewMatch], key: IdempotencyKey = None
) -> Invitation:
    """The caller takes a seat, if the bots leave one. The match starts when the table is
    full, or with `hold` when everyone is ready too. Seats are drawn at the start."""
    return await tables.create_match(context_of(request), await require_caller(request), data, key)


@get("/matches", summary="List the public tables")
async def list_public(
    request: AnyRequest,
    game: FromQuery[str | None] = None,
    status: FromQuery[Literal["open", "playing"]] = "open",
) -> MatchList:
    """The newest 100 that can be joined or, with `status=playing`, that anyone may watch."""
    caller = await optional_caller(request)
    return MatchList(await listing.public_tables(context_of(request), caller, game, status))


@get("/me/matches", summary="List my unfinished matches")
async def list_mine(request: AnyRequest) -> MatchList:
    """With those that the caller organises. Those that wait for the caller come first."""
    return MatchList(await listing.my_matches(context_of(request), await require_caller(request)))


@get("/me/pending", summary="List the matches that wait for me")
async def list_pending(request: AnyRequest) -> MatchList:
    """Nearest deadline first."""
    return MatchList(await listing.pending(context_of(request), await require_caller(request)))


@post("/join", summary="Join a table", status_code=200)
async def join(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Joining]
) -> Response[View]:
    """Joining again changes nothing."""
    context, caller = context_of(request), await require_caller(request)
    match = await tables.join_match(context, caller, match_id, data)
    return as_json(playing.view_for(context, match, caller))


@post("/randomness", summary="Add my randomness to the deal", status_code=200)
async def add_randomness(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[NewShare]
) -> Response[AnsweredView]:
    """Once, before the start, and after reading the view's `room.commitment`. The seating and
    every shuffle depend on it. The same share again gives the same signed receipt."""
    caller = await require_caller(request)
    return as_json(await playing.add_randomness(context_of(request), caller, match_id, data.share))


@get("/signing-key", summary="Get the key that signs receipts")
async def read_signing_key(request: AnyRequest) -> PublishedKey:
    """It is the same for everyone and for every match, and is logged with each."""
    return PublishedKey("Ed25519", (await context_of(request).signing_key.signer()).key)


@post("/ready", summary="Say whether I am ready", status_code=200)
async def set_ready(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Readiness]
) -> Response[View]:
    """It matters at a table opened with `hold`."""
    return await act(request, match_id, partial(lobby.set_ready, ready=data.ready))


@post("/partner", summary="Choose my partner", status_code=200)
async def choose_partner(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[PartnerChoice]
) -> Response[View]:
    """Before the start of a game with partners. Two people are a pair while each has chosen the
    other, and a bot needs only to be chosen. The pairs' seats are still drawn."""
    return await act(request, match_id, partial(lobby.choose_partner, number=data.member))


@post("/bots", summary="Fill seats with bots", status_code=200)
async def add_bots(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[NewBots]
) -> Response[View]:
    """For the host. `GET /api/games` lists the kinds."""
    return await act(request, match_id, partial(lobby.add_bots, count=data.count, kind=data.kind))


@delete("/members/{member:int}", summary="Remove a person or a bot", status_code=200)
async def remove_member(
    request: AnyRequest, match_id: FromPath[str], member: FromPath[int]
) -> Response[View]:
    """For the host, before the start. A person who was removed cannot join again."""
    return await act(request, match_id, partial(lobby.remove, number=member))


@post("/leave", summary="Leave a table before the start", status_code=200)
async def leave(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """If the host leaves, the next person is the host. The last to leave closes the table."""
    return await act(request, match_id, lobby.leave)


@post("/cancel", summary="Close a table before the start", status_code=200)
async def cancel(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """For the host."""
    return await act(request, match_id, lobby.cancel)


@post("/start", summary="Start without waiting for everyone to be ready", status_code=200)
async def start(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """For the host of a full table. At a fork, bots take the seats that are still open."""
    return await act(request, match_id, lobby.start)


@post("/rematch", summary="Play again", status_code=200)
async def rematch(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[RematchWish | None] = None
) -> Invitation:
    """The first player to ask opens a table on the same terms, and the others join it. Partners
    stay together. After a fork it is another try from the same moment, in the same seats."""
    context, caller = context_of(request), await require_caller(request)
    sends = data is not None and data.sends_randomness
    return await rematches.rematch(context, caller, match_id, sends_randomness=sends)


@get("/rematch", summary="See whether anyone has asked to play again")
async def find_rematch(request: AnyRequest, match_id: FromPath[str]) -> Rematch:
    """For the finished match's own players."""
    caller = await require_caller(request)
    return Rematch(await rematches.find_rematch(context_of(request), caller, match_id))


@post("/forks", summary="Play on from a moment of a finished match")
async def create_fork(
    request: AnyRequest,
    match_id: FromPath[str],
    data: JSONBody[NewFork],
    key: IdempotencyKey = None,
) -> Invitation:
    """A new, unrated match with a seed of its own, whose log opens with a copy of this one's play.
    Without `friends` it starts at once. 409 until this match is over."""
    context, caller = context_of(request), await require_caller(request)
    await admit(request)
    return await forks.create_fork(context, caller, match_id, data, partial(in_lane, request), key)


_at_a_table: Final = Router(
    "/matches/{match_id:str}",
    route_handlers=[
        *(join, add_randomness, set_ready, add_bots, remove_member, leave, cancel, start),
        *(choose_partner, rematch, find_rematch, create_fork),
    ],
)
router: Final = Router(
    "/api",
    route_handlers=[
        create_match,
        list_public,
        list_mine,
        list_pending,
        read_signing_key,
        _at_a_table,
    ],
    tags=["Tables"],
)
