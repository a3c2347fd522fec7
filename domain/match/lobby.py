"""What people do at a table before its match starts."""

import hmac
from collections.abc import Collection, Sequence
from typing import Final

from domain.bots.kinds import DEFAULT_KIND, kinds_for
from domain.kernel.cards import Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import Setup
from domain.match import allowances, resting, substitutes
from domain.match.draft import Draft
from domain.match.errors import NotAllowed, NotNow
from domain.match.events import (
    Cancelled,
    Joined,
    KeyLogged,
    Left,
    OrdersSet,
    PartnerChosen,
    RandomnessAdded,
    RandomnessMissed,
    Readied,
    Started,
)
from domain.match.hexadecimal import checked_hex
from domain.match.match import Match
from domain.match.members import Member
from domain.match.orders import PRESET, SEASON_PRESET, Orders
from domain.match.resting import NO_WISHES, Wishes
from domain.match.seating import draw_seating, free_seats, is_free_for

BOT_NAMES: Final = (
    "松 Pine",
    "竹 Bamboo",
    "梅 Plum",
    "兰 Orchid",
    "鹤 Crane",
    "云 Cloud",
    "墨 Ink",
    "月 Moon",
    "霜 Frost",
    "枫 Maple",
)
"""One for each seat of the largest table. A name is logged once, so it holds both languages."""


def invite_code(seed: bytes) -> str:
    return hmac.digest(seed, b"invite", "sha256")[:12].hex()


def is_welcome(match: Match, player: str | None, invite: str | None, *, in_club: bool) -> bool:
    terms, given = match.header.terms, (invite or "").strip().lower().encode()
    return (
        match.header.public
        or in_club
        or (player is not None and player in (terms.organiser, *terms.invited))
        or hmac.compare_digest(given, invite_code(match.seed).encode())
    )


def set_up(
    draft: Draft,
    player: str,
    name: str,
    *,
    bots: int,
    kind: str | None,
    preset: bool,
    sends_randomness: bool = False,
    pairs_with: str | None = None,
    rest: Wishes = NO_WISHES,
) -> None:
    """Seats the creator too, if the bots leave room and they do not only organise."""
    setup = draft.match.header.setup
    seats = setup.seats - setup.house_bots
    if not 0 <= bots <= seats:
        raise BadInput(because("bots_out_of_range", n=seats))
    if pairs_with is not None:
        _require_partners(draft)
        if bots > seats - 2:
            raise BadInput(because("no_seat_for_partner", n=seats - 2))
    if bots < seats and draft.room.terms.organiser is None:
        _seat_person(draft, player, name, preset, sends_randomness, pairs_with, rest)
    _seat_bots(draft, bots, kind)
    _seat_bots(draft, setup.house_bots, kind, house=True)
    start_if_due(draft)


def check_fork_seats(setup: Setup, seat: Seat, friends: Collection[Seat]) -> None:
    if not all(1 <= each <= setup.seats for each in (seat, *friends)):
        raise BadInput(because("seat_out_of_range", n=setup.seats))
    if seat in friends:
        raise BadInput(because("own_seat_for_friend"))


def set_up_fork(
    draft: Draft,
    player: str,
    name: str,
    *,
    seat: Seat,
    friends: Collection[Seat] = (),
    kind: str | None = None,
    preset: bool = False,
    sends_randomness: bool = False,
    rest: Wishes = NO_WISHES,
) -> None:
    """The seats of `friends` wait for people, and bots take the rest."""
    _seat_person(draft, player, name, preset, sends_randomness, None, rest, seat)
    _seat_bots(draft, _empty_seats(draft) - len(set(friends)), kind, sparing=friends)
    start_if_due(draft)


def seat_all(draft: Draft, people: Sequence[tuple[str, str, Wishes]]) -> None:
    """Starts at once with these players, each with their name, and with bots in the other seats."""
    for player, name, rest in people:
        _seat_person(draft, player, name, not draft.room.clock.is_live, False, None, rest)
    house_bots = draft.match.header.setup.house_bots
    _seat_bots(draft, _empty_seats(draft) - house_bots, None)
    _seat_bots(draft, house_bots, None, house=True)
    _start(draft, SEASON_PRESET)


