"""Lays a table, plays some given steps, and lets the smart bot take one seat from there."""

from dataclasses import dataclass

from domain.bots.kinds import policy_for
from domain.bots.seated import SeatedBot
from domain.kernel.events import Asked
from domain.sanguosha.state.events import CardUsed, SkillFired
from domain.scenarios.moves import Point, begin, carry_on
from domain.scenarios.position import Position
from domain.scenarios.reader import read_scenario

ROLES = ("lord", "rebel", "loyalist", "renegade", "rebel")
SMART = policy_for("identity", "smart")


@dataclass
class Played:
    bot: SeatedBot
    position: Position
    acts: list
    """The bot's cards and skills, each with its targets."""

    @property
    def names(self):
        return [name for name, *_ in self.acts]

    @property
    def offered(self):
        """The cards and skills that it could have used."""
        prompts = [event.prompt for event in self.position.events if type(event) is Asked]
        return {
            x.skill or x.do for each in prompts if each.seat == self.bot.seat for x in each.options
        }

    def memory(self):
        self.bot.catch_up(self.position.events)
        return self.bot.memory

    def beliefs(self):
        return SMART.beliefs(self.memory())


def play(me, seats, steps="", *, knows=True, top="", seed=b"seed", roles=ROLES, policy=SMART):
    """`seats` has scenario keys by seat. The others only follow `steps`.

    It ends with the turn in which the last step falls or, without steps, with the bot's own.
    `knows` gives the bot everyone's role, as a player's guesses would.
    """
    rows = [
        ", ".join(filter(None, (f'role = "{role}"', seats.get(seat))))
        for seat, role in enumerate(roles, 1)
    ]
    tables = ", ".join(f"{{ {row} }}" for row in rows)
    scenario = read_scenario(f"{top}\nseats = [{tables}]\nsteps = [{steps}]".encode())
    bot = SeatedBot(policy, scenario.game, scenario.setup, seed, me)
    guesses = dict(enumerate(roles, 1)) if knows else None
    position, waiting = Position.opening(scenario), list(scenario.steps)
    last_turn = None
    while position.flow.prompts and last_turn in (None, position.turn.count):
        assert position.turn.round < 4, f"{waiting[0]} never came"
        turn, question = position.turn, position.open()[0]
        if not steps and turn.current == me:
            last_turn = turn.count
        if waiting and (move := begin(Point(position, ()), waiting[0])):
            position, waiting = move.reached.position, waiting[1:]
            while move.rest and (move := carry_on(move.reached, move.rest)):
                position = move.reached.position
            last_turn = None if waiting else turn.count
        elif (prompt := position.flow.prompt_of(me)) and (last_turn or prompt.kind != "play"):
            position = position.after(
                me, bot.decide(position.events, position.table, prompt, guesses)
            )
        else:
            position = position.after(question.prompt.seat, question.default_answer())
    assert not waiting, f"the game ended before {waiting[0]}"
    acts = [
        (event.card.name if type(event) is CardUsed else event.skill, *event.targets)
        for event in position.events
        if type(event) in (CardUsed, SkillFired) and event.seat == me
    ]
    return Played(bot, position, acts)
