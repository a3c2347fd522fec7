"""The yardstick: it plays what it can, hits the weakest, and takes what is offered. Frozen."""

from random import Random

from domain.bots.policy import Policy
from domain.kernel.cards import Seat
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Option, Prompt, first_pick
from domain.soul_sync.deck.load import deck_of
from domain.soul_sync.designs import Deck
from domain.soul_sync.view import SeatView, TableView


class BasicBot(Policy):
    remembers = False

    def new_memory(self, setup: Setup, seat: Seat) -> Deck:
        return deck_of(setup)

    def decide(self, memory: Deck, view: TableView, prompt: Prompt, rng: Random) -> Answer:
        if prompt.kind == "character":
            return first_pick(prompt, rng.randrange(len(prompt.options)))
        me = view.seats[prompt.seat - 1]
        wanted = [
            index
            for index, option in enumerate(prompt.options)
            if _wants(memory, view, me, prompt, option)
        ]
        if not wanted:
            return first_pick(prompt, -1)
        # Skills come after cards, and an attack on two after an attack on one.
        index = wanted[0 if prompt.wants == "sky_rend" else -1]
        answer, targets = first_pick(prompt, index), prompt.options[index].targets
        if targets is None:
            return answer
        if prompt.options[index].do == "nameless_grace":
            return Answer(prompt.id, index, answer.cards, (me.seat,))
        weakest = sorted(targets.among, key=lambda seat: (view.seats[seat - 1].hp, rng.random()))
        return Answer(prompt.id, index, answer.cards, tuple(weakest[: targets.min]))


def _wants(deck: Deck, view: TableView, me: SeatView, prompt: Prompt, option: Option) -> bool:
    can_attack = any(deck[card.name].kind == "attack" for card in me.hand or ())
    match option.do:
        case "pass" | "end_turn":
            return False
        case "scrap_all":
            return me.general == "str"
        case "rest":
            return me.hp <= 2 or not can_attack
        case "blue_tempo":
            return me.hand_count >= 4 if prompt.kind == "play" else not can_attack
        case "nameless_grace":
            return me.hp < me.max_hp
        case "all_in":
            return can_attack and me.hand_count >= 3
        case "feint":
            return prompt.say.endswith("reflected")
        case "pressure":
            return me.hand_count >= 4
    if prompt.kind != "play" or option.do not in deck:
        return True
    design = deck[option.do]
    if design.kind == "equipment":
        return len(me.equipment) < 2 or me.general == "str"
    if design.kind != "magic":
        return True
    if design.amount_of("boost") or design.amount_of("extra_attack"):
        return can_attack and view.phase == "main1"
    return me.hp < me.max_hp or not design.amount_of("heal")
