"""Judges every option of a prompt, and takes the best."""

from collections.abc import Mapping
from copy import copy, deepcopy
from random import Random
from typing import Final

from domain.bots.policy import Policy
from domain.bots.sanguosha.lore import HIDDEN_ROLES
from domain.bots.sanguosha.smart.judges import plan_for
from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.reasons import reason_for, reason_to_pass
from domain.bots.sanguosha.smart.weights import Weights, weights_for
from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Pick, Prompt
from domain.kernel.texts import Phrase
from domain.sanguosha.state.view import View

_MOST_SKILL_USES_IN_A_TURN: Final = 60


class SmartBot(Policy):
    def __init__(self, weights: Weights | None = None, *, advised: bool = True) -> None:
        self.weights = weights
        """None for those that suit the mode."""
        self.advised = advised
        """If not, its memories take every general's skill for an installed one without advice."""

    def new_memory(self, setup: Setup, seat: Seat) -> Memory:
        return Memory(setup, seat, advised=self.advised)

    def observe(self, memory: Memory, event: Event) -> Memory:
        memory.observe(event)
        return memory

    def decide(self, memory: Memory, view: View, prompt: Prompt, rng: Random) -> Answer:
        o = self.outlook(memory, view, prompt, rng)
        return answer_with(prompt, *choose(prompt, plans_for(o)))

    def advise(
        self, memory: Memory, view: View, prompt: Prompt, rng: Random
    ) -> tuple[Answer, Phrase]:
        o = self.outlook(memory, view, prompt, rng)
        return advice_from(o, plans_for(o))

    def assuming(self, memory: Memory, roles: Mapping[Seat, str]) -> Memory:
        if memory.lore.open_sides:
            return memory
        assumed = copy(memory)
        assumed.roles = deepcopy(memory.roles)
        assumed.roles.assume(roles)
        return assumed

    def beliefs(self, memory: Memory) -> dict[Seat, dict[str, float]]:
        if memory.lore.open_sides:
            return {}
        return {
            seat: {"lord": float(not any(odds)), **dict(zip(HIDDEN_ROLES, odds, strict=True))}
            for seat, odds in sorted(memory.roles.own().items())
        }

    def outlook(self, memory: Memory, view: View, prompt: Prompt, rng: Random) -> Outlook:
        return Outlook(memory, view, prompt, rng, weights_for(memory, view, self.weights))


def plans_for(o: Outlook) -> dict[int, Plan]:
    """By index, for the options that are worth a thought. A pass needs none."""
    if o.prompt.kind == "play" and len(o.memory.fired) > _MOST_SKILL_USES_IN_A_TURN:
        return {}
    plans = {}
    for index, option in enumerate(o.prompt.options):
        if option.do != "pass" and (plan := plan_for(o, option)) is not None:
            plans[index] = plan
    return plans


def choose(prompt: Prompt, plans: Mapping[int, Plan]) -> tuple[int, Plan]:
    optional, in_play = prompt.options[-1].do == "pass", prompt.kind == "play"
    return max(
        [(index, plan) for index, plan in plans.items() if plan.gain > 0 or not optional],
        key=lambda each: (-each[1].priority * in_play, each[1].gain),
        default=(len(prompt.options) - 1 if optional else 0, Plan(0.0, "skill")),
    )


def advice_from(o: Outlook, plans: Mapping[int, Plan]) -> tuple[Answer, Phrase]:
    index, plan = choose(o.prompt, plans)
    answer = answer_with(o.prompt, index, plan)
    if o.prompt.options[index].do == "pass":
        return answer, reason_to_pass(o)
    return answer, reason_for(o, answer, plan.why)


def answer_with(prompt: Prompt, index: int, plan: Plan) -> Answer:
    option = prompt.options[index]
    cards, targets = _within(option.cards, plan.cards), _within(option.targets, plan.targets)
    return Answer(prompt.id, index, cards, targets)


def _within(pick: Pick | None, wanted: tuple[int, ...]) -> tuple[int, ...]:
    """The nearest legal pick, so that a skill which has changed can never stall a match."""
    if pick is None:
        return ()
    picked = [item for item in dict.fromkeys(wanted) if item in pick.among][: pick.max]
    if len(picked) < pick.min:
        picked += [item for item in pick.among if item not in picked][: pick.min - len(picked)]
    return tuple(picked)
