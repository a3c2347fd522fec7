"""Set-ups that between them cover every seat count, pack and option."""

from itertools import cycle
from random import Random

from domain.kernel.prompts import Answer
from tests.domain.properties import bold_answer
from tests.support.sanguosha import IDENTITY

FIRST_PACKS = "standard,maneuvering,timing"


def varied_setups(count):
    """With the packs of the first release. Hashes are on record for these."""
    timings = cycle(("intuitive", "tenth", "ol"))
    for number in range(count):
        options = {
            "packs": ("standard", "standard,maneuvering", *[FIRST_PACKS] * 5)[number % 7],
            "timing": next(timings),
            "rules": "primer" if number % 4 == 1 else "official",
            "asking": "everyone" if number % 5 == 2 else "holders",
            "redraw": number % 6 == 3,
            "free_pick": number % 8 == 4,
        }
        # 9 seat counts and 3 profiles would otherwise march in step.
        yield number, IDENTITY.settle(2 + (number + number // 9) % 9, options, None)


def mode_tables(game, count):
    """With all packs, and as many of those options as the mode takes."""
    names = {field.name for field in game.option_fields}
    for number, usual in varied_setups(count):
        options = {**usual.options, "packs": list(game.library.packs), "bidding": number % 5 != 4}
        taken = {name: options[name] for name in names}
        yield number, game.settle(game.default_seats, taken, None)


def cast_tables(times, game=IDENTITY):
    """With all packs: a number, a set-up and its players. Each general is seated so many times."""
    generals, waiting = sorted(game.library.book.generals), []
    for number, usual in varied_setups(times * len(generals)):
        if not waiting:
            if not times:
                return
            times, waiting = times - 1, Random(number).sample(generals, len(generals))
        cast, waiting = waiting[: usual.seats], waiting[usual.seats :]
        cast += [x for x in generals if x not in cast][: usual.seats - len(cast)]
        options = {**usual.options, "packs": list(game.library.packs), "free_pick": True}
        yield number, game.settle(usual.seats, options, None), casting(cast)


def casting(cast, decide=bold_answer):
    """Players who take these generals in a free pick, in the order of their seats."""

    def answer(prompt, rng):
        if prompt.kind != "general":
            return decide(prompt, rng)
        return Answer(prompt.id, [x.mode for x in prompt.options].index(cast[prompt.seat - 1]))

    return answer