def join(
    draft: Draft,
    player: str,
    name: str,
    invite: str | None,
    *,
    preset: bool,
    sends_randomness: bool = False,
    pairs_with: str | None = None,
    rest: Wishes = NO_WISHES,
    in_club: bool = False,
    wanted_seat: Seat | None = None,
) -> None:
    """Joining again changes nothing. A substitute's invitation takes over its seat."""
    match, room = draft.match, draft.room
    if (seat := substitutes.seat_offered(match, invite)) is not None:
        if room.place_of(player) != seat:
            substitutes.take(draft, player, name, seat)
            resting.follow(draft, player, rest)
            if preset:
                draft.emit(OrdersSet(seat, PRESET))
        return
    if room.place_of(player) is not None:
        return
    if not is_welcome(match, player, invite, in_club=in_club):
        raise NotAllowed("wrong_invite", "this table needs its invitation code")
    if player in room.removed:
        raise NotAllowed("removed", "the host removed you from this table")
    _require_open(draft)
    if not _empty_seats(draft):
        raise NotNow("table_full", "this table is full")
    match.spending.require(player, allowances.JOINS)
    if match.seq >= allowances.MAX_LOBBY_EVENTS:
        raise NotNow("table_worn_out", "too many have come and gone at this table: open another")
    seat = _chosen_seat(draft, wanted_seat)
    _seat_person(draft, player, name, preset, sends_randomness, pairs_with, rest, seat)
    start_if_due(draft)


def choose_partner(draft: Draft, player: str, number: int | None) -> None:
    """Asks a person, accepts one who has asked, or takes a bot. None takes the choice back."""
    member = _member(draft, player)
    _require_partners(draft)
    if member.choice == number and (number is not None or member.pairs_with is None):
        return
    _require_open(draft)
    if number is not None:
        if number == member.number:
            raise BadInput(because("own_partner"))
        if not is_free_for(draft.room, member, _numbered(draft, number)):
            raise NotNow("partner_taken", "that member already has a partner")
        draft.match.spending.require(player, allowances.PARTNERS)
    draft.emit(PartnerChosen(member.number, number))


def add_randomness(draft: Draft, player: str, share: str) -> None:
    """Giving the same share again changes nothing."""
    member, share = _member(draft, player), checked_hex(because("term.a_share"), share)
    if member.share == share:
        return
    _require_open(draft)
    if member.share is not None:
        raise NotNow("randomness_given", "you have already added other randomness to this table")
    draft.emit(RandomnessAdded(member.number, share))
    start_if_due(draft)


def stop_awaiting_randomness(draft: Draft) -> None:
    for member in draft.room.members:
        if member.randomness == "awaited":
            draft.emit(RandomnessMissed(member.number))
    start_if_due(draft)


def log_key(draft: Draft, key: str) -> None:
    """A match that is older than the key takes it in the middle of play."""
    if draft.room.key is None and draft.room.status in ("open", "playing"):
        draft.emit(KeyLogged(key))


def set_ready(draft: Draft, player: str, *, ready: bool) -> None:
    member = _member(draft, player)
    if member.ready != ready:
        _require_open(draft)
        if not ready:
            draft.match.spending.require(player, allowances.UNREADYING)
        draft.emit(Readied(member.number, ready))
        start_if_due(draft)


def add_bots(draft: Draft, player: str, count: int | None, kind: str | None) -> None:
    _require_host(draft, player)
    empty = _empty_seats(draft)
    if not empty:
        raise NotNow("table_full", "this table is full")
    if count is not None and not 1 <= count <= empty:
        raise BadInput(because("count_out_of_range", n=empty))
    draft.match.spending.require(player, allowances.BOTS)
    _seat_bots(draft, count or empty, kind)
    start_if_due(draft)


def remove(draft: Draft, player: str, number: int) -> None:
    _require_host(draft, player)
    member = _numbered(draft, number)
    if member.house:
        raise NotAllowed("house_bot", "the game itself needs this bot")
    if member.player == player:
        leave(draft, player)
    else:
        draft.emit(Left(number, removed=True))


def leave(draft: Draft, player: str) -> None:
    """The next person becomes the host. The last to leave closes a table without an organiser."""
    member = _member(draft, player)
    _require_open(draft)
    draft.emit(Left(member.number))
    if draft.room.hosted_by is None:
        draft.emit(Cancelled("cancelled"))


def cancel(draft: Draft, player: str) -> None:
    _require_host(draft, player)
    draft.emit(Cancelled("cancelled"))


def start(draft: Draft, player: str) -> None:
    """The host need not wait for everyone to be ready, nor at a fork for its empty seats."""
    _require_host(draft, player)
    if draft.match.header.fork is not None:
        _fill_with_bots(draft)
    if _empty_seats(draft):
        raise NotNow("table_not_full", "fill the empty seats first, with people or bots")
    if draft.room.awaits_randomness:
        raise NotNow("awaiting_randomness", "someone's randomness is still on its way: try again")
    _start(draft)


