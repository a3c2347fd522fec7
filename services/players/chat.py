"""Talk at a table. Its players write; whoever may watch the match may read."""

import unicodedata
from datetime import datetime
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from domain.kernel.texts import Language
from domain.match.room import Room
from infra import chat
from infra.chat import Saying, StoredMessage
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Forbidden, Invalid, NotFound
from services.players.gestures import gesture_saying, seat_of
from services.players.names import has_control_characters
from services.request_keys import check_key, key_reused

MAX_MESSAGE_CHARS: Final = 300


class NewMessage(Struct, frozen=True):
    """Either `text` or a `gesture`."""

    text: str | None = None
    gesture: str | None = None
    """A quick phrase such as `hello`, or a `flower` or an `egg` to throw."""
    target: int | None = None
    """The seat to throw it at."""


class ChatMessage(Struct, frozen=True):
    id: int
    name: str
    text: str
    at: datetime
    mine: bool
    deletable: bool
    seat: int | None
    """The author's, once the seats are drawn."""
    gesture: str | None
    """If it is set, `text` puts it into words."""
    target: int | None


class Chat(Struct, frozen=True):
    messages: list[ChatMessage]
    can_post: bool


async def read_chat(context: Context, match_id: str, reader: Player | None) -> Chat:
    room = (await context.matches.load(match_id)).room
    reader_id = reader.id if reader is not None else None
    stored = await chat.messages_of(context.db, match_id)
    messages = [_shown(message, room, reader_id) for message in stored]
    return Chat(messages, can_post=room.place_of(reader_id) is not None)


async def post_message(
    context: Context,
    match_id: str,
    author: Player,
    message: NewMessage,
    language: Language,
    key: str | None = None,
) -> ChatMessage:
    await context.limiter.take(rates.CHAT_MESSAGES, author.id)
    if message.gesture is not None:
        await context.limiter.take(rates.GESTURES, author.id)
    room = (await context.matches.load(match_id)).room
    if room.place_of(author.id) is None:
        raise Forbidden("not_seated", "only the players at this table can write in its chat")
    if key is not None:
        check_key(key)
    saying, now = _saying(message, room, author, language), context.now()
    message_id, stored, at = await chat.add(context.db, match_id, author.id, saying, now, key)
    if stored != saying:
        raise key_reused()
    context.wakeups.chat(match_id)
    context.presence.note("acted", match_id, author.id)
    return _shown(StoredMessage(message_id, author.id, author.name, saying, at), room, author.id)


async def delete_message(context: Context, match_id: str, caller: Player, message_id: int) -> None:
    await context.limiter.take(rates.TABLE_ACTIONS, caller.id)
    messages = (await read_chat(context, match_id, caller)).messages
    message = next((each for each in messages if each.id == message_id), None)
    if message is None:
        raise NotFound("unknown_message", "there is no such message at this table")
    if not message.deletable:
        raise Forbidden("not_your_message", "only its author or the host can delete a message")
    await chat.delete(context.db, match_id, message_id)
    context.wakeups.chat(match_id)


def _shown(message: StoredMessage, room: Room, reader_id: str | None) -> ChatMessage:
    mine = message.player_id == reader_id
    is_host = room.host is not None and room.host.player == reader_id
    return ChatMessage(
        id=message.id,
        name=message.name,
        at=message.sent_at,
        mine=mine,
        deletable=mine or is_host,
        seat=seat_of(room, message.player_id),
        **asdict(message.saying),
    )


def _saying(message: NewMessage, room: Room, author: Player, language: Language) -> Saying:
    match message:
        case NewMessage(text=str(typed), gesture=None, target=None):
            return Saying(_clean(typed))
        case NewMessage(text=None, gesture=str(gesture)):
            return gesture_saying(room, author.id, gesture, message.target, language)
    raise Invalid("bad_message", "a message has either `text` alone or a `gesture`")


def _clean(typed: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 1 <= len(text) <= MAX_MESSAGE_CHARS:
        raise Invalid("bad_message", f"a message has 1 to {MAX_MESSAGE_CHARS} characters")
    if has_control_characters(text):
        raise Invalid("bad_message", "a message cannot hold control characters")
    return text
