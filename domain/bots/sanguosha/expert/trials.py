"""Tries answers to one prompt in sampled worlds."""

from random import Random

from domain.bots.sanguosha.expert.knowledge import Knowledge
from domain.bots.sanguosha.expert.moves import Move
from domain.bots.sanguosha.expert.playout import Playout
from domain.bots.sanguosha.expert.staging import Scene, Stage
from domain.bots.sanguosha.expert.worlds import Dealer
from domain.bots.sanguosha.odds import chances
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.memory import Memory
from domain.kernel.prompts import Answer, Prompt
from domain.sanguosha.state.table import Table
from domain.sanguosha.state.view import View


class Trials:
    def __init__(
        self,
        smart: SmartBot,
        memory: Memory,
        known: Knowledge,
        start: Table,
        view: View,
        prompt: Prompt,
    ) -> None:
        self._memory = memory
        self._prompt = prompt
        me = view.seats[prompt.seat - 1]
        self._in_sight = (*(me.hand or ()), *me.equipment)
        self._dealer = Dealer(known, start, memory)
        self._stage = Stage(known, prompt)
        self._playout = Playout(smart, memory)

    @property
    def steps(self) -> int:
        """The imagined answers so far, which are a measure of the work done."""
        return self._playout.steps + self._stage.steps

    def scene(self, rng: Random) -> Scene | None:
        return self._stage.set(self._dealer.deal(rng), rng.getrandbits(32))

    def chance_after(self, scene: Scene, answer: Answer) -> float | None:
        """Of winning, once the turn is over. None if that world does not allow the answer."""
        rollout, seat = self._stage.enter(scene), self._prompt.seat
        prompt = next(each for each in rollout.prompts if each.seat == seat)
        move = Move.of(self._prompt, answer, self._in_sight)
        there = move.answering(prompt, rollout.table.labels)
        if there is None:
            return None
        self._playout.play(rollout, prompt, there, Random(scene.seed))
        if rollout.end is not None:
            return float(seat in rollout.end.winners)
        return chances(self._memory.lore, self._memory.setup.game, rollout.table)[seat]
