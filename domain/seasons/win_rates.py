"""Written by `python -m tools.rate_roles`, from 600 bot games a row."""

from typing import Final

WINS_PER_THOUSAND: Final[dict[tuple[str, int], dict[str, int]]] = {
    ("identity", 2): {"lord": 576, "rebel": 424},
    ("identity", 3): {"lord": 320, "rebel": 94, "renegade": 586},
    ("identity", 4): {"lord": 726, "loyalist": 726, "rebel": 62, "renegade": 212},
    ("identity", 5): {"lord": 653, "loyalist": 653, "rebel": 171, "renegade": 176},
    ("identity", 6): {"lord": 386, "loyalist": 386, "rebel": 492, "renegade": 122},
    ("identity", 7): {"lord": 699, "loyalist": 699, "rebel": 219, "renegade": 82},
    ("identity", 8): {"lord": 398, "loyalist": 398, "rebel": 560, "renegade": 42},
    ("identity", 9): {"lord": 651, "loyalist": 651, "rebel": 272, "renegade": 77},
    ("identity", 10): {"lord": 742, "loyalist": 742, "rebel": 165, "renegade": 47},
    ("one_on_one", 2): {"first": 473, "second": 527},
    ("landlord", 3): {"landlord": 440, "peasant": 560},
    ("doubles", 4): {"dragon": 488, "tiger": 512},
}
"""By game, seats and role: how many of a thousand decided matches a seat with that role wins."""