def _seat_person(
    draft: Draft,
    player: str,
    name: str,
    preset: bool,
    sends: bool,
    pairs_with: str | None,
    rest: Wishes,
    seat: Seat | None = None,
) -> None:
    number = draft.room.arrivals + 1
    draft.emit(
        Joined(
            number,
            name,
            player,
            preset=preset,
            sends_randomness=sends,
            pairs_with=pairs_with,
            seat=seat,
        )
    )
    resting.follow(draft, player, rest)


def _seat_bots(
    draft: Draft,
    count: int,
    kind: str | None,
    *,
    house: bool = False,
    sparing: Collection[Seat] = (),
) -> None:
    game_id = draft.match.game.id
    kind = DEFAULT_KIND if kind is None else kind.strip().lower()
    if kind not in kinds_for(game_id):
        raise unknown("bot", kind, kinds_for(game_id))
    for _ in range(count):
        taken = {member.name for member in draft.room.members}
        name = next(name for name in BOT_NAMES if name not in taken)
        seat = next((each for each in _seats_to_choose(draft) if each not in sparing), None)
        draft.emit(Joined(draft.room.arrivals + 1, name, bot=kind, house=house, seat=seat))


def _fill_with_bots(draft: Draft) -> None:
    _seat_bots(draft, _empty_seats(draft), draft.room.bot_kind)


def _seats_to_choose(draft: Draft) -> list[Seat]:
    """Only a fork has any. Those that are still in play come first."""
    header, state = draft.match.header, draft.state
    if header.fork is None:
        return []
    in_play = state.game.seats_in_play(state.table)
    return sorted(free_seats(draft.room, header.setup.seats), key=lambda x: x not in in_play)


def _chosen_seat(draft: Draft, wanted: Seat | None) -> Seat | None:
    free, size = _seats_to_choose(draft), draft.match.header.setup.seats
    if wanted is None or wanted in free:
        return wanted or next(iter(free), None)
    if draft.match.header.fork is None:
        raise BadInput(because("seats_are_drawn"))
    if not 1 <= wanted <= size:
        raise BadInput(because("seat_out_of_range", n=size))
    raise NotNow("seat_taken", "someone else has that seat")


def start_if_due(draft: Draft) -> None:
    if draft.room.awaits_randomness:
        return
    if (starts_at := draft.room.terms.starts_at) is not None:
        if starts_at <= draft.now:
            _start_as_set(draft)
        return
    all_ready = all(member.ready for member in draft.room.members if member.player is not None)
    if not _empty_seats(draft) and (all_ready or not draft.match.header.hold):
        _start(draft)


def _start_as_set(draft: Draft) -> None:
    if any(member.player for member in draft.room.members):
        _fill_with_bots(draft)
        _start(draft)
    else:
        draft.emit(Cancelled("expired"))


def _start(draft: Draft, preset: Orders = PRESET) -> None:
    draft.emit(Started(draw_seating(draft.match.seed, draft.room, draft.match.game.partners)))
    if (fork := draft.match.header.fork) is not None:
        draft.take_up_inheritance(shuffled=fork.shuffled)
    for seat, member in enumerate(draft.room.members, 1):
        if member.preset:
            draft.emit(OrdersSet(seat, preset))
    draft.run_rules()


def _empty_seats(draft: Draft) -> int:
    return draft.match.header.setup.seats - len(draft.room.members)


def _member(draft: Draft, player: str) -> Member:
    place = draft.room.place_of(player)
    if place is None:
        raise NotAllowed("not_seated", "you are not at this table")
    return draft.room.at(place)


def _numbered(draft: Draft, number: int) -> Member:
    member = draft.room.member(number)
    if member is None:
        raise NotNow("unknown_member", "there is no such member at this table")
    return member


def _require_partners(draft: Draft) -> None:
    if not draft.match.game.partners:
        raise BadInput(because("no_partners"))
    if draft.match.header.fork is not None:
        raise BadInput(because("partners_by_seat"))


def _require_host(draft: Draft, player: str) -> None:
    if player != draft.room.hosted_by:
        _member(draft, player)
        raise NotAllowed("not_host", "only the host can do this")
    _require_open(draft)


def _require_open(draft: Draft) -> None:
    if draft.room.status == "cancelled":
        raise NotNow("table_closed", "this table has closed")
    if draft.room.status != "open":
        raise NotNow("already_started", "this match has already started")
