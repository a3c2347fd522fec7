"""Matches at a chosen moment, laid and played by a scenario in `tests/positions`."""

from pathlib import Path

from msgspec.structs import replace

from domain.kernel.events import Answered, Checkpoint
from domain.kernel.prompts import Answer, first_pick, timeout_answer
from domain.kernel.randomness import commitment, simulation_seed
from domain.match.chain import first_digest
from domain.match.draft import Draft
from domain.match.events import Joined, Started
from domain.match.header import Clock, Header
from domain.match.lobby import BOT_NAMES
from domain.match.log import encode_header, seal
from domain.match.times import iso
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from tests.support.tables import START, Table

POSITIONS = Path(__file__).parents[1] / "positions"
NO_CLOCK = Clock()


def asked(kind, **fields):
    """A condition on a prompt: that it is of this kind, with these values."""
    return lambda prompt: (
        prompt.kind == kind
        and all(getattr(prompt, name) == value for name, value in fields.items())
    )


class Staged(Table):
    """A started match. `people` are ids with their names: the first has `seat`, and the rest the
    lowest seats left. Bots have the others."""

    def __init__(
        self, setup, people, seat=1, opening=(), *, clock=NO_CLOCK, now=START, id="ab", **header
    ):
        # The scenario runner's own, so that its answers fit whatever is shuffled.
        self.seed = simulation_seed(0)
        self.seat, self.now, self.outages = seat, now, []
        self.header = encode_header(
            Header(
                id=id,
                setup=setup,
                commitment=commitment(self.seed),
                created_at=iso(now),
                clock=clock,
                **header,
            )
        )
        log = [*_seated(setup, people, seat), *opening]
        self.entries = seal(self.seed, 0, first_digest(self.seed, self.header), now, log)
        self.match = self.rebuilt()
        self.do(Draft.run_rules)

    @property
    def prompt(self):
        """The first person's."""
        return self.match.state.flow.prompt_of(self.seat)

    def is_at(self, wanted):
        return self.prompt is not None and wanted(self.prompt)

    def give(self, seat, answer):
        self.do(Draft.answer, seat, answer, "bot" if self.room.at(seat).bot else "player")

    def asked_of(self, seat):
        return self.match.state.flow.prompt_of(seat)

    def step(self, seat, do, *targets, card=None, **which):
        """Takes the first option that does this, with the fields in `which`. `card` counts among
        those on offer."""
        prompt = self.asked_of(seat)
        answer = first_pick(prompt, option_index(prompt, do, **which))
        if card is not None:
            answer = replace(answer, cards=(prompt.options[answer.option].cards.among[card],))
        self.give(seat, replace(answer, targets=targets or answer.targets))


def option_index(prompt, do, **which):
    """None if the prompt has no such option."""
    wanted = {"do": do, "skill": None, **which}.items()
    fits = (
        all(getattr(option, key) == value for key, value in wanted) for option in prompt.options
    )
    return next((index for index, fit in enumerate(fits) if fit), None)


def at_the_start(text, edit=tuple, clock=(30,)):
    """A scenario's table before any step, with people in all seats: p1 in the first, and so on.

    `edit` changes the events that lay it.
    """
    scenario = read_scenario(text.encode())
    people = {f"p{seat}": f"p{seat}" for seat in range(1, scenario.setup.seats + 1)}
    opening = (*edit(scenario.opening), Checkpoint(scenario.game.revision))
    return Staged(scenario.setup, people, 1, opening, clock=Clock(*clock))


def staged(name, people, until=None, **terms):
    """The match at the end of the scenario, or at the first person's first prompt that `until`
    accepts. Their seat is the scenario's `stop_at`, or else 1."""
    scenario = read_scenario((POSITIONS / f"{name}.toml").read_bytes())
    outcome = run_scenario(scenario)
    assert outcome.failures == (), name
    opening = (*scenario.opening, Checkpoint(scenario.game.revision))
    table = Staged(scenario.setup, people, scenario.stop_at or 1, opening, **terms)
    for event in outcome.trace:
        if until and table.is_at(until):
            break
        if type(event) is Answered:
            table.give(event.seat, event.answer)
    assert table.is_at(until or asked("play")), f"{name} does not come to that prompt"
    return table


def table_at(name, until=None, people=3, clock=(), **header):
    """`staged`, with a `Table`'s people, and the prompt of p1."""
    ids = [f"p{number}" for number in range(1, people + 1)]
    table = staged(name, dict(zip(ids, ids, strict=True)), until, clock=Clock(*clock), **header)
    return table, table.prompt


def being_set_up(setup, people, until, seat=1, general=None, **terms):
    """The match at a prompt of the set-up, which comes before any scenario can start.

    Every answer is the clock's, but that the first person takes `general`. They answer last.
    Without `until`, nobody has answered yet.
    """
    table = Staged(setup, people, seat, **terms)
    while until:
        prompt = min(table.match.state.flow.prompts, key=lambda each: each.seat == seat)
        if prompt.seat == seat and until(prompt):
            return table
        assert prompt.kind != "play", "the set-up does not come to that prompt"
        answer = timeout_answer(prompt)
        if general and (prompt.seat, prompt.kind) == (seat, "general"):
            answer = Answer(prompt.id, [option.mode for option in prompt.options].index(general))
        table.give(prompt.seat, answer)
    return table


def _seated(setup, people, seat):
    for number, (player, name) in enumerate(people.items(), 1):
        yield Joined(number, name, player)
    for number, name in zip(range(len(people) + 1, setup.seats + 1), BOT_NAMES, strict=False):
        yield Joined(number, name, bot="basic", house=number > setup.seats - setup.house_bots)
    yield Started((*range(2, seat + 1), 1, *range(seat + 1, setup.seats + 1)))
