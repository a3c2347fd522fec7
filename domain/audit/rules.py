"""Runs the rules again over the logged answers, and holds every event against what they give."""

from typing import Any, Final

from domain.audit.pack_records import fault_in
from domain.audit.report import Caveat, CaveatCode, Failed
from domain.audit.showable import Showing
from domain.kernel.causes import Cause, because
from domain.kernel.errors import BadInput, IllegalAnswer, PromptClosed
from domain.kernel.events import Abandoned, Answered, Checkpoint, Event, Finished, Forked
from domain.kernel.game import PackRecord
from domain.kernel.play import ABANDONED_LIMIT, Play, fold
from domain.kernel.prompts import check_answer
from domain.match.chain import canonical_event
from domain.match.events import KeyLogged
from domain.match.result import judged
from domain.replay.record import Record

MAX_CAVEATS: Final = 50
"""Each costs a fold of the whole log, and no honest match comes near this many."""


class Rerun:
    """Indexes count the events that the rules see, which leaves out the room's."""

    def __init__(self, record: Record) -> None:
        self.caveats: list[Caveat] = []
        self._record = record
        self._game = record.game
        self._events = [event for _, event in record.played]
        if record.dissolved is not None:
            # The rules did not give this end.
            del self._events[-1]
        self._index = 0
        self._lacking: PackRecord | None = None
        # The revision of the first checkpoint at or after each index.
        self._revision_ahead = [self._game.revision] * (len(self._events) + 1)
        for index, event in reversed(list(enumerate(self._events))):
            later = self._revision_ahead[index + 1]
            self._revision_ahead[index] = event.revision if type(event) is Checkpoint else later

    def check(self) -> None:
        """Raises `Failed` at the first event that the rules would not have logged."""
        try:
            self._check_packs()
            self._lacking = self._game.lacks(self._record.setup)
            while self._index < len(self._events):
                if len(self.caveats) > MAX_CAVEATS:
                    raise self._failed(because("too_many_caveats"))
                self._check_stretch()
        except Failed:
            raise
        except Exception as error:
            # A forged header or event can break a game's code in any way at all.
            raise self._failed(because("rules_stuck", error=f"{error!r:.200}")) from None
        if self._record.dissolved is not None:
            self._check_dissolution()
        elif not self._events or type(self._events[-1]) is not Finished:
            raise self._failed(because("log_stops_early"))

    def _check_dissolution(self) -> None:
        record = self._record
        logged = record.events[-1]
        if not self._events:
            raise self._failed(because("no_first_checkpoint"))
        made = judged(self._game, record.setup, record.events, Finished((), "aborted"))
        if logged != made:
            raise self._failed(because("event_differs", made=_shown(made), logged=_shown(logged)))

    def _failed(self, cause: Cause, index: int | None = None) -> Failed:
        return Failed(self._seq(self._index if index is None else index), cause)

    def _note(self, code: CaveatCode, last: int, cause: Cause) -> None:
        self.caveats.append(
            Caveat(code, self._seq(self._index), self._seq(last), str(cause), cause)
        )

    def _seq(self, index: int) -> int:
        played = self._record.played
        return played[index][0] if index < len(played) else len(self._record.events) + 1

    def _check_stretch(self) -> None:
        """From the checkpoint at the index, as far as one run of the rules goes."""
        checkpoint = self._events[self._index]
        if type(checkpoint) is not Checkpoint:
            raise self._failed(because("no_first_checkpoint"))
        if self._lacking is not None:
            self._pass_over_all(self._lacking)
            return
        if not self._can_run(checkpoint):
            self._pass_over(checkpoint)
            return
        if self._index == 0:
            self._check_setup()
        try:
            self._follow_rules(checkpoint.revision)
        except Failed:
            abandoned = self._find((Abandoned, Checkpoint), self._index)
            if abandoned == len(self._events) or type(self._events[abandoned]) is not Abandoned:
                raise
            self._follow_recovery(abandoned)

    def _can_run(self, checkpoint: Checkpoint) -> bool:
        return self._game.oldest_revision <= checkpoint.revision <= self._game.revision

    def _find(self, kinds: tuple[type[Event], ...], start: int) -> int:
        indexes = range(start, len(self._events))
        return next((i for i in indexes if type(self._events[i]) in kinds), len(self._events))

    def _follow_rules(self, in_force: int) -> None:
        record, events = self._record, self._events
        before = events[: self._index + 1] if self._index else []
        self._index = len(before)
        revision = self._revision_ahead[self._index]
        play: Play[Any] = Play(
            self._game,
            record.setup,
            record.deal_seed,
            before,
            revision=revision,
            shuffles=record.inherited_shuffles,
        )
        while True:
            for made in play.take_events():
                self._expect(made)
                if type(made) is Checkpoint:
                    if made.revision < in_force:
                        raise self._failed(because("revision_goes_back"), self._index - 1)
                    in_force = made.revision
                    if not self._can_run(made):
                        self._index -= 1
                        return
            if self._index == len(events):
                return
            self._answer(play, events[self._index])

    def _check_packs(self) -> None:
        setup = self._record.setup
        records = self._game.packs(setup)
        ids = [each.id for each in records]
        named = setup.options.get("packs", ids)
        if ids != list(named) or len(set(ids)) < len(ids) or setup.packs not in ((), records):
            raise Failed(None, because("header_packs"))
        for record in records:
            if (fault := fault_in(record)) is not None:
                raise Failed(None, fault)

    def _check_setup(self) -> None:
        setup = self._record.setup
        try:
            settled = self._game.settle(setup.seats - setup.house_bots, setup.options, None)
        except BadInput as error:
            raise Failed(None, because("header_options", cause=error.cause)) from None
        if settled.seats != setup.seats:
            raise Failed(None, because("header_seats"))

    def _answer(self, play: Play[Any], event: Event) -> None:
        if type(event) is Forked and (fork := self._record.header.fork) is not None:
            if self._seq(self._index) <= fork.events:
                play.fork(event.unseen)
            else:
                # Which cards move is not the log's to say.
                unseen = self._game.unseen_in_pile(play.table, self._events[: self._index])
                play.fork(unseen if fork.shuffled and self._index == fork.events else ())
            return
        if type(event) is not Answered:
            if play.flow.prompts:
                raise self._failed(because("answer_missing", logged=_shown(event)))
            raise self._failed(because("event_after_rules_end", logged=_shown(event)))
        play.revision = self._revision_ahead[self._index]
        try:
            play.answer(event.seat, event.answer, event.by)
        except (IllegalAnswer, PromptClosed) as error:
            raise self._failed(
                because("answer_not_legal", seat=event.seat, cause=error.cause)
            ) from None

    def _expect(self, made: Event) -> None:
        if self._index == len(self._events):
            raise self._failed(because("event_missing", made=_shown(made)))
        logged = self._events[self._index]
        if type(made) is Finished and (logged != made or self._logs_its_result()):
            made = judged(self._game, self._record.setup, self._record.events, made)
        if logged != made:
            raise self._failed(because("event_differs", made=_shown(made), logged=_shown(logged)))
        self._index += 1

    def _logs_its_result(self) -> bool:
        """The first release, which had no key, logged the rules' own ending instead."""
        return KeyLogged in map(type, self._record.events)

    def _pass_over(self, checkpoint: Checkpoint) -> None:
        revision, game = checkpoint.revision, self._game
        if revision < 1:
            raise self._failed(because("no_such_revision", n=revision))
        end = self._index + 1
        while end < len(self._events) and self._revision_ahead[end] == revision:
            end += 1
        end = self._find((Checkpoint,), end)
        if end < len(self._events) and self._revision_ahead[end] < revision:
            raise self._failed(because("revision_goes_back"), end)
        if revision > game.revision:
            self._note("newer_rules", end - 1, because("newer_revision", n=revision))
        else:
            self._note("old_rules", end - 1, because("retired_revision", n=revision))
        self._check_without_rules(end)

    def _pass_over_all(self, lacking: PackRecord) -> None:
        """Any of its skills or cards might have had a say at any moment."""
        cause = because("played_with_pack", pack=lacking.id, revision=lacking.revision)
        # A built-in pack, whose record has no catalog, can only be from a newer release.
        same = [each for each in self._game.packs(None) if each.id == lacking.id]
        is_built_in = any(each.catalog is None for each in (lacking, *same))
        code: CaveatCode = "newer_rules" if is_built_in else "missing_pack"
        self._note(code, len(self._events) - 1, cause)
        self._check_without_rules(len(self._events))
        self._game.summarize(self._record.setup, self._events)

    def _follow_recovery(self, abandoned: int) -> None:
        """The rules that failed then need not fail now, but the way out of a failure is fixed."""
        self._note("abandoned", abandoned, because("resolution_abandoned"))
        end = self._find((Checkpoint, Finished), abandoned)
        # Clearing up may itself have failed, and only its last attempt can be repeated.
        attempts = (i for i in range(abandoned, end) if type(self._events[i]) is Abandoned)
        self._check_without_rules(max(attempts) + 1)

        record, game = self._record, self._game
        table, flow = fold(game, record.setup, self._events[: self._index])
        if flow.abandoned_in_a_row >= ABANDONED_LIMIT:
            self._expect(Finished((), "aborted"))
            if self._index < len(self._events):
                raise self._failed(because("after_the_end"))
            return
        script = game.script(game.evolve, table, flow, record.deal_seed, None)
        script.abandon()
        revision = max(self._revision_ahead[self._index], flow.revision)
        for made in (*script.emitted, Checkpoint(revision, recovered=True)):
            self._expect(made)
        self._index -= 1

    def _check_without_rules(self, end: int) -> None:
        """Each answer must fit the prompt that was logged, and the table must stay sound."""
        game, setup = self._game, self._record.setup
        state = fold(game, setup, self._events[: self._index])
        showing = Showing(self._record)
        while self._index < end:
            event = self._events[self._index]
            if (fault := showing.fault_in(event)) is not None:
                raise self._failed(fault)
            if type(event) is Answered:
                prompt = state[1].prompt_of(event.seat)
                if prompt is None or prompt.id != event.answer.prompt:
                    raise self._failed(because("answer_without_prompt", seat=event.seat))
                try:
                    check_answer(prompt, event.answer)
                except IllegalAnswer as error:
                    cause = because("answer_not_legal", seat=event.seat, cause=error.cause)
                    raise self._failed(cause) from None
                if self._lacking is None and (broken := game.violations(state[0])):
                    raise self._failed(because("table_unsound", fault=broken[0]))
            state = fold(game, setup, (event,), state)
            showing.view(event, state[0])
            self._index += 1


def _shown(event: Event) -> str:
    text = canonical_event(event).decode()
    return text if len(text) <= 200 else f"{event.__struct_config__.tag} {text[:180]}…"
