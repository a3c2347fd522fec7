"""What can happen in a Sanguosha match. Viewers get the same types, with secrets left out."""

from typing import Final, Literal, TypeAlias, final, get_args

from msgspec import Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Event
from domain.sanguosha.state.places import Place

Nature: TypeAlias = Literal["normal", "fire", "thunder"]
Phase: TypeAlias = Literal["prepare", "judge", "draw", "play", "discard", "finish"]
Step: TypeAlias = Literal[Phase, "end", "settle", "close"]
"""What is left of a turn: phases, `end` (E1-E7), `close` (E7's boundary alone) and, after a
fault, `settle` (the dying and the dead)."""

Reason: TypeAlias = Literal[
    "deal",
    "draw",
    "use",
    "play",
    "recast",
    "discard",
    "take",
    "give",
    "gain",
    "judge",
    "reveal",
    "contest",
    "put",
    "done",
    "death",
]
"""Why cards moved. Only `discard` is a discard; `done` is a card that has served its purpose."""

Until: TypeAlias = Literal["phase", "turn", "S6", "E7", "own_S6", "own_E7", "round", "game"]
"""The boundary that ends a mark. `turn` is S6 or E7, whichever comes first; `own_` means in a turn
of the player who made the mark, or at their death."""

SPENT: Final = "spent."
"""Before a limit's name, the mark of its having been used."""


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that a card or skill has to remember about a player."""

    name: str
    seat: Seat
    by: Seat
    until: Until = "game"
    value: int = 1
    seen_by: Literal["all", "owner", "nobody"] = "nobody"
    """`owner` is the player in `by`. A mark that anyone sees has the text `name.<name>`."""
    on: Seat | None = None
    about: str | None = None
    card: Card | None = None
    grants: bool = False
    """`name` is a skill, which is lost with the last mark that grants it."""
    source: str | None = None
    """The skill that granted it."""
    acts: bool = False
    """`name` is an effect, which works for as long as the mark lasts."""


@final
class RolesDealt(Event, frozen=True, tag="roles_dealt"):
    roles: tuple[str | None, ...]
    shown: tuple[Seat, ...] | None = None
    """The seats whose roles all may see; seat 1 alone unless given."""

    def shows(self, seat: Seat) -> bool:
        return seat == 1 if self.shown is None else seat in self.shown


@final
class RolesRevealed(Event, frozen=True, tag="roles_revealed"):
    roles: tuple[str | None, ...]


@final
class Bid(Event, frozen=True, tag="bid"):
    seat: Seat
    stake: int
    """0 is a pass."""


@final
class StakeSet(Event, frozen=True, tag="stake_set"):
    """The bidding has fallen to this seat."""

    seat: Seat
    stake: int


@final
class GeneralsOffered(Event, frozen=True, tag="generals_offered"):
    """They join the seat's offer, which it and its partners see before it is asked to pick."""

    seat: Seat
    generals: tuple[str, ...]


@final
class GeneralPicked(Event, frozen=True, tag="general_picked"):
    """A sealed pick, for the seat and its partners. None takes it back."""

    seat: Seat
    general: str | None


@final
class GeneralsLaid(Event, frozen=True, tag="generals_laid"):
    """For a draft."""

    face_up: tuple[str, ...]
    face_down: tuple[str, ...]
    """Empty for the players."""
    hidden: int


@final
class GeneralDrafted(Event, frozen=True, tag="general_drafted"):
    seat: Seat
    general: str | None
    """Only its taker sees one that lay face down."""
    face_down: bool


@final
class LinedUp(Event, frozen=True, tag="lined_up"):
    """These are now the seat's reserves, the next to enter first."""

    seat: Seat
    generals: tuple[str, ...]
    """Empty for everyone else."""
    count: int


@final
class GeneralChosen(Event, frozen=True, tag="general_chosen"):
    """It is the first of the seat's reserves, if there are any. A dead seat starts afresh."""

    seat: Seat
    general: str | None
    kingdom: str | None
    gender: str
    hp: int
    max_hp: int
    skills: tuple[str, ...]


@final
class KingdomChosen(Event, frozen=True, tag="kingdom_chosen"):
    seat: Seat
    kingdom: str


