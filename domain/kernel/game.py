"""The one protocol through which services, projections and tools know a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Generic, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import SPECTATOR, Card, Partners, Seat, Viewer, partners_of
from domain.kernel.events import Event
from domain.kernel.flow import Flow
from domain.kernel.notes import Course
from domain.kernel.script import Script, TableT, Trace
from domain.kernel.texts import Phrase, Text, Texts

MAX_DECK_BYTES: Final = 100_000

Advice: TypeAlias = Literal["help", "harm", "always", "never"]
"""For a bot that does not know a card or skill: it is good or bad for its target, or for me."""


class OptionField(Struct, frozen=True):
    """One table option, as a form shows it. Its words are `option.<name>[.<choice>]`."""

    name: str
    kind: Literal["one", "many", "number", "flag", "characters"]
    default: Any
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0


class Character(Struct, frozen=True):
    """A general or character. Its name is `character.<id>`."""

    id: str
    hp: int
    skills: tuple[str, ...]
    faction: str | None = None
    gender: str | None = None
    pack: str | None = None
    gains: tuple[str, ...] = ()
    """Skills that it can come to have in play."""
    form_of: str | None = None
    """The character that turns into this one. Nobody picks a form, and no seat is counted as it."""


class CardKind(Struct, frozen=True):
    id: str
    kind: str
    reach: int = 0
    pack: str | None = None
    family: str | None = None
    """A wider kind, as equipment is to weapons."""
    advice: Advice | None = None
    like: str | None = None
    """The card whose rule it shares, as a Fire Slash does a Slash's."""
    aim: str | None = None
    """Its targets: `chosen`, `self`, `others`, `all` or `nobody`; null if that varies."""
    damage: int = 0
    nature: str | None = None
    """Of its damage, unless that is normal."""


class SkillKind(Struct, frozen=True, omit_defaults=True):
    """A skill, or the effect of a piece of equipment."""

    id: str
    traits: tuple[str, ...] = ()
    """Of `lord`, `role`, `compulsory`, `limited`, `awakening` and `gained`, and of `optional` (its
    owner is asked whether it fires), `action` (used in the play phase), `converts` (it makes a
    card) and `sealed` (of one that lies face down)."""
    advice: Advice | None = None
    keeps: tuple[str, ...] = ()
    """The marks and piles that its text explains."""
    asks_others: tuple[str, ...] = ()
    """What it offers other players at `invoke` prompts, as their standing orders name it."""


class Catalog(Struct, frozen=True):
    """What a client needs to name and explain everything in a game."""

    texts: Texts
    characters: tuple[Character, ...]
    cards: tuple[CardKind, ...]
    roles: tuple[str, ...] = ()
    skills: tuple[SkillKind, ...] = ()


class PackRecord(Struct, frozen=True, omit_defaults=True):
    """What a match takes from one pack. Whatever the pack gains later changes no deal."""

    id: str
    revision: int
    characters: tuple[str, ...] = ()
    cards: int = 0
    """How many of its deck list, from the top."""
    catalog: Catalog | None = None
    """For a pack that an operator installed, so that the match can be shown without it."""


class OfferedPack(Struct, frozen=True):
    """What a pack is today. No match stores it."""

    id: str
    characters: tuple[str, ...]
    """Another pack may have some of them too."""
    strongest: tuple[str, ...] = ()
    """Those that win far more than their share."""
    folders: tuple[str, ...] = ()
    """Its package's, where its pictures and sounds lie."""


class Pool(Struct, frozen=True):
    """Packs that go together, under the name that players know them by."""

    id: str
    title: Text
    packs: tuple[str, ...]
    suits: Literal["most", "learners"] | None = None
    """Whose table a lobby starts from it."""


class Setup(Struct, frozen=True, omit_defaults=True):
    """With the seed and the answers, all that decides how a match goes. Plain JSON, no floats."""

    game: str
    seats: int
    options: dict[str, Any]
    """Every option, with the defaults filled in."""
    house_bots: int = 0
    """How many of `seats` the game itself added, to be played by bots."""
    deck: dict[str, Any] | None = None
    """The deck, for a game whose operator may replace it."""
    packs: tuple[PackRecord, ...] = ()
    """For a game that has packs. Without any, they are as the first release had them."""


class Turn(Struct, frozen=True):
    current: Seat | None
    count: int
    """Turns begun so far."""
    round: int


