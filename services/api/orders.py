"""Standing orders, agreements, and leaving a seat to a bot."""

from functools import partial
from typing import Final

from litestar import Response, Router, delete, post, put
from litestar.params import FromPath, JSONBody

from domain.match import actions
from domain.match.header import checked_clock
from domain.match.orders import PRESET, Order, Orders
from domain.match.views import View
from services.api.acting import act
from services.api.auth import require_caller
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.matches import attendance
from services.matches.shapes import Guesses, NewProposal, Vote


@put("/orders", summary="Replace my standing orders")
async def set_orders(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Orders]
) -> Response[View]:
    """They are private, and apply at once. `{}` revokes them all."""
    return await act(request, match_id, partial(actions.set_orders, orders=data))


@post("/orders", summary="Add one standing order", status_code=200)
async def add_order(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Order]
) -> Response[View]:
    """It goes before the others, and answers an open prompt that it fits."""
    return await act(request, match_id, partial(actions.add_order, order=data))


@post("/orders/preset", summary="Take the preset for slow tables", status_code=200)
async def take_preset(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """It replaces the caller's standing orders."""
    return await act(request, match_id, partial(actions.set_orders, orders=PRESET))


@put("/guesses", summary="Replace my guesses at roles")
async def set_guesses(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Guesses]
) -> Response[View]:
    """They are private. Hints, and a bot that answers for the caller, take them as true."""
    return await act(request, match_id, partial(actions.guess, guesses=data.guesses))


@post("/concede", summary="Concede", status_code=200)
async def concede(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """A bot plays the seat to the end, and the match counts as a loss, unless all of the
    caller's opponents have conceded already."""
    return await act(request, match_id, actions.concede)


@post("/return", summary="Take my seat back from the bot", status_code=200)
async def come_back(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """It ends autopilot, and the takeover that follows two timeouts in a row."""
    return await act(request, match_id, actions.come_back)


@post("/open", summary="Say that I have this table open", status_code=204)
async def say_open(request: AnyRequest, match_id: FromPath[str]) -> None:
    """For a page to send every minute, touched or not. It holds for five minutes. Once every living
    person is away, the bots wait for those who have the table open: see the view's `room.grace`."""
    await attendance.say_open(context_of(request), await require_caller(request), match_id)


@delete("/open", summary="Say that I have closed this table")
async def say_closed(request: AnyRequest, match_id: FromPath[str]) -> None:
    """It counts as open for ten seconds more. A wait that has begun runs on."""
    await attendance.say_closed(context_of(request), await require_caller(request), match_id)


@post(
    "/proposal",
    summary="Propose a pause, another clock, or to end the match unrated",
    status_code=200,
)
async def propose(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[NewProposal]
) -> Response[View]:
    """It carries once every living person at the table agrees. Only they may propose, vote and
    resume, and doing so takes their seat back from a bot, unless they chose autopilot. The dead
    have a say in an `end` too."""
    is_clock = data.kind == "clock"
    clock = checked_clock(data.clock_seconds, data.response_seconds) if is_clock else None
    propose = partial(actions.propose, clock=clock, end=data.kind == "end")
    return await act(request, match_id, propose)


@post("/vote", summary="Vote on the open proposal", status_code=200)
async def vote(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Vote]
) -> Response[View]:
    """One vote against ends it, the proposer's too."""
    return await act(request, match_id, partial(actions.vote, agree=data.agree, number=data.number))


@post("/resume", summary="End a pause", status_code=200)
async def resume(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """Any living player may. Each clock goes on from where it stopped."""
    return await act(request, match_id, actions.resume)


router: Final = Router(
    "/api/matches/{match_id:str}",
    route_handlers=[
        *(set_orders, add_order, take_preset, set_guesses),
        *(concede, come_back, say_open, say_closed, propose, vote, resume),
    ],
    tags=["Slow play"],
)
