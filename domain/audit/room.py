"""Checks what the rules never see: who sat where, and who gave each answer."""

from collections.abc import Iterator
from itertools import islice

from domain.audit.report import Decision, Failed, Substitution
from domain.kernel.cards import Seat
from domain.kernel.causes import Cause, because, term
from domain.kernel.events import Answered, Asked, Event, Finished, Forked
from domain.kernel.prompts import Prompt, timeout_answer
from domain.match.events import (
    Cancelled,
    Dissolved,
    GraceBegan,
    HoursSet,
    Joined,
    KeyLogged,
    Left,
    PackMissed,
    PackReturned,
    PartnerChosen,
    RandomnessAdded,
    RandomnessMissed,
    Readied,
    Renamed,
    SeatOffered,
    Started,
    Substituted,
    TimeSetBack,
    VacationSet,
    is_room_event,
)
from domain.match.header import Header
from domain.match.room import Room
from domain.match.room_reducer import evolve_room
from domain.match.seating import draw_seating, free_seats, is_free_for
from domain.match.substitutes import MOST_SUBSTITUTES
from domain.match.times import Millis, iso
from domain.replay.record import Record

_BEFORE_THE_START = (
    Joined,
    PartnerChosen,
    RandomnessAdded,
    RandomnessMissed,
    Left,
    Readied,
    Cancelled,
    Started,
)


def check_room(record: Record) -> None:
    room = Room.empty(record.header)
    prompts: dict[Seat, Prompt] = {}
    _check_terms(record.header)
    for seq, (entry, event) in enumerate(zip(record.entries, record.events, strict=True), 1):
        is_own = seq > record.header.inherited
        if is_own:
            fault = _misplaced_fork(record, seq) or _misplaced(record, room, event)
        else:
            is_play = not is_room_event(event) and type(event) is not Finished
            fault = None if is_play else because("not_inheritable")
        if type(event) is Asked:
            prompts[event.prompt.seat] = event.prompt
        elif type(event) is Answered and fault is None and is_own:
            fault = _wrong_author(room, event, prompts.get(event.seat), entry.at)
        if fault is not None:
            raise Failed(seq, fault)
        try:
            room = evolve_room(room, event, entry.at)
        except (LookupError, ValueError):
            raise Failed(seq, because("names_stranger")) from None


def _check_terms(header: Header) -> None:
    """A fork's deal is not vouched for, so no match that counts may claim to be one."""
    terms = header.terms
    if header.fork is not None and (terms.club or terms.season or not terms.unrated):
        raise Failed(None, because("fork_counts"))


def _misplaced_fork(record: Record, seq: int) -> Cause | None:
    """A fork's own play opens with `forked`, and nothing else of any match's own is one."""
    is_forked = type(record.events[seq - 1]) is Forked
    if record.header.fork is not None and seq > 1 and type(record.events[seq - 2]) is Started:
        return None if is_forked else because("fork_not_marked")
    return because("fork_not_announced") if is_forked else None


def _misplaced(record: Record, room: Room, event: Event) -> Cause | None:
    if room.status in ("finished", "cancelled"):
        return because("after_the_end")
    if room.dissolved is not None:
        return None if type(event) is Finished else because("after_the_end")
    if type(event) is TimeSetBack:
        return None
    if type(event) is PackMissed:
        is_own = event.pack in [each.id for each in record.setup.packs] or not record.setup.packs
        return None if is_own and room.missing_pack is None else because("pack_not_missed")
    if type(event) is PackReturned:
        return because("pack_not_missed") if room.missing_pack is None else None
    if room.missing_pack is not None and (type(event) is Started or not is_room_event(event)):
        return because("played_without_pack")
    if type(event) is KeyLogged:
        return None if room.key is None else because("second_key")
    if type(event) is Renamed or type(event) is HoursSet or type(event) is VacationSet:
        if any(m.number == event.member and m.player for m in room.members):
            return None
        return because("stranger_renamed") if type(event) is Renamed else because("names_stranger")
    if isinstance(event, _BEFORE_THE_START) != (room.status == "open"):
        return because("before_the_start") if room.status == "open" else because("after_the_start")
    is_fork = record.header.fork is not None
    has_pairs = record.game.partners and not is_fork
    if type(event) is Joined:
        if event.member != room.arrivals + 1 or len(room.members) >= record.setup.seats:
            return because("no_such_place")
        if (event.player is None) == (event.bot is None) or room.place_of(event.player):
            return because("seat_wrongly_taken")
        if event.seat not in (free_seats(room, record.setup.seats) if is_fork else [None]):
            return because("seat_not_free")
        if event.pairs_with is not None and (event.bot or not has_pairs):
            return because("partner_not_allowed")
    elif type(event) is PartnerChosen:
        if not has_pairs or not _may_choose(room, event):
            return because("partner_not_allowed")
    elif type(event) is RandomnessAdded:
        giver = room.member(event.member)
        if giver is None or giver.player is None or giver.share is not None or not event.share:
            return because("share_not_allowed")
    elif type(event) is RandomnessMissed:
        if not any(m.number == event.member and m.randomness == "awaited" for m in room.members):
            return because("share_not_awaited")
    elif type(event) is Started:
        if room.awaits_randomness:
            return because("share_skipped")
        if len(room.members) != record.setup.seats:
            return because("starts_with_empty_seats")
        if event.seating != draw_seating(record.seed, room, record.game.partners):
            return because("seating_not_from_seed")
    elif type(event) is GraceBegan:
        absent = {seat for seat, member in enumerate(room.members, 1) if member.away}
        if not absent.issuperset(event.seats):
            return because("grace_without_absence")
    seat = getattr(event, "seat", None)
    if isinstance(seat, int) and not 1 <= seat <= record.setup.seats:
        return because("no_such_seat", seat=seat)
    return _not_entitled(room, event)


