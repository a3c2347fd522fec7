"""What people do in a running match."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.errors import unknown
from domain.kernel.prompts import Answer
from domain.match import allowances
from domain.match.draft import Draft
from domain.match.errors import NotAllowed, NotNow
from domain.match.events import (
    Cancelled,
    Conceded,
    Guessed,
    OrdersSet,
    Proposed,
    Renamed,
    Resumed,
    Returned,
    SeemedAway,
    TakenOver,
    Voted,
)
from domain.match.header import Clock
from domain.match.order_checks import check_seats, checked_orders, vocabulary_of
from domain.match.orders import Guess, Order, Orders, only_revokes
from domain.match.room import Room


def seat_of(room: Room, player: str) -> Seat:
    seat = room.place_of(player)
    if seat is None:
        raise NotAllowed("not_seated", "you are not at this table")
    return seat


def require_playing(room: Room) -> None:
    if room.status == "open":
        raise NotNow("not_started", "this match has not started")
    if room.status != "playing":
        raise NotNow("match_over", "this match is over")


def playing_seat(room: Room, player: str) -> Seat:
    seat = seat_of(room, player)
    require_playing(room)
    if room.at(seat).conceded:
        raise NotNow("conceded", "you have conceded this match")
    return seat


def answer(draft: Draft, player: str, given: Answer) -> None:
    """Repeating an accepted answer changes nothing. Answering takes the seat back from a bot."""
    seat = seat_of(draft.room, player)
    if draft.match.receipt(seat, given) is not None:
        return
    draft.check(seat, given)
    member = draft.room.at(playing_seat(draft.room, player))
    prompt = draft.state.flow.prompt_of(seat)
    if member.away:
        draft.emit(Returned(seat))
    if member.seems_away and prompt is not None and not prompt.secret:
        draft.emit(SeemedAway(seat, away=False))
    draft.answer(seat, given, "player")


def rename(draft: Draft, player: str, name: str) -> None:
    """Before the start too. A finished match keeps its names, as does one past the allowance."""
    place = draft.room.place_of(player)
    if place is None or draft.match.is_over or draft.room.at(place).name == name:
        return
    if draft.match.spending.has_left(player, allowances.RENAMES):
        draft.emit(Renamed(draft.room.at(place).number, name))


def concede(draft: Draft, player: str) -> None:
    if not draft.room.at(seat_of(draft.room, player)).conceded:
        draft.emit(Conceded(playing_seat(draft.room, player)))


def dissolve(draft: Draft) -> None:
    """The operator's way out of a match that is stuck."""
    if draft.room.status == "open":
        draft.emit(Cancelled("cancelled"))
    else:
        require_playing(draft.room)
        draft.dissolve("operator")


def start_autopilot(draft: Draft, player: str) -> None:
    seat = playing_seat(draft.room, player)
    if draft.room.at(seat).autopilot:
        return
    draft.match.spending.require(seat, allowances.AUTOPILOTS)
    draft.emit(TakenOver(seat, chosen=True))
    prompt = draft.state.flow.prompt_of(seat)
    # Otherwise the table would move on just as it hears this, which names who was asked.
    if prompt is None or not prompt.secret:
        draft.emit(SeemedAway(seat, away=True, chosen=True))


def come_back(draft: Draft, player: str) -> None:
    seat = playing_seat(draft.room, player)
    if draft.room.at(seat).away:
        draft.emit(Returned(seat))
    if draft.room.at(seat).seems_away:
        draft.emit(SeemedAway(seat, away=False))


def _seat_with_a_say(draft: Draft, player: str, *, on_ending: bool = False) -> Seat:
    """Pauses and clocks are for the living to settle. Whoever has their say is not away, unless
    they chose to be."""
    seat = playing_seat(draft.room, player)
    if not on_ending and seat not in draft.state.living_people():
        raise NotAllowed("out_of_play", "you are out, so pauses and clocks are up to the others")
    if not draft.room.at(seat).autopilot:
        come_back(draft, player)
    return seat


def propose(draft: Draft, player: str, clock: Clock | None, *, end: bool = False) -> None:
    """Without a clock, proposes a pause or the end. It carries once all with a say agree."""
    seat, room = _seat_with_a_say(draft, player, on_ending=end), draft.room
    if room.proposal is not None:
        raise NotNow("proposal_open", "another proposal is still open: vote on it first")
    if room.terms.season is not None and not end:
        raise NotAllowed(
            "season_clock", "a season's other tables would wait, so its clock is fixed"
        )
    if end and room.counts and set(room.not_agreed_to_end()) <= {seat}:
        raise NotNow("nobody_to_ask", "this match counts, so you cannot call it off alone")
    if clock is None and not end and room.paused_at is not None:
        raise NotNow("already_paused", "this match is already paused")
    if clock == room.clock:
        raise NotNow("same_clock", "this match already has that clock")
    draft.match.spending.require(seat, allowances.PROPOSALS)
    draft.emit(Proposed(seat, clock, end))


def vote(draft: Draft, player: str, *, agree: bool, number: int | None = None) -> None:
    """Voting against one's own proposal withdraws it. `number` is that of the proposal meant."""
    proposal = draft.room.proposal
    seat = _seat_with_a_say(draft, player, on_ending=proposal is not None and proposal.end)
    if proposal is None:
        raise NotNow("no_proposal", "there is nothing to vote on")
    if number not in (None, draft.room.proposals):
        raise NotNow("no_proposal", "that proposal is no longer open")
    if not agree or seat not in proposal.agreed:
        draft.emit(Voted(seat, agree, withdraws=not agree and seat == proposal.seat))


def resume(draft: Draft, player: str) -> None:
    """A pause needs everyone's consent, so anyone who has a say may end it."""
    seat = _seat_with_a_say(draft, player)
    if draft.room.paused_at is not None:
        draft.emit(Resumed(seat))


def set_orders(draft: Draft, player: str, orders: Orders) -> None:
    """They apply at once, to a prompt that is already open too."""
    seat = playing_seat(draft.room, player)
    before, orders = draft.room.at(seat).orders, checked_orders(draft, seat, orders)
    if orders == before:
        return
    if not only_revokes(before, orders):
        draft.match.spending.require(seat, allowances.ORDERS, allowances.ORDER_BYTES)
    draft.emit(OrdersSet(seat, orders))


def add_order(draft: Draft, player: str, order: Order) -> None:
    """It goes first, in place of any order for the same case."""
    orders = draft.room.at(playing_seat(draft.room, player)).orders

    def case(each: Order) -> Order:
        return replace(each, action="ask", given_in_turn=None)

    others = [each for each in orders.rules if case(each) != case(order)]
    set_orders(draft, player, replace(orders, rules=(order, *others)))


def guess(draft: Draft, player: str, guesses: Sequence[Guess]) -> None:
    seat = playing_seat(draft.room, player)
    roles = vocabulary_of(draft.match.header.setup).roles
    check_seats(draft, [each.seat for each in guesses])
    for each in guesses:
        if each.role not in roles:
            raise unknown("role", each.role, roles)
    latest = {each.seat: each for each in guesses}
    in_order = tuple(latest[other] for other in sorted(latest))
    before = draft.room.at(seat).guesses
    if in_order == before:
        return
    if not set(in_order) < set(before):
        draft.match.spending.require(seat, allowances.GUESSES)
    draft.emit(Guessed(seat, in_order))
