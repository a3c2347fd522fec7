"""The caller's notice channels."""

from datetime import datetime
from typing import Final

from litestar import Router, delete, get, patch, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.causes import Cause
from domain.kernel.texts import Language
from infra.notice_channels import NOTICE_KINDS, Channel, NoticeKind
from infra.players import Player
from services.api.auth import require_caller, require_session
from services.api.limits import AnyRequest
from services.api.state import context_of, public_origin
from services.notices import channels, subscriptions, watching
from services.notices.allow_list import AllowList
from services.notices.destinations import masked, scheme_of
from services.notices.mail_urls import PROVIDERS, mail_url


class NewChannel(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    """An Apprise URL, or a webhook's http(s) address."""
    language: Language = "en"
    kinds: tuple[NoticeKind, ...] = NOTICE_KINDS


class NewMailChannel(Struct, frozen=True, forbid_unknown_fields=True):
    address: str
    """The sender, the recipient, and the name to log in with."""
    server: str = ""
    """HOST or HOST:PORT. It may be left out for a well-known provider."""
    password: str = ""
    plain: bool = False
    """Prefers no encryption, where the operator allows both."""
    language: Language = "en"
    kinds: tuple[NoticeKind, ...] = NOTICE_KINDS


class PushKeys(Struct, frozen=True):
    p256dh: str
    auth: str


class NewSubscription(Struct, frozen=True):
    """A browser's `PushSubscription`, as its `toJSON` gives it."""

    endpoint: str
    keys: PushKeys
    language: Language = "en"
    timezone: str | None = None
    """For the times in its notices, while the player has set no zone."""


class PushKey(Struct, frozen=True):
    key: str
    """The `applicationServerKey` to subscribe with, in base64url."""


class ChannelChange(Struct, frozen=True, forbid_unknown_fields=True):
    language: Language | None = None
    kinds: tuple[NoticeKind, ...] | None = None


class ChannelView(Struct, frozen=True):
    id: str
    service: str
    """The URL's scheme, or `push` for a browser."""
    address: str
    """The URL, with its credentials hidden."""
    language: Language
    kinds: list[NoticeKind]
    last_sent_at: datetime | None
    last_error: str | None
    last_cause: Cause | None
    """What `last_error` was made from."""
    timezone: str | None
    """A group's, or a browser's."""
    secret: str | None = None
    """A webhook's signing key. Shown only when it is added."""

    @classmethod
    def of(cls, channel: Channel) -> "ChannelView":
        return cls(
            channel.id,
            "push" if channel.is_push else scheme_of(channel.url),
            masked(channel.url),
            channel.language,
            channel.kinds,
            channel.last_sent_at,
            channel.last_error,
            channel.last_cause,
            channel.timezone,
        )


class ChannelList(Struct, frozen=True):
    channels: list[ChannelView]
    allowed: tuple[str, ...]
    """The operator's list. If it is empty, there is only Web Push."""


class Delivery(Struct, frozen=True):
    ok: bool
    error: str | None
    cause: Cause | None
    """What `error` was made from."""

    @classmethod
    def of(cls, cause: Cause | None) -> "Delivery":
        return cls(cause is None, None if cause is None else str(cause), cause)


@get("/", summary="List my notice channels")
async def list_channels(request: AnyRequest) -> ChannelList:
    context = context_of(request)
    mine = await channels.list_channels(context, await require_caller(request))
    return ChannelList([ChannelView.of(channel) for channel in mine], context.settings.notice_allow)


@post("/", summary="Add a notice channel")
async def add_channel(request: AnyRequest, data: JSONBody[NewChannel]) -> ChannelView:
    """The operator must allow its scheme and the host that it really contacts."""
    return await _add(request, await require_caller(request), data.url, data)


@post("/mail", summary="Add an e-mail channel")
async def add_mail_channel(request: AnyRequest, data: JSONBody[NewMailChannel]) -> ChannelView:
    """The port and the encryption follow from the server and from what the operator allows."""
    player = await require_caller(request)
    allowed = AllowList(context_of(request).settings.notice_allow)
    url = mail_url(data.address, data.server, data.password, allowed, plain=data.plain)
    return await _add(request, player, url, data)


@get("/mail-servers", summary="List the mail servers of well-known providers")
async def list_mail_servers(request: AnyRequest) -> dict[str, str]:
    """By the domain of an address."""
    await require_caller(request)
    return {domain: server.host for domain, server in PROVIDERS.items()}


@get("/push", summary="Get the key for Web Push")
async def push_key(request: AnyRequest) -> PushKey:
    await require_caller(request)
    return PushKey(await subscriptions.server_key(context_of(request)))


@post("/push", summary="Turn on Web Push in a browser")
async def subscribe(request: AnyRequest, data: JSONBody[NewSubscription]) -> ChannelView:
    """It becomes a channel, which ends with the caller's session. Sent again, it is the same
    channel; sent by another player, it becomes theirs."""
    channel = await subscriptions.subscribe(
        context_of(request),
        await require_session(request),
        endpoint=data.endpoint,
        browser_key=data.keys.p256dh,
        auth=data.keys.auth,
        language=data.language,
        timezone=data.timezone,
        origin=public_origin(request),
    )
    return ChannelView.of(channel)


@patch("/{channel_id:str}", summary="Change a channel's language or kinds of notice")
async def change_channel(
    request: AnyRequest, channel_id: FromPath[str], data: JSONBody[ChannelChange]
) -> ChannelView:
    context, player = context_of(request), await require_caller(request)
    changed = await channels.change_channel(context, player, channel_id, data.language, data.kinds)
    return ChannelView.of(changed)


@delete("/{channel_id:str}", summary="Remove a notice channel")
async def remove_channel(request: AnyRequest, channel_id: FromPath[str]) -> None:
    await channels.remove_channel(context_of(request), await require_caller(request), channel_id)


@post("/{channel_id:str}/test", summary="Send a test notice", status_code=200)
async def try_channel(request: AnyRequest, channel_id: FromPath[str]) -> Delivery:
    """Makes one attempt, and waits for the receiver."""
    context, player = context_of(request), await require_caller(request)
    origin = public_origin(request)
    return Delivery.of(await channels.try_channel(context, player, channel_id, origin))


@post("/api/matches/{match_id:str}/watching", summary="Say that I am watching", status_code=204)
async def say_watching(request: AnyRequest, match_id: FromPath[str]) -> None:
    """For a client that a seated person is using just now. It holds back their notices of this
    match for 45 seconds. It is not logged, and nobody else learns of it."""
    await watching.say_watching(context_of(request), await require_caller(request), match_id)


async def _add(
    request: AnyRequest, player: Player, url: str, wanted: NewChannel | NewMailChannel
) -> ChannelView:
    channel = await channels.add_channel(
        context_of(request),
        player,
        url=url,
        language=wanted.language,
        kinds=wanted.kinds,
        origin=public_origin(request),
    )
    return replace(ChannelView.of(channel), secret=channel.secret)


_channel_routes: Final = Router(
    "/api/me/notices",
    route_handlers=[
        *(list_channels, add_channel, add_mail_channel, list_mail_servers),
        *(push_key, subscribe, change_channel, remove_channel, try_channel),
    ],
)
router: Final = Router("/", route_handlers=[_channel_routes, say_watching], tags=["Notices"])
