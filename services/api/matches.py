"""Seeing a match and answering its prompts."""

import gzip
from typing import Annotated, Any, Final, TypeAlias, cast

import msgspec
from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter

from domain.kernel.prompts import Answer
from domain.match.recap import Recap
from domain.match.views import View
from services import rates
from services.api.auth import optional_caller, require_caller
from services.api.direct import called_directly
from services.api.heavy import json_from_lane
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of
from services.matches import hints, playing, substitutes
from services.matches.recaps import RecapCounts, counts, recap
from services.matches.shapes import AnsweredView, EventPage, Hint
from services.web.assets import takes_gzip

After: TypeAlias = Annotated[
    int, QueryParameter(ge=0, lt=2**53, description="The last `seq` that the caller has.")
]

_WORTH_PACKING: Final = 2000
_encode: Final = msgspec.json.Encoder().encode


def as_json(value: object) -> Response[Any]:
    """A view has its game's fields besides those that `View` documents."""
    return Response(_encode(value))


@get("/", summary="See a match", middleware=[called_directly])
async def read_view(request: AnyRequest, match_id: FromPath[str]) -> View:
    """What the caller may know. Anyone who is not seated gets a spectator's view, or 403 if the
    table's `watchers` leave them out. Here and on all its routes, `?invite=` lets them in."""
    context, caller = context_of(request), await optional_caller(request)
    match = await context.matches.load(match_id)
    organises = await substitutes.organises(context, match, caller)
    return cast(View, playing.view_for(context, match, caller, organises=organises))


@post("/answers", summary="Answer a prompt", status_code=200, middleware=[called_directly])
async def post_answer(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Answer]
) -> AnsweredView:
    """`option` is an index into the prompt's options. It is committed before the reply. The same
    answer again gives the same receipt and changes nothing; any other answer to a prompt that is
    not open for the caller is 409; a pick out of bounds is 422."""
    caller = await require_caller(request)
    return cast(AnsweredView, await playing.answer(context_of(request), caller, match_id, data))


@get("/events", summary="Read a match's events")
async def read_events(
    request: AnyRequest, match_id: FromPath[str], after: After = 0
) -> Response[EventPage]:
    """What the caller may see, in pages of 500."""
    caller = await optional_caller(request)
    page, following = await playing.events_after(context_of(request), caller, match_id, after)
    body = _encode({"events": list(map(msgspec.Raw, page)), "next": following})
    headers = {"Vary": "Accept-Encoding"}
    if len(body) > _WORTH_PACKING and takes_gzip(request):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=3, mtime=0), "gzip"
    response: Response[Any] = Response(body, headers=headers)
    return response


@get("/since", summary="Sum up what happened since my last move")
async def read_recap(
    request: AnyRequest,
    match_id: FromPath[str],
    brief: Annotated[bool, QueryParameter(description="Only the counts.")] = False,
) -> Response[Recap | RecapCounts]:
    """With the view as it was then, from which a client can play the events back."""
    caller = await require_caller(request)
    await context_of(request).limiter.take(rates.HEAVY_READS, caller.id)
    return await json_from_lane(request, counts if brief else recap, match_id, caller.id)


@get("/hint", summary="Ask what the best bot would answer")
async def read_hint(request: AnyRequest, match_id: FromPath[str]) -> Response[Hint]:
    """At unrated tables only. The bot knows what the caller knows, and trusts their guesses."""
    caller = await require_caller(request)
    return as_json(await hints.hint(context_of(request), caller, match_id, client_address(request)))


router: Final = Router(
    "/api/matches/{match_id:str}",
    route_handlers=[read_view, post_answer, read_events, read_recap, read_hint],
    tags=["Playing"],
)