class SeatResult(Struct, frozen=True):
    seat: Seat
    role: str | None
    character: str | None
    side: str
    """Seats with the same side win and lose together."""
    alive: bool
    damage_dealt: int = 0
    damage_taken: int = 0
    healing: int = 0
    kills: int = 0
    characters: tuple[str, ...] = ()
    """All that it played, in order, in a game that tells. `character` is the first."""
    stake: int = 0
    """The score that it wins or loses."""


class Summary(Struct, frozen=True):
    """What a finished match's page and the statistics are made from."""

    seats: tuple[SeatResult, ...]
    rounds: int
    hurts: tuple[tuple[Seat, Seat, int], ...]
    """Source, victim and total damage, for each pair with any."""
    hp_by_round: tuple[tuple[int, ...], ...]
    """Every seat's HP at the start, then at the end of each round; 0 for the dead."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[TableT]):
    id: str
    family: str
    """Games of one family share their board, bots and packs."""
    title: Text
    revision: int
    """Raised with each change to the rules. Scripts gate the change on `flow.revision`."""
    oldest_revision: int
    """The oldest revision that these scripts can still re-run."""
    min_seats: int
    max_seats: int
    default_seats: int
    option_fields: tuple[OptionField, ...]
    settle: Callable[[int, Mapping[str, Any], str | None], Setup]
    """Checks seats, options (typed, or text from `--option`) and the text of an operator's deck
    file, if there is one. Raises `BadInput`."""
    event_types: tuple[type[Event], ...]
    empty_table: Callable[[Setup], TableT]
    evolve: Callable[[TableT, Event], TableT]
    """Pure, and knows no rules."""
    script: Callable[
        [Callable[[TableT, Event], TableT], TableT, Flow, bytes, Trace | None], Script[TableT]
    ]
    see: Callable[[Event, Viewer], Event | None]
    """The allow-list for the game's own events. Callers use `secrets.see`."""
    view: Callable[[TableT, Viewer], Struct]
    """What a viewer may know of the table. It has `seats`, each with `seat`, `alive` and `hp`, and
    with `reserve_count` in a game where a dead seat can play on. The viewer's own has `hand`."""
    turn: Callable[[TableT], Turn]
    characters: Callable[[TableT], tuple[str | None, ...]]
    """Each seat's character, as far as it is public."""
    narrate: Callable[[Event], Phrase | None]
    """The log's sentence for an event that has been through `see`, if it deserves one."""
    catalog: Callable[[Setup | None], Catalog]
    lean_catalog: Callable[[Setup], Catalog]
    """Without the characters and skills that cannot turn up in this match."""
    summarize: Callable[[Setup, Iterable[Event]], Summary]
    """Skips events that are not the game's own."""
    fired: Callable[[Event], Iterable[str]]
    """The ids of the cards and skills whose use an event logs."""
    landmark: Callable[[Event], Literal["turn", "death"] | None]
    """Whether a replay can jump to this event."""
    violations: Callable[[TableT], list[str]]
    """Broken invariants, such as a card in two places. Always empty if the rules are sound."""
    unseen_in_pile: Callable[[TableT, Iterable[Event]], tuple[int, ...]]
    """After these events, the places in the draw pile whose cards no seat has seen lying there."""
    firing_types: tuple[type[Event], ...] = ()
    """If given, the only events of which `fired` tells anything. A count skips the others."""
    packs: Callable[[Setup | None], tuple[PackRecord, ...]] = lambda _: ()
    """Those that a match is played with or, without one, all that are on offer."""
    offered_packs: tuple[OfferedPack, ...] = ()
    pools: tuple[Pool, ...] = ()
    """Values for the option `packs`."""
    lacks: Callable[[Setup], PackRecord | None] = lambda _: None
    """A pack that is missing here, or older than the match. Its rules cannot run without it."""
    deck: Callable[[Setup], tuple[Card, ...]] = lambda _: ()
    """The cards that every player knows the match to have."""
    partners: Partners = ()
    course: Course = field(default_factory=Course)

    def seats_in_play(self, table: TableT) -> tuple[Seat, ...]:
        """The living, and the dead whose next character has yet to enter."""
        view: Any = self.view(table, SPECTATOR)
        return tuple(x.seat for x in view.seats if x.alive or getattr(x, "reserve_count", 0))

    def partners_of(self, seat: Seat) -> tuple[Seat, ...]:
        return partners_of(self.partners, seat)
