"""Each general's strength in self-play. `python -m tools.rate_generals` writes this file."""

from typing import Final

PARTS: Final = ("one_on_one", "landlord", "peasant", "doubles")
LANDLORD_EDGE: Final = 0.0
"""The log-odds of the landlord's winning when all three generals are average."""
STRENGTHS: Final[dict[str, tuple[float, ...]]] = {}
"""For each of `PARTS`, what a general adds to its side's log-odds of winning."""
