"""Checked values out of a TOML table. Every mistake names its key."""

from collections.abc import Callable, Mapping
from typing import Any, Final, TypeVar

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.scenarios.document import described, folded
from domain.scenarios.wording import within

ValueT = TypeVar("ValueT")
MAX_ITEMS: Final = 500
_FLAGS: Final = {"true": True, "yes": True, "是": True, "false": False, "no": False, "否": False}


def optional(table: Mapping[str, Any], key: str, read: Callable[[Any], ValueT]) -> ValueT | None:
    return required(table, key, read) if key in table else None


def required(table: Mapping[str, Any], key: str, read: Callable[[Any], ValueT]) -> ValueT:
    if key not in table:
        raise BadInput(because("key_missing", key=key))
    with within(key):
        return read(table[key])


def number(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if isinstance(value, str) and len(value) < 20 and value.strip().isdecimal():
            value = int(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise BadInput(because("not_in_range", low=low, high=high, found=described(value)))
        return value

    return read


def flag(value: object) -> bool:
    if isinstance(value, str):
        value = _FLAGS.get(folded(value), value)
    if not isinstance(value, bool):
        raise BadInput(because("not_flag", found=described(value)))
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(because("not_quoted", found=described(value)))
    return " ".join(value.split())


def items(value: object) -> list[Any]:
    """One value alone counts as a list of it."""
    if not isinstance(value, list):
        return [value]
    if len(value) > MAX_ITEMS:
        raise BadInput(because("list_too_long", n=MAX_ITEMS))
    return value


def each(read: Callable[[Any], ValueT]) -> Callable[[object], tuple[ValueT, ...]]:
    return lambda value: tuple(map(read, items(value)))
