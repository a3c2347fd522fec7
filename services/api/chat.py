"""A table's chat, and muting."""

from typing import Final

from litestar import Router, delete, get, post, put
from litestar.params import FromPath, JSONBody

from services.api.auth import optional_caller, require_caller
from services.api.limits import AnyRequest
from services.api.request_keys import IdempotencyKey
from services.api.state import context_of
from services.players import chat, mutes
from services.players.chat import Chat, ChatMessage, NewMessage, TextMessage
from services.players.mutes import Mutes
from services.web.texts import LANGUAGE_COOKIE, choose_language


@get("/", summary="Read a table's chat")
async def read_chat(request: AnyRequest, match_id: FromPath[str]) -> Chat:
    """The latest 200 messages, oldest first. Among them are the latest 200 of the partners' chat
    and of the spectators', for those who may read these. A stream opened with `chat=1` says when
    they change."""
    return await chat.read_chat(context_of(request), match_id, await optional_caller(request))


@post("/", summary="Say something at a table")
async def post_message(
    request: AnyRequest,
    match_id: FromPath[str],
    data: JSONBody[NewMessage],
    key: IdempotencyKey = None,
) -> ChatMessage:
    """For the table's own players. Chat is no part of the match's record."""
    author = await require_caller(request)
    language = choose_language(
        request.cookies.get(LANGUAGE_COOKIE), request.headers.get("accept-language", "")
    )
    return await chat.post_message(context_of(request), match_id, author, data, language, key)


@post("/partner", summary="Say something to my partner alone")
async def post_to_partner(
    request: AnyRequest,
    match_id: FromPath[str],
    data: JSONBody[TextMessage],
    key: IdempotencyKey = None,
) -> ChatMessage:
    """From the start of the match on, alive or dead. Nobody else can read it or tell that it was
    said, even after the match."""
    author = await require_caller(request)
    return await chat.post_text(context_of(request), match_id, author, "partner", data.text, key)


@post("/spectators", summary="Say something to the other spectators")
async def post_to_spectators(
    request: AnyRequest,
    match_id: FromPath[str],
    data: JSONBody[TextMessage],
    key: IdempotencyKey = None,
) -> ChatMessage:
    """From the start of the match on, for those who have held no seat in it. Until it is over, the
    players cannot read it or tell that it was said."""
    author = await require_caller(request)
    return await chat.post_text(context_of(request), match_id, author, "spectators", data.text, key)


@delete("/{message_id:int}", summary="Delete a chat message")
async def delete_message(
    request: AnyRequest, match_id: FromPath[str], message_id: FromPath[int]
) -> None:
    """For its author, or the table's host."""
    caller = await require_caller(request)
    await chat.delete_message(context_of(request), match_id, caller, message_id)


@get("/", summary="List the players whom I have muted")
async def list_mutes(request: AnyRequest) -> Mutes:
    """Nobody else can read it."""
    return await mutes.muted_by(context_of(request), await require_caller(request))


@put("/{name:str}", summary="Mute a player", status_code=204)
async def mute(request: AnyRequest, name: FromPath[str]) -> None:
    """Their messages, phrases, throws and invitations no longer reach the caller, at any table.
    They are not told."""
    await mutes.mute(context_of(request), await require_caller(request), name)


@delete("/{name:str}", summary="Unmute a player")
async def unmute(request: AnyRequest, name: FromPath[str]) -> None:
    """What they said meanwhile shows again."""
    await mutes.unmute(context_of(request), await require_caller(request), name)


_at_a_table: Final = Router(
    "/matches/{match_id:str}/chat",
    route_handlers=[read_chat, post_message, post_to_partner, post_to_spectators, delete_message],
)
_muting: Final = Router("/me/mutes", route_handlers=[list_mutes, mute, unmute])
router: Final = Router("/api", route_handlers=[_at_a_table, _muting], tags=["Chat"])