def _not_entitled(room: Room, event: Event) -> Cause | None:
    if type(event) is SeatOffered:
        if not (room.is_left(event.seat) if event.by == "host" else room.at(event.seat).player):
            return because("substitute_not_allowed")
    elif type(event) is Substituted:
        member = room.at(event.seat)
        is_new = event.player not in (None, member.player) and event.member == room.arrivals + 1
        is_offered = bool(member.offers) and len(member.formerly) < MOST_SUBSTITUTES
        if not (is_new and is_offered) or room.seat_held_by(event.player) not in (None, event.seat):
            return because("substitute_not_allowed")
    elif type(event) is Dissolved and event.by == "vote":
        is_proposed = room.proposal is not None and room.proposal.end
        if not is_proposed or room.not_agreed_to_end() or room.lacks_a_second():
            return because("end_not_agreed")
    return None


def _may_choose(room: Room, event: PartnerChosen) -> bool:
    chooser = room.member(event.member)
    if chooser is None or chooser.player is None:
        return False
    if event.partner is None:
        return True
    chosen = room.member(event.partner)
    return chosen is not None and is_free_for(room, chooser, chosen)


def _wrong_author(room: Room, event: Answered, prompt: Prompt | None, at: Millis) -> Cause | None:
    member = room.at(event.seat)
    if not member.is_playing_person and event.by != "bot":
        return because("wrong_author", seat=event.seat, author=term(event.by))
    if event.by == "bot" and room.grace is not None:
        return because("bot_answered_in_grace")
    if event.by == "clock":
        if member.timer is None or room.paused_at is not None or at < member.timer.deadline:
            return because("early_timeout", seat=event.seat)
        if prompt is not None and not _is_timeout_answer(prompt, event):
            return because("wrong_timeout_answer", seat=event.seat)
    return None


def _is_timeout_answer(prompt: Prompt, event: Answered) -> bool:
    count = len(prompt.options)
    return -count <= prompt.fallback < count and event.answer == timeout_answer(prompt)


def _with_names(record: Record) -> Iterator[tuple[int, Event, dict[Seat, str]]]:
    """Each event, with who has each seat as it comes. It takes any damage."""
    names: dict[int, str] = {}
    members: dict[Seat, int] = {}
    seated: dict[Seat, str] = {}
    for seq, event in enumerate(record.events, 1):
        yield seq, event, seated
        if type(event) is Started:
            members = dict(enumerate(event.seating[: record.setup.seats], 1))
        elif type(event) is Joined or type(event) is Renamed or type(event) is Substituted:
            names[event.member] = event.name
            if type(event) is Substituted and event.seat in members:
                members[event.seat] = event.member
        else:
            continue
        seated = {seat: names.get(member, "") for seat, member in members.items()}


def substitutions(record: Record) -> list[Substitution]:
    return [
        Substitution(seq, event.seat, event.name, names.get(event.seat, ""))
        for seq, event, names in _with_names(record)
        if type(event) is Substituted
    ]


def decisions(record: Record, until: int) -> list[Decision]:
    """Every answer up to event `until`, as far as it fits the prompt that was logged for it."""
    prompts: dict[Seat, Prompt] = {}
    found = []
    for seq, event, names in islice(_with_names(record), until):
        if type(event) is Asked:
            prompts[event.prompt.seat] = event.prompt
        elif type(event) is Answered and seq > record.header.inherited:
            prompt, answer = prompts.get(event.seat), event.answer
            if prompt is None or not 0 <= answer.option < len(prompt.options):
                continue
            option, at = prompt.options[answer.option], iso(record.entries[seq - 1].at)
            found.append(
                Decision(
                    seq,
                    at,
                    event.seat,
                    event.by,
                    prompt.kind,
                    option.do,
                    option.skill,
                    answer.targets,
                    option.mode,
                    prompt.about,
                    option.characters,
                    names.get(event.seat, ""),
                )
            )
    return found
