"""All that an editor needs to offer a game's tables, and only those that can be."""

from collections import Counter
from typing import Any, Final

from msgspec import Struct

from domain.kernel.errors import BadInput
from domain.kernel.game import Game
from domain.scenarios.reader import stage_for
from domain.scenarios.stage import Key, Stage
from domain.scenarios.terms import Terms

_FEWEST_SEATS: Final = 2
_PACKS: Final = "packs"


class Copy(Struct, frozen=True, omit_defaults=True):
    name: str
    suit: str | None = None
    rank: int | None = None
    pack: str | None = None
    """The pack that brings it, unless every table has it."""
    extra: bool = False
    """It is outside the deck, and lies only where a room names it."""


class Form(Struct, frozen=True):
    game: str
    min_seats: int
    max_seats: int
    last_round: int
    options: dict[str, Any]
    """A scenario's defaults."""
    required_packs: tuple[str, ...]
    seat_keys: dict[str, Key]
    cards: tuple[Copy, ...]
    terms: Terms


def form_of(game: Game[Any]) -> Form:
    stage = stage_for(game)
    seats = max(game.min_seats, _FEWEST_SEATS)
    setup = game.settle(seats, stage.default_options, None)
    packs = setup.options.get(_PACKS, ())
    left = _copies(game, stage, seats, stage.default_options)
    everything, required = left.copy(), []
    optional: list[Copy] = []
    for pack in packs:
        others = {**stage.default_options, _PACKS: [x for x in packs if x != pack]}
        try:
            brought = everything - _copies(game, stage, seats, others)
        except BadInput:
            required.append(pack)
            continue
        left -= brought
        optional += [Copy(x.name, x.suit, x.rank, pack, x.extra) for x in brought.elements()]
    return Form(
        game.id,
        seats,
        game.max_seats,
        stage.last_round,
        setup.options,
        tuple(required),
        dict(stage.seat_keys),
        (*left.elements(), *optional),
        stage.terms(setup),
    )


def _copies(game: Game[Any], stage: Stage[Any], seats: int, options: Any) -> Counter[Copy]:
    setup = game.settle(seats, options, None)
    deck = [Copy(x.name, x.suit, x.rank) for x in stage.deck(setup)]
    return Counter(deck + [Copy(x.name, x.suit, x.rank, extra=True) for x in stage.extras(setup)])
