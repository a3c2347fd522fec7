"""Written by `python -m tools.rate_roles`, from 600 bot games a row."""

from typing import Final

WINS_PER_THOUSAND: Final[dict[tuple[str, int], dict[str, int]]] = {
    ("identity", 2): {"lord": 527, "rebel": 473},
    ("identity", 3): {"lord": 288, "rebel": 137, "renegade": 575},
    ("identity", 4): {"lord": 680, "loyalist": 680, "rebel": 75, "renegade": 245},
    ("identity", 5): {"lord": 472, "loyalist": 472, "rebel": 284, "renegade": 244},
    ("identity", 6): {"lord": 270, "loyalist": 270, "rebel": 613, "renegade": 117},
    ("identity", 7): {"lord": 495, "loyalist": 495, "rebel": 413, "renegade": 92},
    ("identity", 8): {"lord": 262, "loyalist": 262, "rebel": 667, "renegade": 72},
    ("identity", 9): {"lord": 485, "loyalist": 485, "rebel": 477, "renegade": 38},
    ("identity", 10): {"lord": 563, "loyalist": 563, "rebel": 324, "renegade": 57},
    ("one_on_one", 2): {"first": 442, "second": 558},
    ("landlord", 3): {"landlord": 378, "peasant": 622},
    ("doubles", 4): {"dragon": 475, "tiger": 525},
}
"""By game, seats and role: how many of a thousand decided matches a seat with that role wins."""
