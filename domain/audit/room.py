"""Checks what the rules never see: who sat where, and who gave each answer."""

from domain.audit.report import Decision, Failed
from domain.kernel.cards import Seat
from domain.kernel.causes import Cause, because, term
from domain.kernel.events import Answered, Asked, Event
from domain.kernel.prompts import Prompt, timeout_answer
from domain.match.events import (
    Cancelled,
    GraceBegan,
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
    Started,
    TimeSetBack,
    is_room_event,
)
from domain.match.room import Room, evolve_room
from domain.match.seating import draw_seating, is_free_for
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
    room = Room(record.header.clock)
    prompts: dict[Seat, Prompt] = {}
    for seq, (entry, event) in enumerate(zip(record.entries, record.events, strict=True), 1):
        fault = _misplaced(record, room, event)
        if type(event) is Asked:
            prompts[event.prompt.seat] = event.prompt
        elif type(event) is Answered and fault is None:
            fault = _wrong_author(room, event, prompts.get(event.seat), entry.at)
        if fault is not None:
            raise Failed(seq, fault)
        try:
            room = evolve_room(room, event, entry.at)
        except (LookupError, ValueError):
            raise Failed(seq, because("names_stranger")) from None


def _misplaced(record: Record, room: Room, event: Event) -> Cause | None:
    if room.status in ("finished", "cancelled"):
        return because("after_the_end")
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
    if type(event) is Renamed:
        is_person = any(m.number == event.member and m.player for m in room.members)
        return None if is_person else because("stranger_renamed")
    if isinstance(event, _BEFORE_THE_START) != (room.status == "open"):
        return because("before_the_start") if room.status == "open" else because("after_the_start")
    if type(event) is Joined:
        if event.member != room.arrivals + 1 or len(room.members) >= record.setup.seats:
            return because("no_such_place")
        if (event.player is None) == (event.bot is None) or room.place_of(event.player):
            return because("seat_wrongly_taken")
        if event.pairs_with is not None and (event.bot or not record.game.partners):
            return because("partner_not_allowed")
    elif type(event) is PartnerChosen:
        if not record.game.partners or not _may_choose(room, event):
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


def decisions(record: Record, until: int) -> list[Decision]:
    """Every answer up to event `until`, as far as it fits the prompt that was logged for it."""
    prompts: dict[Seat, Prompt] = {}
    found = []
    for seq, event in enumerate(record.events[:until], 1):
        if type(event) is Asked:
            prompts[event.prompt.seat] = event.prompt
        elif type(event) is Answered:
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
                )
            )
    return found
