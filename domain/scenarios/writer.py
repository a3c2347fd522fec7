"""From a scenario's keys to its text."""

from collections.abc import Mapping
from typing import Any, Final

import tomlkit
from msgspec.structs import fields
from tomlkit.items import AoT, Array

from domain.kernel.cards import Card
from domain.scenarios.document import folded
from domain.scenarios.model import Step
from domain.scenarios.names import CardName

_TABLES: Final = ("seats", "expect")
_CARDS_IN_A_ROW: Final = 4
_WIDTH: Final = 96


def plain(value: Any) -> Any:
    """As a file has it."""
    if isinstance(value, Card | CardName):
        return str(CardName.of(value) if isinstance(value, Card) else value)
    if isinstance(value, Step):
        given = ((x.name, getattr(value, x.name), x.default) for x in fields(Step)[1:])
        return {name: plain(said) for name, said, usual in given if said != usual}
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def rewritten(text: str, keys: Mapping[str, Any]) -> str:
    """`text` with exactly these keys. What stays the same keeps its spelling and its comments."""
    # tomlkit would append to a last line that has no end.
    document = tomlkit.parse(text.removesuffix("\n") + "\n" if text else "")
    spellings = {folded(key): key for key in document}
    for key in spellings.keys() - keys.keys():
        del document[spellings[key]]
    for key, value in keys.items():
        written = document.get(spelling := spellings.get(key, key))
        if key == "steps" and isinstance(written, Array | AoT) and written and value:
            _amend(written, value)
        elif written is None or written != value:
            document[spelling] = _item(key, value)
    return tomlkit.dumps(document)


def _amend(written: Array | AoT, steps: list[dict[str, Any]]) -> None:
    while written and written.unwrap() != steps[: len(written)]:
        del written[-1]
    for step in steps[len(written) :]:
        written.append(_table(step, inline=isinstance(written, Array)))
    if isinstance(written, Array) and "\n" not in written.as_string():
        written.multiline(True)


def _item(key: str, value: Any) -> Any:
    if key in _TABLES:
        return AoT([_table(each, inline=False) for each in value])
    if key == "memory":
        lines = [value[start : start + _WIDTH] for start in range(0, len(value), _WIDTH)]
        return tomlkit.string("\n".join(lines), multiline=True)
    if key == "steps":
        _amend(steps := tomlkit.array(), value)
        return steps
    if isinstance(value, list) and len(value) > _CARDS_IN_A_ROW:
        rows = tomlkit.array()
        for start in range(0, len(value), _CARDS_IN_A_ROW):
            rows.add_line(*value[start : start + _CARDS_IN_A_ROW], indent="  ")
        rows.add_line(indent="")
        return rows
    return _table(value, inline=key != "result") if isinstance(value, dict) else value


def _table(keys: Mapping[str, Any], *, inline: bool) -> Any:
    table = tomlkit.inline_table() if inline else tomlkit.table()
    for key, value in keys.items():
        table[key] = _table(value, inline=True) if isinstance(value, dict) else value
    return table
