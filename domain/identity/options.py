"""A table's options, checked."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

import msgspec

from domain.identity.deck import PACKS
from domain.identity.engine.book import GENERALS, TEXTS
from domain.identity.engine.dealing import LORD_EXTRA_OFFERS, offer_size, pool_of
from domain.identity.places import MAX_SEATS
from domain.identity.table import Options
from domain.identity.variants import HOUSES, PROFILES
from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import OptionField, Setup

MIN_SEATS: Final = 2
MAX_OFFER: Final = 8
_DEFAULT: Final = Options()
_FLAGS: Final = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}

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
        raise BadInput(f"identity is played at {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    fields = {field.name: field for field in FIELDS}
    values = {}
    for name, value in given.items():
        field = fields.get(name.strip().lower())
        if field is None:
            raise unknown("option", name, fields)
        values[field.name] = _read(field, value)
    options = Options(**values)
    if "standard" not in options.packs:
        raise BadInput("the option packs must include standard")
    _check_pool(seats, options)
    return Setup("identity", seats, msgspec.json.decode(msgspec.json.encode(options)))


def options_of(setup: Setup) -> Options:
    return msgspec.convert(setup.options, Options)


def _read(field: OptionField, value: Any) -> Any:
    if field.kind == "one":
        return _one_of(f"value of {field.name}", value, field.choices)
    if field.kind == "flag":
        if (flag := _FLAGS.get(str(value).strip().lower())) is None:
            raise BadInput(f"the option {field.name} is true or false, not {str(value)[:60]!r}")
        return flag
    if field.kind == "number":
        allowed = {str(number): number for number in range(field.low, field.high + 1)}
        if (number := allowed.get(str(value).strip())) is None:
            bounds = f"from {field.low} to {field.high}"
            raise BadInput(f"the option {field.name} is {bounds}, not {str(value)[:60]!r}")
        return number
    if isinstance(value, str):
        value = [item for item in value.replace("，", ",").split(",") if item.strip()]
    if not isinstance(value, list | tuple):
        raise BadInput(f"the option {field.name} is a list")
    if field.kind == "characters":
        by_name = {TEXTS[f"character.{general}"].zh: general for general in GENERALS}
        named = [by_name.get(str(item).strip(), item) for item in value]
        return tuple(sorted({_one_of("general", item, GENERALS) for item in named}))
    chosen = {_one_of(f"value of {field.name}", item, field.choices) for item in value}
    return tuple(choice for choice in field.choices if choice in chosen)


def _one_of(what: str, value: Any, choices: Iterable[str]) -> str:
    text = str(value).strip().lower()
    if text not in choices:
        raise unknown(what, str(value), choices)
    return text


def _check_pool(seats: int, options: Options) -> None:
    size = offer_size(seats, options)
    if options.free_pick:
        needed, why = seats, f"{seats} seats"
    else:
        needed = max(1 + size * (seats - 1), (options.offer or 3) + LORD_EXTRA_OFFERS)
        why = f"{seats} seats with an offer of {size}"
    if (found := len(pool_of(options))) < needed:
        raise BadInput(
            f"too few generals: {why} need {needed}, but the packs and bans leave {found}; "
            "ban fewer, lower the option offer or add a pack"
        )
