"""Brings a world to the prompt at hand, by playing again what the seat has seen happen.

The rules can only start where no script is running. From there the seat knows its own answers.
Those of the others it has to work out from what followed them.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final, NamedTuple, TypeAlias

from domain.bots.sanguosha.expert.knowledge import Knowledge
from domain.bots.sanguosha.lore import rules_of
from domain.kernel.cards import Seat, face, faces
from domain.kernel.events import Event
from domain.kernel.flow import Flow
from domain.kernel.prompts import Answer, Option, Pick, Prompt
from domain.kernel.rollout import Rollout
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.table import Table

_MOST_ATTEMPTS: Final = 16
"""For all the worlds of one decision together, beyond the first at each."""
_MOST_ANSWERS: Final = 300
"""On the way to the prompt. A wrong guess may bring the same question back for ever."""
_LOOK_AHEAD: Final = 6
LONGEST: Final = 150
"""A resolution with more events than this is not played again."""

_LAID_OUT: Final = frozenset({"equipment", "judging"})
_GIST: Final[dict[type[Event], Callable[[Any], object]]] = {
    ev.CardUsed: lambda x: (x.seat, x.card.name, x.targets, x.victims),
    ev.CardPlayed: lambda x: (x.seat, x.card.name),
    ev.CardsMoved: lambda x: (
        x.source,
        x.to,
        len(x.cards) if _LAID_OUT.isdisjoint((x.source.zone, x.to.zone)) else set(faces(x.cards)),
    ),
    ev.CardsShown: lambda x: (x.seat, tuple(map(face, x.cards))),
    ev.Judged: lambda x: (x.seat, face(x.card)),
    **dict.fromkeys(
        (
            *(ev.SkillFired, ev.Declared, ev.TargetsChanged, ev.FormTaken, ev.KingdomChosen),
            *(ev.Damaged, ev.HpLost, ev.Recovered, ev.HpSet, ev.Chained, ev.TurnedOver),
            *(ev.PhaseBegan, ev.PhaseSkipped),
        ),
        lambda x: x,
    ),
}
"""The deeds: events that must come out the same in every world, each with the part that must."""

_Fork: TypeAlias = tuple[int, Seat, str]
"""Another seat's prompt, by how many deeds came before it."""


class Scene(NamedTuple):
    """A world, and the way from there to the prompt."""

    world: Table
    seed: int
    answers: list[tuple[Seat, Answer]]


class Stage:
    def __init__(self, known: Knowledge, prompt: Prompt) -> None:
        self._known = known
        self._prompt = prompt
        self._rules = rules_of(known.setup.game)
        self._deeds = [event for event in known.since if type(event) in _GIST]
        self._guesses: dict[_Fork, int] = {}
        """Where the likeliest answer has turned out wrong: which to try instead."""
        self._attempts = 0
        self.steps = 0
        """The answers given so far, in all worlds."""

    def set(self, world: Table, seed: int) -> Scene | None:
        """None if no answers were found that lead to the prompt."""
        while True:
            scene, forks = Scene(world, seed, []), dict[_Fork, int]()
            if self._enact(scene, forks):
                return scene
            self._attempts += 1
            if self._attempts > _MOST_ATTEMPTS or not self._think_again(forks):
                return None

    def enter(self, scene: Scene) -> Rollout[Table]:
        """At the prompt. It stops when the present turn is over."""
        turns, rules = self._known.table.turn.count, self._rules
        rollout = Rollout(
            rules,
            scene.world,
            Flow((0,) * len(scene.world.players), revision=rules.revision),
            Random(scene.seed),
            until=lambda table: table.turn.count >= turns and not table.turn.agenda,
        )
        for seat, answer in scene.answers:
            rollout.answer(seat, answer)
        self.steps += 1 + len(scene.answers)
        return rollout

    def _think_again(self, forks: dict[_Fork, int]) -> bool:
        """Takes the next guess at the last fork that has one left."""
        for fork, count in reversed(forks.items()):
            tried = self._guesses.pop(fork, 0)
            if tried + 1 < count:
                self._guesses[fork] = tried + 1
                return True
        return False

    def _enact(self, scene: Scene, forks: dict[_Fork, int]) -> bool:
        """Fills in the scene's answers, and the number of guesses at each fork on the way."""
        rollout, deeds, me = self.enter(scene), self._deeds, self._known.seat
        own_moves, read, done = list(self._known.own_moves), 0, 0
        while True:
            for event in rollout.events[read:]:
                if (gist := _GIST.get(type(event))) is not None:
                    seen = deeds[done] if done < len(deeds) else None
                    if type(seen) is not type(event) or gist(seen) != gist(event):
                        return False
                    done += 1
            read = len(rollout.events)
            mine = next((x for x in rollout.prompts if x.seat == me), None)
            if mine is not None and not own_moves and done == len(deeds):
                return self._is_at_hand(mine, rollout.table)
            if not rollout.prompts or len(scene.answers) >= _MOST_ANSWERS:
                return False
            prompt = _next_to_answer(rollout.prompts, deeds[done : done + 1])
            answer = None
            if prompt is mine:
                answer = own_moves[0].answering(prompt, rollout.table.labels) if own_moves else None
                # A prompt may have been withdrawn, or asked only because its limit is unknown.
                del own_moves[: answer is not None]
            if answer is None:
                guesses = _likely_answers(prompt, rollout, deeds[done : done + _LOOK_AHEAD])
                fork = done, prompt.seat, prompt.say
                forks[fork] = len(guesses)
                answer = guesses[min(self._guesses.get(fork, 0), len(guesses) - 1)]
            self.steps += 1
            scene.answers.append((prompt.seat, answer))
            rollout.answer(prompt.seat, answer)

    def _is_at_hand(self, prompt: Prompt, table: Table) -> bool:
        real, known = self._prompt, self._known
        same = ("kind", "say", "about", "source", "on", "wants")
        return all(getattr(prompt, x) == getattr(real, x) for x in same) and (
            table[known.seat].hand == known.table[known.seat].hand
        )


