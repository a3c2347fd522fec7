"""How often a slow match needs each player, without standing orders and with the preset."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.harness import is_quick, method, report
from tests.support.sanguosha import IDENTITY, SMALL_MODES
from tests.support.tables import Table, hint

TARGET = 1.3
POOLS = {
    "standard and 军争": ["standard", "maneuvering"],
    "with 风火林山": ["standard", "maneuvering", "wind", "fire", "forest", "mountain"],
    "all packs": list(IDENTITY.library.packs),
}


def visit(table, seat):
    """Answers for as long as the match waits for this seat. False if it did not."""
    answered = False
    while True:
        table.run_bots()
        prompt = next((each for each in table.prompts if each.seat == seat), None)
        if prompt is None:
            return answered
        table.answer(prompt, hint(table.match, prompt).answer)
        answered = True


def reason(table, prompt):
    if not table.match.game.turn(table.match.state.table).count:
        return "the set-up"
    if table.match.state.is_outside_turn(prompt.seat):
        return prompt.wants or prompt.about or prompt.say
    return "own turn"


def count_visits(seed, preset, packs, game, seats):
    """By the prompt that called for each, and how many turns the match had."""
    table = Table(seats, game=game, seed=seed, preset=preset, options={"packs": packs})
    visits = Counter()
    while not table.match.is_over:
        prompt = table.prompts[0]
        visits[reason(table, prompt)] += visit(table, prompt.seat)
    return visits, table.match.game.turn(table.match.state.table).count


def report_visits(pool, matches, preset, packs, name, game=IDENTITY.id, seats=5):
    count = partial(count_visits, preset=preset, packs=packs, game=game, seats=seats)
    counted = list(pool.map(count, range(matches)))
    visits, turns = sum((x for x, _ in counted), Counter()), sum(x for _, x in counted)
    ratio = visits.total() / turns
    goal = (f"at most {TARGET}", ratio <= TARGET) if preset and game == IDENTITY.id else ()
    report(f"Visits per own turn, {name}", f"{ratio:.2f}", *goal)
    report("  Visits of each person in a match", f"{visits.total() / seats / matches:.0f}")
    report("  Most for", ", ".join(f"{why} {n / turns:.3f}" for why, n in visits.most_common(8)))


def small_modes(pool, matches, preset, name):
    for game in SMALL_MODES:
        table, what = (game.id, game.default_seats), f"{game.id}, {name}"
        report_visits(pool, matches, preset, POOLS["standard and 军争"], what, *table)


def main():
    matches, long_matches = (10, 3) if is_quick() else (200, 40)
    with ProcessPoolExecutor() as pool:
        for preset, name in ((False, "without orders"), (True, "with the preset")):
            for pool_name, packs in POOLS.items():
                report_visits(pool, matches, preset, packs, f"{pool_name}, {name}")
            small_modes(pool, long_matches, preset, name)
    method(
        f"""{matches} seeded 5-seat identity matches for each pool, through the service's
        own orders and without servers. `smart` decides for each person. A visit lasts until
        the match waits only for others; the visits for picking generals count too. Each figure
        for another mode is from {long_matches} matches with default options."""
    )


if __name__ == "__main__":
    main()
