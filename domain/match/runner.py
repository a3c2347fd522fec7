"""The script and the bots of a running match. They are caches: the log always rebuilds them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from domain.bots.kinds import DEFAULT_KIND, kinds_for, policy_for
from domain.bots.seated import SeatedBot
from domain.bots.thought import Thought
from domain.kernel.cards import Seat
from domain.kernel.events import Author, Checkpoint, Event
from domain.kernel.flow import Flow
from domain.kernel.game import Game, Setup
from domain.kernel.play import Play, fold, last_checkpoint, shuffles_in
from domain.kernel.prompts import Answer
from domain.kernel.randomness import deal_seed
from domain.match.room import Room

BRIEFING_GAP: Final = 2000
"""The most events that a bot takes in at once, if `brief` runs before it."""
_BRIEFING_STEP: Final = 100
_FOLD_STEP: Final = 300


class Progress(NamedTuple):
    """What the script did, and where that left it."""

    events: list[Event]
    table: Any
    flow: Flow
    faults: list[Exception]


class _Post(NamedTuple):
    """A seat may have bots of several kinds, such as its stand-in and the one that gives hints."""

    seat: Seat
    kind: str


class Runner:
    """Neither a script nor a bot's memory can be wound back, so both run ahead of the log for one
    draft at a time, and whatever ran ahead is forgotten unless that very draft is stored next.

    A draft is known by `drafted`, its own list of the rules' events beyond the log. Equal events
    would not do: two drafts can open a match alike, and yet with different players' shares.
    """

    def __init__(self, game: Game[Any], setup: Setup, seed: bytes) -> None:
        self._game = game
        self._setup = setup
        self._seed = seed
        self.played: list[Event] = []
        """The committed events, without the room's."""
        self._drafted: Sequence[Event] = ()
        """The script and each bot have taken in some first part of `played` and then these."""
        self._script: Play[Any] | None = None
        self._script_at = 0
        self._base = fold(game, setup, ())
        self._base_at = 0
        """`_base` is the state after this many of `played`, and never past the last checkpoint."""
        self._bots: dict[_Post, SeatedBot] = {}
        self._spares: dict[_Post, SeatedBot] = {}
        """They observe only what is committed."""

    def commit(self, drafted: Sequence[Event]) -> None:
        """The log has gained these events."""
        if drafted:
            self._follow(drafted)
            self.played += drafted
            self._drafted = ()

    def absorb(self, events: Sequence[Event], before: tuple[Any, Flow]) -> tuple[Any, Flow]:
        """Commits events that were decided elsewhere, and gives the state after them."""
        resume_at = last_checkpoint(events)
        at_checkpoint = fold(self._game, self._setup, events[:resume_at], before)
        after = fold(self._game, self._setup, events[resume_at:], at_checkpoint)
        if events and type(events[resume_at]) is Checkpoint:
            self._base, self._base_at = at_checkpoint, len(self.played) + resume_at
        self.commit(events)
        return after

    def resume(self, room: Room, drafted: Sequence[Event]) -> Progress:
        """Begins the script, or brings it to the draft's end. The draft must add the events."""
        return self._progress(self._script_for(room, drafted), drafted)

    def fork(self, room: Room, drafted: Sequence[Event], *, shuffled: bool) -> Progress:
        """Takes up what a fork has inherited, which is all that was played so far."""
        script = self._script_for(room, drafted, inherited=True)
        script.fork(self._game.unseen_in_pile(script.table, self.played) if shuffled else ())
        return self._progress(script, drafted)

    def answer(
        self, room: Room, drafted: Sequence[Event], seat: Seat, answer: Answer, by: Author
    ) -> Progress:
        """Plays on to the next prompts. The draft must add the events."""
        script = self._script_for(room, drafted)
        script.answer(seat, answer, by)
        return self._progress(script, drafted)

    def prepare_script(self) -> Iterator[None]:
        """Folds in short steps what the next draft would fold at once, if the script is lost."""
        played = self.played
        while self._script is None or self._script_at != len(played):
            if self._base_at + _FOLD_STEP >= last_checkpoint(played):
                return
            self._move_base(self._base_at + _FOLD_STEP)
            yield

    def bot(
        self, room: Room, seat: Seat, drafted: Sequence[Event] = (), kind: str | None = None
    ) -> SeatedBot:
        """It has observed the log and `drafted`, and nothing else. To show it more, take a twin.

        Without a `kind` it is the one that plays the seat.
        """
        if drafted:
            self._follow(drafted)
        played, post = self.played, self._post(room, seat, kind)
        bot = self._furthest(room, post, len(played) + len(drafted))
        # If it fails to observe, its memory may be half changed.
        self._bots.pop(post, None)
        bot.observe([*played[bot.observed :], *drafted[max(0, bot.observed - len(played)) :]])
        self._bots[post] = bot
        return bot

    def thought_at(self, room: Room, seat: Seat) -> Thought | None:
        """What the bot that plays the seat has begun to think, and not finished."""
        bot = self._bots.get(self._post(room, seat, None))
        return bot.thought if bot and bot.thought and not bot.thought.is_over else None

    def dismiss(self, seat: Seat) -> None:
        """Forgets the bots of a seat at which one has failed."""
        self._bots = {post: bot for post, bot in self._bots.items() if post.seat != seat}

    def brief(self, room: Room, seats: Iterable[Seat], kind: str | None = None) -> Iterator[None]:
        """Keeps a spare of each seat's bot near the end of the log, in short steps.

        Without one, a bot that was forgotten would have to observe the whole match again.
        """
        played = self.played
        for seat in seats:
            post = self._post(room, seat, kind)
            spare = self._spares.get(post)
            if len(played) - (spare.observed if spare else 0) <= BRIEFING_GAP:
                continue
            try:
                bot = self._furthest(room, post, len(played)).twin()
                while news := played[bot.observed : bot.observed + _BRIEFING_STEP]:
                    bot.observe(news)
                    yield
            except Exception:
                # The bot fails again when it is asked, and that is reported.
                continue
            self._spares[post] = bot

    def _follow(self, drafted: Sequence[Event]) -> None:
        """Forgets whatever has run ahead for another draft."""
        if drafted is self._drafted:
            return
        stored = len(self.played)
        if self._script_at > stored:
            self._script = None
        if self._drafted:
            self._bots = {post: bot for post, bot in self._bots.items() if bot.observed <= stored}
        self._drafted = drafted

    def _script_for(
        self, room: Room, drafted: Sequence[Event], *, inherited: bool = False
    ) -> Play[Any]:
        """Only `_progress` keeps it, so one that raises halfway is not used again."""
        self._follow(drafted)
        script, self._script = self._script, None
        if script is not None and self._script_at == len(self.played) + len(drafted):
            return script
        self._move_base(last_checkpoint(self.played))
        since = [*self.played[self._base_at :], *drafted]
        seed = deal_seed(self._seed, room.shares)
        shuffles = shuffles_in(since) if inherited else None
        return Play(self._game, self._setup, seed, since, start=self._base, shuffles=shuffles)

    def _progress(self, script: Play[Any], drafted: Sequence[Event]) -> Progress:
        events, faults, script.faults = script.take_events(), script.faults, []
        self._script, self._script_at = script, len(self.played) + len(drafted) + len(events)
        return Progress(events, script.table, script.flow, faults)

    def _move_base(self, to: int) -> None:
        self._base = fold(self._game, self._setup, self.played[self._base_at : to], self._base)
        self._base_at = to

    def _post(self, room: Room, seat: Seat, kind: str | None) -> _Post:
        kind = kind or room.at(seat).bot or DEFAULT_KIND
        return _Post(seat, kind if kind in kinds_for(self._game.id) else DEFAULT_KIND)

    def _furthest(self, room: Room, post: _Post, limit: int) -> SeatedBot:
        """The bot with the least to catch up on, of those that have observed at most `limit`."""
        bot, spare = self._bots.get(post), self._spares.get(post)
        if bot is not None and (spare.observed if spare else 0) <= bot.observed <= limit:
            return bot
        if spare is not None:
            return spare.twin()
        game, seed = self._game, deal_seed(self._seed, room.shares)
        return SeatedBot(policy_for(game.id, post.kind), game, self._setup, seed, post.seat)