@final
class DeckLaid(Event, frozen=True, tag="deck_laid"):
    """The draw pile is now these cards, top first."""

    count: int
    cards: tuple[Card, ...] = ()
    outside: tuple[Card, ...] = ()


@final
class Reshuffled(Event, frozen=True, tag="reshuffled"):
    """The discard pile went under the draw pile, in this order."""

    count: int
    cards: tuple[Card, ...] = ()


@final
class HandsDealt(Event, frozen=True, tag="hands_dealt"):
    """The set-up is over."""


@final
class GameStarted(Event, frozen=True, tag="game_started"):
    """The moment of game start has come."""


@final
class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int


@final
class TurnBegan(Event, frozen=True, tag="turn_began"):
    """S1: the current player changes."""

    seat: Seat
    regular: bool = True
    opens_round: bool = False
    granted: bool = False
    """It was waiting among the granted turns, which it leaves with any granted after it."""
    skill: str | None = None


@final
class TurnEntered(Event, frozen=True, tag="turn_entered"):
    """S6."""

    seat: Seat
    agenda: tuple[Step, ...]


@final
class TurnLeft(Event, frozen=True, tag="turn_left"):
    """E7."""

    seat: Seat


@final
class TurnGranted(Event, frozen=True, tag="turn_granted"):
    seat: Seat
    skill: str | None
    regular: bool = False
    """It stands in for a regular turn that was cut off."""
    restart: bool = False


@final
class TurnCut(Event, frozen=True, tag="turn_cut"):
    """Only these steps remain of the turn."""

    agenda: tuple[Step, ...]


@final
class PhaseBegan(Event, frozen=True, tag="phase_began"):
    seat: Seat
    phase: Phase


@final
class PhaseEnded(Event, frozen=True, tag="phase_ended"):
    """Logged for the play phase alone; any other lasts until the next thing begins."""

    seat: Seat
    phase: Phase


@final
class PhaseSkipped(Event, frozen=True, tag="phase_skipped"):
    seat: Seat
    phase: Phase


@final
class PhaseAdded(Event, frozen=True, tag="phase_added"):
    """It comes next."""

    seat: Seat
    phase: Phase


@final
class CardsMoved(Event, frozen=True, tag="cards_moved"):
    cards: tuple[Card, ...]
    """Empty for a viewer who may not see them."""
    source: Place
    to: Place
    reason: Reason
    by: Seat | None = None
    skill: str | None = None
    shown: bool = False
    """Everyone saw them, though both places are hidden."""
    name: str | None = None
    """What the card counts as in a judgement area."""
    count: int = 0
    """Filled in for viewers."""


@final
class CardsShown(Event, frozen=True, tag="cards_shown"):
    seat: Seat
    cards: tuple[Card, ...]


@final
class CardsSeen(Event, frozen=True, tag="cards_seen"):
    """One player looks at cards of another's."""

    seat: Seat
    by: Seat
    cards: tuple[Card, ...]
    """Empty for everyone but those two."""
    count: int


@final
class Declared(Event, frozen=True, tag="declared"):
    """A player names something aloud: a suit, a card or an answer, or a player for a skill."""

    seat: Seat
    about: str
    on: Seat | None = None


@final
class CardUsed(Event, frozen=True, tag="card_used"):
    seat: Seat
    card: Card
    """What it counts as. `cards` is what it is made of."""
    cards: tuple[Card, ...]
    targets: tuple[Seat, ...] = ()
    skill: str | None = None
    about: str | None = None
    """The card that it answers, or `dying`."""
    on: Seat | None = None
    """For a nullification, the seat that the trick in question falls on."""
    victims: tuple[Seat, ...] = ()
    """Whom each target is told to attack."""
    counted: bool = False
    """It counts against the play phase's limit."""


@final
class CardPlayed(Event, frozen=True, tag="card_played"):
    seat: Seat
    card: Card
    cards: tuple[Card, ...]
    skill: str | None = None
    about: str | None = None


@final
class TargetsChanged(Event, frozen=True, tag="targets_changed"):
    seat: Seat
    about: str
    targets: tuple[Seat, ...]


@final
class EffectAvoided(Event, frozen=True, tag="effect_avoided"):
    seat: Seat
    about: str
    how: Literal["nullified", "ineffective"]


