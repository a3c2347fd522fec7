"""What happens with nobody acting: bots play, clocks run out, tables expire."""

from collections.abc import Collection, Iterable, Iterator
from typing import Final

from domain.bots.kinds import best_kind, kinds_for, policy_for
from domain.bots.seated import SeatedBot
from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer, Prompt, first_pick, timeout_answer
from domain.kernel.randomness import deal_seed
from domain.kernel.texts import Phrase
from domain.match import clocks, lobby
from domain.match.draft import Draft
from domain.match.events import Cancelled, GraceBegan, GraceEnded, Resumed, SeemedAway, TakenOver
from domain.match.match import Match
from domain.match.orders import forbids
from domain.match.times import Millis

BOT_RUN: Final = 24
"""Decisions in one append: few enough not to hold up the worker's other matches."""
BRIEFING_GAP: Final = 2000
"""The most events that a bot takes in at once, if `brief_bots` runs before it."""
_BRIEFING_STEP: Final = 100


def run_clocks(draft: Draft, up_until: Millis) -> None:
    """`up_until` is the last moment at which people are known to have been able to answer."""
    room, now = draft.room, min(draft.now, up_until)
    if room.status not in ("open", "playing"):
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

    `with_table_open` are players. If they are not known, the run stops where that would matter.
    """
    for _ in range(BOT_RUN):
        draft.follow_orders()
        if with_table_open is None:
            if draft.state.owed_grace():
                return
        elif with_table_open and set(with_table_open).intersection(draft.state.owed_grace()):
            _begin_grace(draft)
        prompts = draft.state.prompts_for("bot")
        if not prompts:
            return
        prompt, bots = prompts[0], draft.borrow_bots()
        member = draft.room.at(prompt.seat)
        try:
            bot = _bot_at(draft.match, bots, prompt.seat, member.bot)
            guesses = {guess.seat: guess.role for guess in member.guesses}
            bot.observe(draft.played(after=bot.observed))
            answer = bot.decide((), draft.state.table, prompt, guesses)
            draft.check(prompt.seat, answer)
        except Exception as fault:
            draft.faults.append(fault)
            bots.pop(prompt.seat, None)
            answer = timeout_answer(prompt)
        if member.is_playing_person and forbids(member.orders, prompt, answer):
            answer = first_pick(prompt, -1)
        by_order = member.is_playing_person and not member.away
        draft.answer(prompt.seat, answer, "order" if by_order else "bot")


def _begin_grace(draft: Draft) -> None:
    seats = draft.state.living_people()
    for seat in seats:
        if not draft.room.at(seat).seems_away:
            draft.emit(SeemedAway(seat, away=True))
    if draft.room.paused_at is not None:
        # Everyone who agreed to it has gone, and it would hold back the notice of the wait.
        draft.emit(Resumed())
    draft.emit(GraceBegan(seats, clocks.grace(draft.room.clock)))


def hint(match: Match, prompt: Prompt) -> tuple[Answer, Phrase | None]:
    """What the best bot would answer, from what this seat knows and has guessed."""
    guesses = {guess.seat: guess.role for guess in match.room.at(prompt.seat).guesses}
    bot = _bot_at(match, match.bots, prompt.seat, None)
    return bot.advise(match.played, match.state.table, prompt, guesses)


def hint_after(match: Match, prompt: Prompt, answer: Answer) -> Answer | None:
    """The same for the follow-up that `answer` leads to, found on a draft that is then dropped."""
    previewed = [each.say for each in prompt.options[answer.option].then]
    if not previewed:
        return None
    draft = Draft(match, match.times[-1])
    draft.answer(prompt.seat, answer, "player")
    following = draft.state.flow.prompt_of(prompt.seat)
    if following is None or following.say not in previewed:
        return None
    guesses = {guess.seat: guess.role for guess in match.room.at(prompt.seat).guesses}
    bot = _bot_at(match, match.bots, prompt.seat, None).twin()
    return bot.decide(draft.played(), draft.state.table, following, guesses)


def seats_left_to_bots(match: Match) -> Iterator[Seat]:
    """Those that a bot may have to answer for."""
    if match.room.status == "playing":
        for seat, member in enumerate(match.room.members, 1):
            if not member.is_playing_person or member.away or member.orders.outside_turn != "ask":
                yield seat


def brief_bots(match: Match, seats: Iterable[Seat]) -> Iterator[None]:
    """Keeps a spare of each seat's bot near the end of the log, in short steps.

    A draft that loses its race takes its bots along. Without a spare, each new one would have to
    observe the whole match again.
    """
    for seat in seats:
        spare = match.spare_bots.get(seat)
        if len(match.played) - (spare.observed if spare else 0) <= BRIEFING_GAP:
            continue
        try:
            bot = _bot_at(match, match.bots, seat, match.room.at(seat).bot).twin()
            while news := match.played[bot.observed : bot.observed + _BRIEFING_STEP]:
                bot.observe(news)
                yield
        except Exception:
            # The bot fails again when it is asked, and that is reported.
            continue
        match.spare_bots[seat] = bot


def _bot_at(match: Match, bots: dict[Seat, SeatedBot], seat: Seat, kind: str | None) -> SeatedBot:
    spare = match.spare_bots.get(seat)
    if spare is not None and (seat not in bots or bots[seat].observed < spare.observed):
        bots[seat] = spare.twin()
    elif seat not in bots:
        game = match.game
        if kind is None or kind not in kinds_for(game.id):
            kind = best_kind(game.id)
        seed = deal_seed(match.seed, match.room.shares)
        bots[seat] = SeatedBot(policy_for(game.id, kind), game, match.header.setup, seed, seat)
    return bots[seat]
