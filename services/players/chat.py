"""Talk at a table. Its players write; whoever may watch the match may read.

Partners also have a channel of their own, of which nobody else sees a trace.
"""

import unicodedata
from datetime import datetime
from heapq import merge
from typing import Final, NamedTuple

from msgspec import Struct

from domain.kernel.cards import SPECTATOR, Seat
from domain.kernel.texts import Language
from domain.match.match import Match
from domain.match.room import Room
from infra import chat
from infra.chat import Saying, StoredMessage
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden, Invalid, NotFound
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


class PartnerMessage(Struct, frozen=True, forbid_unknown_fields=True):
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


class Chat(Struct, frozen=True):
    messages: list[ChatMessage]
    can_post: bool
    partner: Seat | None
    """The seat that the caller can write to in private."""


class _Pair(NamedTuple):
    channel: int
    partner: Seat
    players: tuple[str, str]


async def read_chat(context: Context, match_id: str, reader: Player | None) -> Chat:
    match = await context.matches.load(match_id)
    reader_id = reader.id if reader is not None else None
    room, pair = match.room, _pair_of(match, reader_id)
    public = await chat.messages_of(context.db, match_id)
    private = await chat.messages_of(context.db, match_id, pair.channel) if pair else []
    stored = merge(public, private, key=lambda message: message.sent_at)
    return Chat(
        [_shown(message, room, reader_id) for message in stored],
        can_post=room.place_of(reader_id) is not None,
        partner=pair.partner if pair else None,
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
    match = await _table_of(context, match_id, author)
    return await _post(context, match, author, _saying(message, match.room, author, language), key)


async def post_to_partner(
    context: Context, match_id: str, author: Player, text: str, key: str | None = None
) -> ChatMessage:
    await context.limiter.take(rates.CHAT_MESSAGES, author.id)
    match = await _table_of(context, match_id, author)
    pair = _pair_of(match, author.id)
    if pair is None:
        raise Conflict("no_partner", "no person has a seat as your partner at this table")
    return await _post(context, match, author, Saying(_clean(text), pair=pair.channel), key, pair)


async def delete_message(context: Context, match_id: str, caller: Player, message_id: int) -> None:
    await context.limiter.take(rates.TABLE_ACTIONS, caller.id)
    messages = (await read_chat(context, match_id, caller)).messages
    message = next((each for each in messages if each.id == message_id), None)
    if message is None:
        raise NotFound("unknown_message", "there is no such message at this table")
    if not message.deletable:
        raise Forbidden("not_your_message", "only its author or the host can delete a message")
    pair = _pair_of(await context.matches.load(match_id), caller.id) if message.private else None
    await chat.delete(context.db, match_id, message_id)
    _announce(context, match_id, pair)


async def _table_of(context: Context, match_id: str, author: Player) -> Match:
    match = await context.matches.load(match_id)
    if match.room.place_of(author.id) is None:
        raise Forbidden("not_seated", "only the players at this table can write in its chat")
    return match


def _pair_of(match: Match, player_id: str | None) -> _Pair | None:
    """Only once the seats are drawn, since partners may change until then. A bot reads nothing."""
    seat = match.room.viewer(player_id)
    if player_id is not None and seat != SPECTATOR:
        for other in match.game.partners_of(seat):
            if (partner_id := match.room.at(other).player) is not None:
                return _Pair(min(seat, other), other, (player_id, partner_id))
    return None


async def _post(
    context: Context,
    match: Match,
    author: Player,
    saying: Saying,
    key: str | None,
    pair: _Pair | None = None,
) -> ChatMessage:
    if key is not None:
        check_key(key)
    now = context.now()
    message_id, stored, at = await chat.add(context.db, match.id, author.id, saying, now, key)
    if stored != saying:
        raise key_reused()
    _announce(context, match.id, pair)
    context.presence.note("acted", match.id, author.id)
    message = StoredMessage(message_id, author.id, author.name, saying, at)
    return _shown(message, match.room, author.id)


def _announce(context: Context, match_id: str, pair: _Pair | None) -> None:
    if pair is None:
        context.wakeups.chat(match_id)
    else:
        context.wakeups.private_chat(match_id, pair.players)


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
        text=message.saying.text,
        gesture=message.saying.gesture,
        target=message.saying.target,
        private=message.saying.pair != chat.TABLE,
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
