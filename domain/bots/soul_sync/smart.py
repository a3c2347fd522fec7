"""The default bot. It scores every option from its view alone, and takes the best."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Final

from domain.bots.policy import Policy
from domain.bots.soul_sync import reactions
from domain.bots.soul_sync.battle import battle_moves
from domain.bots.soul_sync.main_phase import main_moves
from domain.bots.soul_sync.situation import Move, Situation
from domain.kernel.cards import Seat
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt, first_pick
from domain.kernel.texts import Phrase
from domain.soul_sync.deck.load import deck_of
from domain.soul_sync.designs import Deck
from domain.soul_sync.view import TableView

_MOVES: Final[dict[str, Callable[[Situation], Iterator[Move]]]] = {
    "play": lambda s: battle_moves(s) if s.view.phase == "battle" else main_moves(s),
    "respond": reactions.trap_moves,
    "invoke": reactions.skill_moves,
    "discard": reactions.discard_moves,
    "overflow": reactions.overflow_moves,
    "pick": reactions.pick_moves,
}


class SmartBot(Policy):
    # The graveyard and equipment in the view are all that it needs to count cards.
    remembers = False

    def new_memory(self, setup: Setup, seat: Seat) -> Deck:
        return deck_of(setup)

    def decide(self, memory: Deck, view: TableView, prompt: Prompt, rng: Random) -> Answer:
        return self.advise(memory, view, prompt, rng)[0]

    def advise(
        self, memory: Deck, view: TableView, prompt: Prompt, rng: Random
    ) -> tuple[Answer, Phrase]:
        if prompt.kind == "character":
            return first_pick(prompt, rng.randrange(len(prompt.options))), Phrase("hint.character")
        moves = []
        if prompt.options[-1].do == "pass":
            reason = f"pass.{view.phase}" if prompt.kind == "play" else "pass"
            moves.append(Move(0.0, len(prompt.options) - 1, reason))
        moves += _MOVES[prompt.kind](Situation(memory, view, prompt, rng))
        best = max(moves, key=lambda move: move.score)
        answer = Answer(prompt.id, best.option, best.cards, best.targets)
        return answer, Phrase(f"hint.{best.reason}", on=prompt.on, targets=best.targets)