def _next_to_answer(prompts: Sequence[Prompt], upcoming: Sequence[Event]) -> Prompt:
    """Of several who are asked at once, the one who is about to act goes last."""
    actor = getattr(upcoming[0], "seat", None) if upcoming else None
    return next((x for x in prompts if x.seat != actor), prompts[0])


def _likely_answers(
    prompt: Prompt, rollout: Rollout[Table], upcoming: Sequence[Event]
) -> list[Answer]:
    """The options that the next deeds name, then a pass, then the others."""
    named = [x for event in upcoming[:3] for x in _names(event, prompt.seat)]
    first = _names(upcoming[0], prompt.seat) if upcoming else ()

    def doubt(index: int) -> tuple[int, int]:
        option = prompt.options[index]
        if option.do == "pass":
            return 1, 0
        is_next = (option.skill or option.do) in first
        return 2 - 2 * is_next, -sum(x in named for x in (option.do, option.skill, option.mode))

    answers = []
    for index in sorted(range(len(prompt.options)), key=doubt)[:4]:
        option = prompt.options[index]
        answers += [
            Answer(prompt.id, index, cards, targets)
            for cards in _picks(option.cards, _cards_in(upcoming, option, rollout))
            for targets in _picks(option.targets, _seats_in(upcoming))
        ]
    return answers


def _names(event: Event, seat: Seat) -> tuple[str | None, ...]:
    if type(event) is ev.CardsMoved:
        return (event.reason,) if event.by == seat else ()
    if getattr(event, "seat", None) != seat:
        return ()
    if type(event) is ev.CardUsed or type(event) is ev.CardPlayed:
        return (event.card.name,)
    fields = ("skill", "about", "kingdom")
    return tuple(filter(None, [getattr(event, field, None) for field in fields]))


def _cards_in(
    upcoming: Sequence[Event], option: Option, rollout: Rollout[Table]
) -> list[list[int]]:
    """The ids of the cards in each deed."""
    handles = {card.key: -at for at, card in enumerate(rollout.behind, 1)}
    is_blind = option.cards is not None and min(option.cards.among, default=0) < 0
    return [
        [handles.get(card.key, card.key) if is_blind else card.key for card in event.cards]
        for event in upcoming
        if type(event) is ev.CardsMoved or type(event) is ev.CardsShown
    ]


def _seats_in(upcoming: Sequence[Event]) -> Iterator[Sequence[Seat]]:
    for event in upcoming:
        if type(event) is ev.CardsMoved:
            yield from ((event.to.seat,), (event.source.seat,))
        else:
            yield from (getattr(event, field, ()) for field in ("targets", "victims"))
            yield from ((getattr(event, field, 0),) for field in ("on", "seat"))


def _picks(
    pick: Pick | None, groups: Iterator[Sequence[int]] | list[list[int]]
) -> list[tuple[int, ...]]:
    """The first few groups that have any of what is offered, each made up to a legal pick."""
    if pick is None:
        return [()]
    offered = [found for group in groups if (found := [x for x in group if x in pick.among])]
    spare = [*[x for group in offered for x in group], *pick.among]
    picks = [
        tuple(dict.fromkeys([*group, *spare]))[: min(pick.max, max(pick.min, len(group)))]
        for group in (*offered, ())
    ]
    return list(islice(dict.fromkeys(picks), 2))
