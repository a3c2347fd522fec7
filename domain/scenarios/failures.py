"""The parts of the causes for which a step fails."""

from msgspec.structs import replace

from domain.kernel.causes import Cause, because
from domain.kernel.game import Turn
from domain.kernel.prompts import Option, Prompt
from domain.kernel.texts import Texts
from domain.scenarios.model import Step
from domain.scenarios.step_words import action_words, step_words
from domain.scenarios.wording import joined, seat_list


def said(step: Step, texts: Texts) -> Cause:
    chinese = step_words(replace(step, refused=False), texts, "zh")
    return because("step_said", n=step.number, what=because("either", zh=chinese, en=str(step)))


def during(turn: Turn) -> Cause:
    if turn.current is None:
        return because("during_set_up")
    return because("during_turn", seat=turn.current, round=turn.round)


def offered(prompt: Prompt, texts: Texts) -> Cause:
    offers = {str(x): x for x in (_offer(option, texts) for option in prompt.options)}
    return because("first_offered", seat=prompt.seat, options=joined(offers.values(), zh="，"))


def _offer(option: Option, texts: Texts) -> Cause:
    def name(id_: str) -> Cause:
        return because("either", zh=action_words(id_, texts, "zh"), en=id_)

    offer = name(option.do)
    if option.skill is not None:
        offer = because("offered_by", action=offer, skill=name(option.skill))
    if option.targets is not None:
        offer = because("offered_at", action=offer, targets=seat_list(option.targets.among))
    return offer
