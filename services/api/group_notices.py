"""The group-chat channel of a table or a club, and nudges."""

from typing import Final

from litestar import Router, delete, get, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from infra.group_channels import Owner
from services.api.auth import require_caller
from services.api.limits import AnyRequest
from services.api.notices import ChannelChange, ChannelView, Delivery, NewChannel
from services.api.state import context_of, public_origin
from services.notices import groups, nudges


class NewGroupChannel(NewChannel, frozen=True):
    timezone: str | None = None
    """An IANA name, for the times in its lines. By default the caller's."""


class GroupChannelChange(ChannelChange, frozen=True):
    timezone: str | None = None


class GroupSetting(Struct, frozen=True):
    channel: ChannelView | None
    club_has_one: bool
    """The table's club has a channel, which serves while the table has none of its own."""
    allowed: tuple[str, ...]
    """The operator's list."""


class Nudge(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Seat


class Nudged(Struct, frozen=True):
    seats: list[Seat]


def _owner(request: AnyRequest) -> Owner:
    return Owner(request.path_params.get("match_id"), request.path_params.get("club_id"))


def _channel_routes(path: str, noun: str) -> Router:
    @get("/", operation_id=f"get_{noun}_channel", summary=f"Get a {noun}'s group channel")
    async def show(request: AnyRequest) -> GroupSetting:
        context, player = context_of(request), await require_caller(request)
        channel, club_has_one = await groups.setting_of(context, player, _owner(request))
        view = None if channel is None else ChannelView.of(channel)
        return GroupSetting(view, club_has_one, context.settings.notice_allow)

    @put("/", operation_id=f"set_{noun}_channel", summary=f"Set a {noun}'s group channel")
    async def set_channel(request: AnyRequest, data: JSONBody[NewGroupChannel]) -> ChannelView:
        """For a table's host and a club's organisers. It replaces any other, and its URL is never
        shown again."""
        channel = await groups.set_channel(
            context_of(request),
            await require_caller(request),
            _owner(request),
            url=data.url,
            language=data.language,
            kinds=data.kinds,
            timezone=data.timezone,
            origin=public_origin(request),
        )
        return replace(ChannelView.of(channel), secret=channel.secret)

    @patch(
        "/",
        operation_id=f"change_{noun}_channel",
        summary=f"Change the language, kinds or zone of a {noun}'s group channel",
    )
    async def change_channel(
        request: AnyRequest, data: JSONBody[GroupChannelChange]
    ) -> ChannelView:
        context, player = context_of(request), await require_caller(request)
        choices = data.language, data.kinds, data.timezone
        changed = await groups.change_channel(context, player, _owner(request), *choices)
        return ChannelView.of(changed)

    @delete("/", operation_id=f"remove_{noun}_channel", summary=f"Remove a {noun}'s group channel")
    async def remove_channel(request: AnyRequest) -> None:
        context, player = context_of(request), await require_caller(request)
        await groups.remove_channel(context, player, _owner(request))

    @post(
        "/test",
        operation_id=f"try_{noun}_channel",
        summary=f"Send a test line to a {noun}'s group channel",
        status_code=200,
    )
    async def try_channel(request: AnyRequest) -> Delivery:
        context, player = context_of(request), await require_caller(request)
        origin = public_origin(request)
        return Delivery.of(await groups.try_channel(context, player, _owner(request), origin))

    return Router(
        path, route_handlers=[show, set_channel, change_channel, remove_channel, try_channel]
    )


@post("/api/matches/{match_id:str}/nudge", summary="Nudge a seat", status_code=204)
async def nudge(request: AnyRequest, match_id: FromPath[str], data: JSONBody[Nudge]) -> None:
    """Once for each wait, and only for a person whom a spectator sees being awaited. It goes to
    their own channels and to the group's. The reply does not say whether there are any."""
    await nudges.nudge(context_of(request), await require_caller(request), match_id, data.seat)


@get("/api/matches/{match_id:str}/nudge", summary="List the seats whose wait has had its nudge")
async def list_nudged(request: AnyRequest, match_id: FromPath[str]) -> Nudged:
    context, player = context_of(request), await require_caller(request)
    return Nudged(await nudges.nudged_seats(context, player, match_id))


router: Final = Router(
    "/",
    route_handlers=[
        _channel_routes("/api/matches/{match_id:str}/channel", "table"),
        _channel_routes("/api/clubs/{club_id:str}/channel", "club"),
        *(nudge, list_nudged),
    ],
    tags=["Notices"],
)
