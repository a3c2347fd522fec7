"""Talk at a table. Its players write; whoever may watch the match may read.

Partners and spectators also have channels of their own, of which the others see no trace.
"""

import unicodedata
from datetime import datetime
from heapq import merge
from itertools import groupby
from typing import Final

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.texts import Language
from domain.match.match import Match
from domain.match.room import Room
from infra import chat, mutes
from infra.chat import Saying, StoredMessage
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden, Invalid, NotFound
from services.matches.watchers import admits
from services.players.chat_channels import Channel, Kind, channels_of, kind_of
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


class TextMessage(Struct, frozen=True, forbid_unknown_fields=True):
    text: str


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
    private: bool
    """Only the caller and their partner have it."""
    channel: Kind


class Chat(Struct, frozen=True):
    messages: list[ChatMessage]
    can_post: bool
    partner: Seat | None
    """The seat that the caller can write to in private."""
    can_post_to_spectators: bool
    muted: list[str]
    """The names of those whose messages were left out, since the caller has muted them."""


async def read_chat(context: Context, match_id: str, reader: Player | None) -> Chat:
    match = await context.matches.load(match_id)
    reader_id = reader.id if reader is not None else None
    channels = await _channels(context, match, reader_id)
    stored = await _messages_in(context, match, channels)
    muted = await mutes.of_player(context.db, reader_id) if reader_id and stored else {}
    writable = {kind for kind, channel in channels.items() if channel.can_post}
    return Chat(
        [_shown(each, match.room, reader_id) for each in stored if each.player_id not in muted],
        can_post="table" in writable,
        partner=channels["partner"].partner if "partner" in channels else None,
        can_post_to_spectators="spectators" in writable,
        muted=sorted({each.name for each in stored if each.player_id in muted}),
    )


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
    match = await context.matches.load(match_id)
    channel = await _channel_for(context, match, author, "table")
    saying = _saying(message, match.room, author, language)
    return await _post(context, match, author, saying, key, channel)


async def post_text(
    context: Context, match_id: str, author: Player, kind: Kind, text: str, key: str | None = None
) -> ChatMessage:
    await context.limiter.take(rates.CHAT_MESSAGES, author.id)
    match = await context.matches.load(match_id)
    channel = await _channel_for(context, match, author, kind)
    saying = Saying(_clean(text), channel=channel.number)
    return await _post(context, match, author, saying, key, channel)


async def delete_message(context: Context, match_id: str, caller: Player, message_id: int) -> None:
    await context.limiter.take(rates.TABLE_ACTIONS, caller.id)
    match = await context.matches.load(match_id)
    channels = await _channels(context, match, caller.id)
    stored = await _messages_in(context, match, channels)
    found = (_shown(each, match.room, caller.id) for each in stored if each.id == message_id)
    if (message := next(found, None)) is None:
        raise NotFound("unknown_message", "there is no such message at this table")
    if not message.deletable:
        raise Forbidden("not_your_message", "only its author or the host can delete a message")
    await chat.delete(context.db, match_id, message_id)
    _announce(context, match_id, channels[message.channel])


async def _channels(context: Context, match: Match, player_id: str | None) -> dict[Kind, Channel]:
    """None for a visitor whom only an invitation code, or the match's end, has let in."""
    return channels_of(match, player_id) if await admits(context, match, player_id) else {}


async def _messages_in(
    context: Context, match: Match, channels: dict[Kind, Channel]
) -> list[StoredMessage]:
    """By time, except that each channel keeps its own order even if the clock was set back."""
    numbers = [channel.number for channel in channels.values()]
    stored = await chat.messages_of(context.db, match.id, numbers)
    apart = [list(some) for _, some in groupby(stored, lambda each: each.saying.channel)]
    return list(merge(*apart, key=lambda message: message.sent_at))


async def _channel_for(context: Context, match: Match, author: Player, kind: Kind) -> Channel:
    channels = await _channels(context, match, author.id)
    if kind in channels and channels[kind].can_post:
        return channels[kind]
    if kind == "spectators":
        detail = "this chat opens at the start, to those who have held no seat in the match"
        raise Forbidden("not_a_spectator", detail)
    if match.room.place_of(author.id) is None:
        raise Forbidden("not_seated", "only the players at this table can write in its chat")
    raise Conflict("no_partner", "no person has a seat as your partner at this table")


async def _post(
    context: Context,
    match: Match,
    author: Player,
    saying: Saying,
    key: str | None,
    channel: Channel,
) -> ChatMessage:
    if key is not None:
        check_key(key)
    now = context.now()
    message_id, stored, at = await chat.add(context.db, match.id, author.id, saying, now, key)
    if stored != saying:
        raise key_reused()
    _announce(context, match.id, channel)
    context.presence.note("acted", match.id, author.id)
    message = StoredMessage(message_id, author.id, author.name, saying, at)
    return _shown(message, match.room, author.id)


def _announce(context: Context, match_id: str, channel: Channel) -> None:
    if channel.readers is None:
        context.wakeups.chat(match_id)
    else:
        context.wakeups.private_chat(match_id, channel.readers)


def _shown(message: StoredMessage, room: Room, reader_id: str | None) -> ChatMessage:
    mine, kind = message.player_id == reader_id, kind_of(message.saying.channel)
    is_host = reader_id is not None and reader_id == room.hosted_by
    return ChatMessage(
        id=message.id,
        name=message.name,
        at=message.sent_at,
        mine=mine,
        deletable=mine or is_host,
        seat=seat_of(room, message.player_id),
        text=message.saying.text,
        gesture=message.saying.gesture,
        target=message.saying.target,
        private=kind == "partner",
        channel=kind,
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
