"""A table's chat."""

from typing import Final

from litestar import Router, delete, get, post
from litestar.params import FromPath, JSONBody

from services.api.auth import optional_caller, require_caller
from services.api.limits import AnyRequest
from services.api.request_keys import IdempotencyKey
from services.api.state import context_of
from services.players import chat
from services.players.chat import Chat, ChatMessage, NewMessage, PartnerMessage
from services.web.texts import LANGUAGE_COOKIE, choose_language


@get("/", summary="Read a table's chat")
async def read_chat(request: AnyRequest, match_id: FromPath[str]) -> Chat:
    """The latest 200 messages, oldest first. A partner also gets the pair's latest 200, among
    them. A stream opened with `chat=1` says when they change."""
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
    data: JSONBody[PartnerMessage],
    key: IdempotencyKey = None,
) -> ChatMessage:
    """From the start of the match on, alive or dead. Nobody else can read it or tell that it was
    said, even after the match."""
    author = await require_caller(request)
    return await chat.post_to_partner(context_of(request), match_id, author, data.text, key)


@delete("/{message_id:int}", summary="Delete a chat message")
async def delete_message(
    request: AnyRequest, match_id: FromPath[str], message_id: FromPath[int]
) -> None:
    """For its author, or the table's host."""
    caller = await require_caller(request)
    await chat.delete_message(context_of(request), match_id, caller, message_id)


router: Final = Router(
    "/api/matches/{match_id:str}/chat",
    route_handlers=[read_chat, post_message, post_to_partner, delete_message],
    tags=["Chat"],
)