@final
class DelayedResolving(Event, frozen=True, tag="delayed_resolving"):
    seat: Seat
    about: str


@final
class Judged(Event, frozen=True, tag="judged"):
    seat: Seat
    about: str
    card: Card
    hit: bool
    """The result is the one that makes the card or skill work."""


@final
class Contested(Event, frozen=True, tag="contested"):
    """Each of `seats` has shown one of `cards`. On a tie there is no winner."""

    seats: tuple[Seat, Seat]
    cards: tuple[Card, ...]
    winner: Seat | None = None


@final
class SkillFired(Event, frozen=True, tag="skill_fired"):
    seat: Seat
    skill: str
    targets: tuple[Seat, ...] = ()


@final
class SkillGained(Event, frozen=True, tag="skill_gained"):
    seat: Seat
    skill: str


@final
class SkillLost(Event, frozen=True, tag="skill_lost"):
    seat: Seat
    skill: str


@final
class FormsDrawn(Event, frozen=True, tag="forms_drawn"):
    """Generals that nobody plays are set aside for a player."""

    seat: Seat
    generals: tuple[str, ...]
    """Empty for everyone else."""
    count: int


@final
class FormTaken(Event, frozen=True, tag="form_taken"):
    """A player shows one of their forms, and has its kingdom and gender while `source` works."""

    seat: Seat
    general: str
    kingdom: str | None
    gender: str
    source: str
    skill: str | None = None
    """The one that it lends."""


@final
class Damaged(Event, frozen=True, tag="damaged"):
    seat: Seat
    amount: int
    source: Seat | None = None
    nature: Nature = "normal"
    about: str | None = None
    spread: bool = False
    """It came down a chain."""


@final
class DamagePrevented(Event, frozen=True, tag="damage_prevented"):
    seat: Seat


@final
class HpLost(Event, frozen=True, tag="hp_lost"):
    seat: Seat
    amount: int


@final
class Recovered(Event, frozen=True, tag="recovered"):
    seat: Seat
    amount: int
    source: Seat | None = None


@final
class HpSet(Event, frozen=True, tag="hp_set"):
    seat: Seat
    hp: int
    max_hp: int


@final
class Dying(Event, frozen=True, tag="dying"):
    seat: Seat


@final
class Died(Event, frozen=True, tag="died"):
    """The seat also stands face up and unchained."""

    seat: Seat
    role: str | None
    killer: Seat | None = None


@final
class Chained(Event, frozen=True, tag="chained"):
    seat: Seat
    chained: bool


@final
class TurnedOver(Event, frozen=True, tag="turned_over"):
    seat: Seat
    face_down: bool


@final
class Marked(Event, frozen=True, tag="marked"):
    """Replaces any mark of that name, maker and source on that seat."""

    mark: Mark


@final
class Unmarked(Event, frozen=True, tag="unmarked"):
    mark: Mark


SanguoshaEvent: TypeAlias = (
    RolesDealt
    | RolesRevealed
    | Bid
    | StakeSet
    | GeneralsOffered
    | GeneralPicked
    | GeneralsLaid
    | GeneralDrafted
    | LinedUp
    | GeneralChosen
    | KingdomChosen
    | DeckLaid
    | Reshuffled
    | HandsDealt
    | GameStarted
    | RoundBegan
    | TurnBegan
    | TurnEntered
    | TurnLeft
    | TurnGranted
    | TurnCut
    | PhaseBegan
    | PhaseEnded
    | PhaseSkipped
    | PhaseAdded
    | CardsMoved
    | CardsShown
    | CardsSeen
    | Declared
    | CardUsed
    | CardPlayed
    | TargetsChanged
    | EffectAvoided
    | DelayedResolving
    | Judged
    | Contested
    | SkillFired
    | SkillGained
    | SkillLost
    | FormsDrawn
    | FormTaken
    | Damaged
    | DamagePrevented
    | HpLost
    | Recovered
    | HpSet
    | Dying
    | Died
    | Chained
    | TurnedOver
    | Marked
    | Unmarked
)
"""mypy holds the reducer and the allow-list to this union, and a test holds it to this file."""

EVENT_TYPES: Final[tuple[type[Event], ...]] = get_args(SanguoshaEvent)
