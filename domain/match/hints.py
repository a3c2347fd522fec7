"""What a bot would answer in a person's place, from what their seat knows and has guessed."""

from collections.abc import Generator
from typing import NamedTuple

from domain.kernel.prompts import Answer, Prompt
from domain.kernel.texts import Phrase
from domain.match.draft import Draft
from domain.match.match import Match
from domain.match.showing import own_prompt


class Advice(NamedTuple):
    answer: Answer
    reason: Phrase | None
    then: Answer | None
    """For the follow-up that the answer's option previews, if it will be asked."""


def advise(match: Match, prompt: Prompt, kind: str) -> Generator[None, None, Advice | None]:
    """In short steps, between which the match may move. None once the prompt has closed."""
    while True:
        if own_prompt(match.state, prompt.seat) != prompt:
            return None
        # The same thought each time, until the seat sees something or guesses otherwise.
        bot = match.runner.bot(match.room, prompt.seat, kind=kind)
        thought = bot.think(match.state.table, prompt, match.room.at(prompt.seat).guessed_roles)
        thought.step()
        if thought.is_over:
            break
        yield
    answer, reason = thought.result()
    then = yield from _follow_up(match, prompt, answer, kind)
    return Advice(answer, reason, then) if own_prompt(match.state, prompt.seat) == prompt else None


def _follow_up(
    match: Match, prompt: Prompt, answer: Answer, kind: str
) -> Generator[None, None, Answer | None]:
    """Found on a draft that is then dropped."""
    previewed = [each.say for each in prompt.options[answer.option].then]
    if not previewed:
        return None
    draft = Draft(match, match.times[-1])
    draft.answer(prompt.seat, answer, "player")
    following = draft.state.flow.prompt_of(prompt.seat)
    if following is None or following.say not in previewed:
        return None
    # The seat's own bot would be forgotten with the draft.
    bot = match.runner.bot(match.room, prompt.seat, kind=kind).twin()
    bot.catch_up(draft.played())
    thought = bot.think(draft.state.table, following, match.room.at(prompt.seat).guessed_roles)
    yield from thought.steps()
    return thought.result()[0]
