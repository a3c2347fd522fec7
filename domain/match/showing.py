"""A match as one viewer may know it. The game's part comes only from `Game.view`."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from domain.kernel.cards import SPECTATOR, Seat, Viewer
from domain.kernel.prompts import Prompt
from domain.kernel.secrets import awaited
from domain.match import substitutes
from domain.match.clocks import Outages, extended
from domain.match.deleted import room_without
from domain.match.events import ANYONE, Offerer, PackMissed
from domain.match.lobby import invite_code
from domain.match.match import Match
from domain.match.members import Member
from domain.match.missing_pack import MissingPackView
from domain.match.origin import origin_of
from domain.match.rest import NO_REST, Leave
from domain.match.room import Room
from domain.match.room_reducer import evolve_room
from domain.match.state import State
from domain.match.times import iso
from domain.match.views import (
    Awaiting,
    ForkSeat,
    ForkView,
    GraceView,
    MemberView,
    OfferView,
    ProposalView,
    RejectionView,
    RoomView,
    VacationView,
    View,
)


def view_of(
    match: Match, player: str | None, outages: Outages = (), *, organises: bool = False
) -> dict[str, Any]:
    """The fields of `View`, merged with the game's own. `organises` is about the table's club."""
    seq = match.feed(match.room.viewer(player)).seq
    state = match.state
    if match.lacking is not None and not match.is_over:
        # The log may take a moment to say so.
        state = state._replace(room=evolve_room(state.room, PackMissed(match.lacking.id), 0))
    return view_at(match, state, player, seq, outages, organises=organises)


def own_prompt(state: State, viewer: Viewer) -> Prompt | None:
    """Not one that a bot is about to answer for the seat."""
    prompt = None if state.room.missing_pack else state.flow.prompt_of(viewer)
    return prompt if prompt is not None and state.handling(prompt) == "ask" else None


def view_at(
    match: Match,
    state: State,
    player: str | None,
    seq: int,
    outages: Outages,
    *,
    organises: bool = False,
) -> dict[str, Any]:
    if match.deleted:
        state = state._replace(room=room_without(state.room, match.deleted))
    room = state.room
    viewer = room.viewer(player)
    shown: dict[str, Any]
    if room.status in ("open", "cancelled"):
        shown = {"seats": [{"seat": place} for place in range(1, len(room.members) + 1)]}
    else:
        shown = to_builtins(state.game.view(state.table, viewer))
    for seat in shown["seats"]:
        seat["name"] = room.at(seat["seat"]).name
    prompt = None
    if (asked := own_prompt(state, viewer)) is not None:
        own = _awaiting(state, asked, viewer, outages)
        prompt = to_builtins(asked) | {"deadline": own.deadline, "stops": own.stops}
    view = View(
        id=match.id,
        game=state.game.id,
        status="finished" if room.status == "cancelled" else room.status,
        seq=seq,
        you=room.place_of(player),
        winners=room.winners,
        result=room.result,
        imported=match.imported,
        seats=shown["seats"],
        prompt=prompt,
        room=_room_view(match, state, player, outages, organises),
    )
    return asdict(view) | shown


def _room_view(
    match: Match, state: State, player: str | None, outages: Outages, organises: bool
) -> RoomView:
    header, room = match.header, state.room
    viewer = room.viewer(player)
    own = None if viewer == SPECTATOR else room.at(viewer)
    terms, host = room.terms, room.host
    hosting = player is not None and player == room.hosted_by
    may_invite = room.status == "open" and (hosting or room.place_of(player) is not None)
    rights: dict[Seat, Offerer | None] = {
        seat: substitutes.may_offer(state, player, seat, organises=organises)
        for seat in range(1, len(room.members) + 1)
    }
    known, missing = awaited(state.flow, viewer), room.missing_pack
    return RoomView(
        size=header.setup.seats,
        partners=state.game.partners,
        options=header.setup.options,
        public=header.public,
        hold=header.hold,
        rated=room.rated and not match.imported,
        name=terms.name,
        starts_at=None if terms.starts_at is None else iso(terms.starts_at),
        club=terms.club,
        season=terms.season,
        fork=_fork_view(match, state),
        watchers=terms.watchers,
        vacation_days=terms.vacation_days,
        hosting=hosting,
        commitment=header.commitment,
        # In play it would move with every secret event.
        digest=match.digest.hex() if room.status == "open" else None,
        invite=invite_code(match.seed) if may_invite else None,
        removed=player in room.removed and not match.imported,
        members=[
            _member_view(state, seat, viewer, host, by is not None) for seat, by in rights.items()
        ],
        clock_seconds=room.clock.seconds,
        response_seconds=room.clock.response_seconds,
        paused=room.paused_at is not None,
        missing_pack=MissingPackView.of(header.setup, missing) if missing else None,
        proposal=_proposal_view(state),
        rejection=_rejection_view(room),
        grace=_grace_view(room, outages),
        awaited=[
            _awaiting(state, prompt, viewer, outages)
            for prompt in state.flow.prompts
            if prompt.seat in known
        ],
        vacation=_vacation_view(own.leave) if own else None,
        offer=[
            OfferView(seat, substitutes.invite_for(match.seed, offer))
            for seat, by in rights.items()
            if by is not None and (offer := room.at(seat).offer_by(by)) is not None
        ],
        dissolved=room.dissolved,
        orders=own.orders if own else None,
        guesses=own.guesses if own else (),
    )


def _fork_view(match: Match, state: State) -> ForkView | None:
    game, room, table, _ = state
    # In play, a `seq` of the log would count the lobby's private events.
    if (origin := origin_of(match.header, match.events if match.is_over else ())) is None:
        return None
    seats = []
    if room.status == "open":
        members, in_play = {m.seat: m.number for m in room.members}, game.seats_in_play(table)
        seats = [
            ForkSeat(seat, character, seat in in_play, members.get(seat), seat not in members)
            for seat, character in enumerate(game.characters(table), 1)
        ]
    return ForkView(**asdict(origin), seats=seats)


def _member_view(
    state: State, seat: Seat, viewer: Viewer, host: Member | None, replaceable: bool
) -> MemberView:
    room = state.room
    member, partner = room.at(seat), state.partner_at(seat)
    is_single = room.status == "open" and partner is None
    awaits = member.pairs_with if is_single and member.choice is None else None
    return MemberView(
        member.number,
        seat,
        member.name,
        member.bot,
        member.house,
        member is host,
        member.ready,
        member.conceded,
        member.away if seat == viewer else member.seems_away,
        member.randomness,
        partner=None if partner is None else partner.number,
        asks=member.choice if is_single else None,
        together=awaits == ANYONE,
        keeps_partner=awaits not in (None, ANYONE),
        autopilot=member.autopilot if seat == viewer else member.seems_on_autopilot,
        formerly=[holder.name for holder in member.formerly],
        replaceable=replaceable,
    )


def _awaiting(state: State, prompt: Prompt, viewer: Viewer, outages: Outages) -> Awaiting:
    """Others learn of a seat's rest only here, or it would explain a wait on a secret prompt."""
    member = state.room.at(prompt.seat)
    is_shown = prompt.seat == viewer or member.seems_present
    if member.timer is None or state.room.paused_at is not None or not is_shown:
        return Awaiting(prompt.seat, prompt.kind, None, [], None)
    timer = extended(member.timer, outages)
    stops = [] if timer.rest is NO_REST else timer.rest.stops(timer.since, timer.deadline)
    vacation = timer.rest.vacation
    return Awaiting(
        prompt.seat,
        prompt.kind,
        iso(timer.deadline),
        [(iso(began), iso(until)) for began, until in stops],
        iso(vacation.until) if vacation and vacation.until > timer.since else None,
    )


def _vacation_view(leave: Leave) -> VacationView:
    vacation = leave.granted.vacation
    return VacationView(iso(vacation.until) if vacation else None, leave.days_left)


def _proposal_view(state: State) -> ProposalView | None:
    proposal = state.room.proposal
    if proposal is None:
        return None
    clock = proposal.clock
    return ProposalView(
        proposal.seat,
        proposal.kind,
        clock.seconds if clock else None,
        clock.response_seconds if clock else None,
        proposal.agreed,
        state.undecided_voters(),
        state.room.proposals,
    )


def _rejection_view(room: Room) -> RejectionView | None:
    if room.rejection is None:
        return None
    proposal = room.rejection.proposal
    return RejectionView(room.proposals, proposal.seat, proposal.kind, room.rejection.by)


def _grace_view(room: Room, outages: Outages) -> GraceView | None:
    if room.grace is None or room.missing_pack is not None:
        return None
    seats = tuple(seat for seat in room.grace.seats if not room.at(seat).conceded)
    return GraceView(seats, iso(extended(room.grace.timer, outages).deadline))
