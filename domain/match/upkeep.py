"""What happens with nobody acting: bots play, clocks run out, tables expire."""

from collections.abc import Collection, Iterator
from typing import Final

from domain.bots.kinds import quick_kind
from domain.bots.thought import Thought
from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer, Prompt, first_pick, timeout_answer
from domain.match import clocks, lobby
from domain.match.draft import Draft
from domain.match.events import Cancelled, GraceBegan, GraceEnded, Resumed, SeemedAway, TakenOver
from domain.match.match import Match
from domain.match.orders import forbids
from domain.match.room import Room
from domain.match.state import State
from domain.match.times import SECOND, Millis

BOT_RUN: Final = 24
"""Decisions in one append: few enough not to hold up the worker's other matches."""
AUTOPILOT_LEAD: Final = 2 * SECOND
"""How far the bots may run ahead of what someone on autopilot has been shown."""


def run_clocks(draft: Draft, up_until: Millis) -> None:
    """`up_until` is the last moment at which people are known to have been able to answer."""
    room, now = draft.room, min(draft.now, up_until)
    # As its pack comes back, the match's last event is old but nobody has been idle.
    if (
        room.status not in ("open", "playing")
        or room.missing_pack
        or draft.before.room.missing_pack
    ):
        return
    if (
        clocks.extended(clocks.idle_timer(draft.state, draft.last_at), draft.outages).deadline
        <= now
    ):
        _end_idling(draft)
    if room.grace is not None and clocks.extended(room.grace.timer, draft.outages).deadline <= now:
        draft.emit(GraceEnded())
    if room.paused_at is not None:
        return
    draft.give_time_back()
    for prompt in draft.state.prompts_for("ask"):
        timer = draft.room.at(prompt.seat).timer
        if timer is not None and timer.deadline <= now and prompt in draft.state.flow.prompts:
            draft.answer(prompt.seat, timeout_answer(prompt), "clock")


def _end_idling(draft: Draft) -> None:
    if draft.room.awaits_randomness:
        lobby.stop_awaiting_randomness(draft)
    elif draft.room.status == "open" and draft.room.terms.starts_at is not None:
        lobby.start_if_due(draft)
    elif draft.room.status == "open":
        draft.emit(Cancelled("expired"))
    elif draft.room.paused_at is not None:
        draft.emit(Resumed())
    else:
        for prompt in draft.state.prompts_for("ask"):
            draft.emit(TakenOver(prompt.seat))
            if not prompt.secret and not draft.room.at(prompt.seat).seems_away:
                draft.emit(SeemedAway(prompt.seat, away=True))


def run_bots(draft: Draft, with_table_open: Collection[str] | None = ()) -> None:
    """One run of consecutive decisions, for bots' seats and for people who left theirs to one.

    It ends at a decision that takes more than one step, which `thought_in` then gives.
    `with_table_open` are players. If they are not known, the run stops where that would matter.
    """
    for _ in range(BOT_RUN):
        draft.follow_orders()
        if with_table_open is None:
            if depends_on_attendance(draft.state):
                return
        elif with_table_open and set(with_table_open).intersection(draft.state.owed_grace()):
            _begin_grace(draft)
        elif is_watched(draft.state, with_table_open) and draft.playback() > AUTOPILOT_LEAD:
            return
        prompts = draft.state.prompts_for("bot")
        if not prompts:
            return
        prompt = prompts[0]
        member = draft.room.at(prompt.seat)
        answer = _decision(draft, prompt)
        if answer is None:
            return
        if member.is_playing_person and forbids(member.orders, prompt, answer):
            answer = first_pick(prompt, -1)
        by_order = member.is_playing_person and not member.away
        draft.answer(prompt.seat, answer, "order" if by_order else "bot")


def _decision(draft: Draft, prompt: Prompt) -> Answer | None:
    """None while the bot is still thinking."""
    table, guesses = draft.state.table, draft.room.at(prompt.seat).guessed_roles
    try:
        kind = _kind_for_secrets(draft.match, draft.room, prompt.seat) if prompt.secret else None
        bot = draft.bot(prompt.seat, kind)
        if bot.policy.looks_ahead:
            thought = bot.think(table, prompt, guesses)
            thought.step()
            if not thought.is_over:
                return None
            answer = thought.result()[0]
        else:
            answer = bot.decide((), table, prompt, guesses)
        draft.check(prompt.seat, answer)
    except Exception as fault:
        draft.faults.append(fault)
        draft.match.runner.dismiss(prompt.seat)
        return timeout_answer(prompt)
    return answer


def _kind_for_secrets(match: Match, room: Room, seat: Seat) -> str | None:
    """A table asks everyone so that no pause tells who can respond. A pause for thought would."""
    kind = room.at(seat).bot
    if kind is None or match.header.setup.options.get("asking") != "everyone":
        return None
    return quick_kind(match.game.id, kind)


def thought_in(match: Match) -> Thought | None:
    """The one that the bots' next run waits for."""
    prompts = match.state.prompts_for("bot")
    return match.runner.thought_at(match.room, prompts[0].seat) if prompts else None


def depends_on_attendance(state: State) -> bool:
    """Whether the bots must know who has the table open."""
    return bool(state.owed_grace() or state.on_autopilot())


def is_watched(state: State, with_table_open: Collection[str]) -> bool:
    """Then the bots keep to the pace of playback, or the match would be over before autopilot
    could be turned off."""
    return any(player in with_table_open for player in state.on_autopilot())


def _begin_grace(draft: Draft) -> None:
    seats = draft.state.living_people()
    for seat in seats:
        if not draft.room.at(seat).seems_away:
            draft.emit(SeemedAway(seat, away=True))
    if draft.room.paused_at is not None:
        # Everyone who agreed to it has gone, and it would hold back the notice of the wait.
        draft.emit(Resumed())
    draft.emit(GraceBegan(seats, clocks.grace(draft.room.clock)))


def brief_bots(match: Match) -> Iterator[None]:
    """Readies every bot that may have to answer, in short steps."""
    for seat in _seats_left_to_bots(match):
        for kind in dict.fromkeys((None, _kind_for_secrets(match, match.room, seat))):
            yield from match.runner.brief(match.room, [seat], kind)


def _seats_left_to_bots(match: Match) -> Iterator[Seat]:
    if match.room.status == "playing" and match.lacking is None:
        for seat, member in enumerate(match.room.members, 1):
            if not member.is_playing_person or member.away or member.orders.outside_turn != "ask":
                yield seat
