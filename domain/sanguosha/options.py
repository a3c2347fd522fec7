"""A table's options, checked, and the records of its packs."""

from collections.abc import Mapping
from typing import Any, Final

import msgspec

from domain.kernel.causes import because, term
from domain.kernel.errors import BadInput
from domain.kernel.game import OptionField, PackRecord, Pool, Setup
from domain.kernel.options import read_options
from domain.kernel.texts import Text
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.engine.profiles import PROFILES
from domain.sanguosha.library import Library
from domain.sanguosha.packs import FIRST_RELEASE, REQUIRED, USUAL
from domain.sanguosha.state.table import Options

MAX_OFFER: Final = 8
_DEFAULT: Final = Options(USUAL)

_ELEMENTS: Final = (*USUAL, "wind", "fire", "forest", "mountain")
_CLASSICS: Final = (*_ELEMENTS, "gods", "fame")
POOLS: Final = (
    Pool("standard", Text("标准", "Standard"), (REQUIRED,), suits="learners"),
    Pool("maneuvering", Text("军争", "Maneuvering"), USUAL),
    Pool("elements", Text("风火林山", "Wind, Fire, Forest, Mountain"), _ELEMENTS, suits="most"),
    Pool("classics", Text("经典全将", "All the classics"), _CLASSICS),
    Pool("everything", Text("全扩展", "Everything"), (*_CLASSICS, "timing")),
)


def fields(mode: Mode[Engine], library: Library) -> tuple[OptionField, ...]:
    of_the_pick = (
        OptionField("offer", "number", _DEFAULT.offer, high=MAX_OFFER),
        OptionField("free_pick", "flag", _DEFAULT.free_pick),
        OptionField("bidding", "flag", _DEFAULT.bidding),
    )
    return (
        OptionField("packs", "many", _DEFAULT.packs, tuple(library.packs)),
        OptionField("rules", "one", _DEFAULT.rules, ("official", "primer")),
        OptionField("timing", "one", _DEFAULT.timing, tuple(PROFILES)),
        OptionField("asking", "one", _DEFAULT.asking, ("holders", "everyone")),
        OptionField("banned", "characters", _DEFAULT.banned),
        *[field for field in of_the_pick if field.name in mode.options],
        OptionField("redraw", "flag", _DEFAULT.redraw),
    )


def settle(
    mode: Mode[Engine],
    library: Library,
    seats: int,
    given: Mapping[str, Any],
    _deck: str | None = None,
) -> Setup:
    if seats not in mode.seats:
        low, high = mode.seats[0], mode.seats[-1]
        if low == high:
            raise BadInput(because("mode_fixed_seats", mode=term(mode.id), low=low, n=seats))
        raise BadInput(because("mode_seats", mode=term(mode.id), low=low, high=high, n=seats))
    names = {x: library.catalog.texts[f"character.{x}"].zh for x in library.book.generals}
    values = read_options(fields(mode, library), given, names)
    options = msgspec.convert(values, Options)
    if REQUIRED not in options.packs:
        raise BadInput(because("standard_pack_missing"))
    records = tuple(map(library.record, options.packs))
    if options.free_pick:
        needed, why = seats, because("seats", n=seats)
    else:
        needed, size = mode.generals_needed(seats, options)
        why = because("seats_with_offer", n=seats, size=size)
    if (found := len(mode.pool(library.book, records, options.banned))) < needed:
        if "offer" not in mode.options:
            raise BadInput(because("too_few_to_draft", needed=needed, found=found))
        raise BadInput(because("too_few_generals", table=why, needed=needed, found=found))
    return Setup(mode.id, seats, values, packs=records)


def options_of(setup: Setup) -> Options:
    return msgspec.convert({"packs": USUAL, **setup.options}, Options)


def packs_of(setup: Setup) -> tuple[PackRecord, ...]:
    return setup.packs or tuple(x for x in FIRST_RELEASE if x.id in options_of(setup).packs)
