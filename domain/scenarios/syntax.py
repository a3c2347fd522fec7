"""tomllib's complaints as causes. Before Python 3.14 it gives nothing but the sentence."""

import re
from typing import Final

from domain.kernel.causes import Cause, because

_PLACED: Final = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_LONGEST_FAULT: Final = 160


def syntax_fault(error: ValueError) -> Cause:
    if (placed := _PLACED.fullmatch(str(error))) is None:
        # Only `int` raises without a place, for thousands of digits.
        return because("not_toml", fault=because("toml_number", fault=str(error)))
    fault, line, column = _fault(placed[1][:_LONGEST_FAULT]), placed[2], placed[3]
    if line is None:
        return because("not_toml", fault=because("toml_at_end", fault=fault))
    at_line = because("toml_at", fault=fault, line=int(line), column=int(column))
    return because("not_toml", fault=at_line)


def _fault(fault: str) -> Cause:
    causes = {
        "Invalid value": because("toml_value", fault=fault),
        "Unclosed array": because("toml_list", fault=fault),
        "Unclosed inline": because("toml_table", fault=fault),
        r"""Unterminated|Expected "'|.* character '\\n'""": because("toml_quote", fault=fault),
        "Illegal|Found invalid|Unescaped|Escaped": because("toml_letter", fault=fault),
        "Cannot|Duplicate": because("toml_twice", fault=fault),
        "Expected '='|Invalid (statement|initial)": because("toml_key", fault=fault),
        r"Expected '\]": because("toml_heading", fault=fault),
        "Expected newline": because("toml_line", fault=fault),
    }
    known = (cause for start, cause in causes.items() if re.match(start, fault))
    return next(known, because("toml_other", fault=fault))
