"""Opening a table at most once for each `Idempotency-Key`."""

import hashlib
from collections.abc import Awaitable, Callable

import msgspec

from domain.match.match import Match
from infra import event_store
from infra.event_store import KeyedRequest, KeyTaken
from infra.players import Player
from services.context import Context
from services.errors import TooMany
from services.matches.changing import change
from services.request_keys import check_key, key_reused


async def open_once(
    context: Context,
    player: Player,
    key: str,
    wanted: msgspec.Struct,
    open_new: Callable[[KeyedRequest], Awaitable[Match]],
) -> Match:
    """Once the table exists, no limit or setting can refuse a retry."""
    check_key(key)
    request = KeyedRequest(key, _digest(wanted))
    opened = await event_store.opened_under(context.db, player.id, key)
    if opened is None:
        try:
            return await open_new(request)
        except (KeyTaken, TooMany):
            # A twin of this request may have got in first, and taken the player's last place.
            opened = await event_store.opened_under(context.db, player.id, key)
            if opened is None:
                raise
    if opened.request_digest != request.digest:
        raise key_reused()
    # To change nothing is to make sure that the table is stored durably.
    return await change(context, opened.match_id, lambda _: None)


def _digest(wanted: msgspec.Struct) -> bytes:
    """Defaults are left out, so that a field which a later release adds changes no digest."""
    given = {
        field.name: value
        for field in msgspec.structs.fields(wanted)
        if (value := getattr(wanted, field.name)) != field.default
    }
    return hashlib.sha256(msgspec.json.encode(given, order="sorted")).digest()
