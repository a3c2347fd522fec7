"""A seat's own decisions, made ahead: its character, its discards and a plan for a turn.

They read a prompt's common fields and the seat's own hand. Whatever they do not settle is asked.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.game import Game
from domain.kernel.prompts import Answer, Option, Prompt, first_pick, is_forced
from domain.match.orders import Move, Orders, Plan

Hand: TypeAlias = Mapping[int, str]
"""Each card's name, by its id."""


def chosen_ahead(orders: Orders, prompt: Prompt, game: Game[Any], table: object) -> Answer | None:
    if not (orders.favourites or orders.keep or orders.give_up or orders.plan):
        return None
    turn = game.turn(table)
    if not turn.count:
        return _favourite(orders.favourites, prompt)
    if turn.current != prompt.seat or prompt.vital:
        return None
    if prompt.kind == "discard":
        return _discards(orders, prompt, hand_of(game.view(table, prompt.seat), prompt.seat))
    if orders.plan is not None and prompt.kind in ("play", "invoke"):
        return _planned(orders.plan, prompt, hand_of(game.view(table, prompt.seat), prompt.seat))
    return None


def hand_of(view: Any, seat: Seat) -> Hand:
    return {card.id: card.name for card in view.seats[seat - 1].hand or ()}


def _favourite(favourites: Sequence[str], prompt: Prompt) -> Answer | None:
    ranked = []
    for index, option in enumerate(prompt.options):
        named = option.characters or (option.mode or option.do,)
        if all(name in favourites for name in named):
            ranked.append(([*map(favourites.index, named)], index))
    return first_pick(prompt, min(ranked)[1]) if ranked else None


def _discards(orders: Orders, prompt: Prompt, hand: Hand) -> Answer | None:
    """Only a set number of hand cards that must go, and only if the lists say which."""
    pick = prompt.options[0].cards
    if len(prompt.options) > 1 or prompt.options[0].targets or not pick or pick.min != pick.max:
        return None
    if not (orders.keep or orders.give_up) or not all(card in hand for card in pick.among):
        return None

    def worth(card: int) -> int:
        name = hand[card]
        if name in orders.keep:
            return len(orders.keep) - orders.keep.index(name)
        return orders.give_up.index(name) - len(orders.give_up) if name in orders.give_up else 0

    cards = sorted(pick.among, key=worth)
    going, staying = cards[: pick.min], cards[pick.min :]
    unlisted = {hand[card] for card in cards if not worth(card)}
    if going and staying and worth(going[-1]) == worth(staying[0]) == 0 and len(unlisted) > 1:
        return None
    return Answer(prompt.id, 0, tuple(going))


def _planned(plan: Plan, prompt: Prompt, hand: Hand) -> Answer | None:
    """No move is made while the plan is silent on anything that could be played instead."""
    is_play = prompt.kind == "play"
    endings = [index for index, option in enumerate(prompt.options) if option.do == "pass"]
    if is_play:
        # A game may offer both its next phase, and the end of the turn that a timeout takes.
        endings.append(prompt.fallback % len(prompt.options))
    ways = []
    for index, option in enumerate(prompt.options):
        if index in endings:
            continue
        is_card = is_play and _plays_a_card(option, hand)
        step = next((at for at, x in enumerate(plan.moves) if _names(x, option, is_card)), None)
        if step is None:
            if plan.others == "ask" or not is_play:
                return None
        elif _is_legal(move := plan.moves[step], option):
            ways.append((step, _preference(move, option), index))
    if ways:
        step, _, index = min(ways)
        return _made(plan.moves[step], prompt, index)
    # Where everyone is asked, a skill may come up with nothing to offer.
    is_decided = is_play or len(prompt.options) > 1
    return first_pick(prompt, endings[0]) if endings and is_decided else None


def _plays_a_card(option: Option, hand: Hand) -> bool:
    """As it is printed. Putting equipment on and using its skill go by the same name."""
    cards = option.cards.among if option.cards and option.skill is None else ()
    return bool(cards) and all(hand.get(card) == option.do for card in cards)


def _names(move: Move, option: Option, is_card: bool) -> bool:
    return option.do in move.cards if is_card else move.skill == (option.skill or option.do)


def _targets(move: Move, option: Option) -> tuple[Seat, ...]:
    pick = option.targets
    if pick is None:
        return ()
    if not move.targets:
        return pick.among if pick.min == len(pick.among) else ()
    return tuple(seat for seat in move.targets if seat in pick.among)[: pick.max]


def _is_legal(move: Move, option: Option) -> bool:
    pick = option.targets
    if move.hold or pick is None or not move.targets:
        return not move.hold
    return len(_targets(move, option)) >= max(pick.min, 1)


def _preference(move: Move, option: Option) -> tuple[int, int]:
    first = next((at for at, seat in enumerate(move.targets) if seat in _targets(move, option)), 0)
    return first, move.cards.index(option.do) if move.cards else 0


def _made(move: Move, prompt: Prompt, index: int) -> Answer | None:
    """None if it takes a choice that the move has not made: a target, a way or a card to pay."""
    option = prompt.options[index]
    targets = _targets(move, option)
    if option.targets is not None and not targets:
        return None
    ways = [each for each in prompt.options if _names(move, each, is_card=False)]
    if move.skill and (len(ways) > 1 or not is_forced((replace(option, targets=None),))):
        return None
    return Answer(prompt.id, index, first_pick(prompt, index).cards, targets)
