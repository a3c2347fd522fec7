"""A table's options, checked."""

from collections.abc import Mapping
from typing import Any, Final

import msgspec

from domain.identity.deck import PACKS
from domain.identity.engine.book import GENERALS, TEXTS
from domain.identity.engine.dealing import LORD_EXTRA_OFFERS, offer_size, pool_of
from domain.identity.places import MAX_SEATS
from domain.identity.table import Options
from domain.identity.variants import HOUSES, PROFILES
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import OptionField, Setup
from domain.kernel.options import read_options

MIN_SEATS: Final = 2
MAX_OFFER: Final = 8
_DEFAULT: Final = Options()

FIELDS: Final = (
    OptionField("packs", "many", _DEFAULT.packs, tuple(PACKS)),
    OptionField("rules", "one", _DEFAULT.rules, tuple(HOUSES)),
    OptionField("timing", "one", _DEFAULT.timing, tuple(PROFILES)),
    OptionField("asking", "one", _DEFAULT.asking, ("holders", "everyone")),
    OptionField("banned", "characters", _DEFAULT.banned),
    OptionField("offer", "number", _DEFAULT.offer, high=MAX_OFFER),
    OptionField("free_pick", "flag", _DEFAULT.free_pick),
    OptionField("redraw", "flag", _DEFAULT.redraw),
)


def settle(seats: int, given: Mapping[str, Any], _deck: str | None = None) -> Setup:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise BadInput(because("identity_seats", low=MIN_SEATS, high=MAX_SEATS, n=seats))
    names = {general: TEXTS[f"character.{general}"].zh for general in GENERALS}
    options = msgspec.convert(read_options(FIELDS, given, names), Options)
    if "standard" not in options.packs:
        raise BadInput(because("standard_pack_missing"))
    _check_pool(seats, options)
    return Setup("identity", seats, msgspec.json.decode(msgspec.json.encode(options)))


def options_of(setup: Setup) -> Options:
    return msgspec.convert(setup.options, Options)


def _check_pool(seats: int, options: Options) -> None:
    size = offer_size(seats, options)
    if options.free_pick:
        needed, why = seats, because("seats", n=seats)
    else:
        needed = max(1 + size * (seats - 1), (options.offer or 3) + LORD_EXTRA_OFFERS)
        why = because("seats_with_offer", n=seats, size=size)
    if (found := len(pool_of(options))) < needed:
        raise BadInput(because("too_few_generals", table=why, needed=needed, found=found))
