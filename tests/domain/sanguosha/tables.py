"""Set-ups that between them cover every seat count, pack and option."""

from itertools import cycle

from tests.support.sanguosha import IDENTITY

ALL_PACKS = "standard,maneuvering,timing"


def varied_setups(count):
    timings = cycle(("intuitive", "tenth", "ol"))
    for number in range(count):
        options = {
            "packs": ("standard", "standard,maneuvering", *[ALL_PACKS] * 5)[number % 7],
            "timing": next(timings),
            "rules": "primer" if number % 4 == 1 else "official",
            "asking": "everyone" if number % 5 == 2 else "holders",
            "redraw": number % 6 == 3,
            "free_pick": number % 8 == 4,
        }
        # 9 seat counts and 3 profiles would otherwise march in step.
        yield number, IDENTITY.settle(2 + (number + number // 9) % 9, options, None)
