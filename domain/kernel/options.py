"""Reads a table's options, typed or given as text, by the fields that its game declares."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Final

from domain.kernel.causes import because
from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import OptionField

_NOBODY: Final[Mapping[str, str]] = MappingProxyType({})
FLAGS: Final = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}


def read_options(
    fields: Iterable[OptionField], given: Mapping[str, Any], characters: Mapping[str, str] = _NOBODY
) -> dict[str, Any]:
    """Every option as plain JSON, with the defaults filled in. Raises `BadInput`.

    `characters` has the ids that a field of that kind takes, each with the name that may stand
    for it.
    """
    by_name = {field.name: field for field in fields}
    values = {name: field.default for name, field in by_name.items()}
    for name, value in given.items():
        if (key := name.strip().lower()) not in by_name:
            raise unknown("option", name, by_name)
        values[key] = value
    return {name: read_option(by_name[name], value, characters) for name, value in values.items()}


def read_option(field: OptionField, value: object, characters: Mapping[str, str] = _NOBODY) -> Any:
    """A `many` is a set. With a `high` it is a line-up instead: that long at most, in the order
    given, and with repeats."""
    match field.kind:
        case "one":
            return _choice(field, value)
        case "flag":
            return _flag(field, value)
        case "number":
            return _number(field, value)
        case "characters":
            return sorted({_character(item, characters) for item in _items(field, value)})
        case "many":
            chosen = [_choice(field, item) for item in _items(field, value)]
            return chosen if field.high else [each for each in field.choices if each in chosen]


def _flag(field: OptionField, value: object) -> bool:
    if (flag := FLAGS.get(_plain(value))) is None:
        raise BadInput(because("option_not_flag", name=field.name, value=str(value)[:60]))
    return flag


def _number(field: OptionField, value: object) -> int:
    name, low, high, text = field.name, field.low, field.high, str(value)[:60]
    allowed = {str(number): number for number in range(low, high + 1)}
    if (number := allowed.get(_plain(value))) is None:
        raise BadInput(because("option_out_of_range", name=name, low=low, high=high, value=text))
    return number


def _items(field: OptionField, value: object) -> Collection[object]:
    if isinstance(value, str):
        value = [item for item in value.replace("，", ",").split(",") if item.strip()]
    if isinstance(value, list | tuple) and (not field.high or len(value) <= field.high):
        return value
    if field.high:
        raise BadInput(because("option_not_lineup", name=field.name, n=field.high))
    raise BadInput(because("option_not_list", name=field.name))


def _choice(field: OptionField, value: object) -> str:
    if (choice := _plain(value)) in field.choices:
        return choice
    if isinstance(value, str):
        raise unknown(because("value_of", name=field.name), value, field.choices)
    choices = " or ".join(field.choices)
    raise BadInput(because("option_not_choice", name=field.name, choices=choices))


def _character(value: object, characters: Mapping[str, str]) -> str:
    by_name = {name: id_ for id_, name in characters.items()}
    if (id_ := by_name.get(str(value).strip(), _plain(value))) not in characters:
        raise unknown("general", str(value), characters)
    return id_


def _plain(value: object) -> str:
    return str(value).strip().lower()
