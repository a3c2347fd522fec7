"""`functools.cached_property` as Python 3.12 has it. That of 3.11 takes a lock at each first use,
and a decision makes a dozen."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

ValueT = TypeVar("ValueT")


class lazy(Generic[ValueT]):
    def __init__(self, make: Callable[[Any], ValueT]) -> None:
        self._make, self._name = make, make.__name__

    def __get__(self, owner: object, _: type | None = None) -> ValueT:
        if owner is None:
            return cast("ValueT", self)
        value = owner.__dict__[self._name] = self._make(owner)
        return value
