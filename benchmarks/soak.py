"""Thousands of identity games: none may abort, and every card and skill must be used."""

from benchmarks.harness import is_quick, method, report
from domain.games import GAMES
from services.selfplay.runs import Simulation, run_games

IDENTITY = GAMES["identity"]
PACKS = {"packs": "standard,maneuvering,timing"}
VARIANTS = ({"timing": "intuitive"}, {"timing": "tenth"}, {"timing": "ol"}, {"rules": "primer"})


def run(what, seats, options, games):
    tally = run_games(Simulation(IDENTITY.settle(seats, options, None), 1, "smart"), games)
    figure = f"{len(tally.faults)} aborted, {tally.draws} drawn of {games}"
    report(what, figure, "none aborted", not tally.faults)
    return tally


def main():
    games = 10 if is_quick() else 1000
    for seats in (2, 5, 8, 10):
        run(f"{seats} seats", seats, {}, games)
    book = IDENTITY.library.book
    logged = {
        each.id
        for each in book.abilities.values()
        if each.triggers
        or each.actions
        or each.sources
        or any(x.query == "extra_targets" for x in each.modifiers)
    }
    for variant in VARIANTS:
        total = run(f"All packs, {variant}", 8, {**PACKS, **variant}, games)
        unused = sorted({*book.cards, *logged} - set(total.fired))
        report("  Never used", ", ".join(unused) or "nothing", "nothing", not unused)
    method("""Smart bots, seed 1. Default options at each seat count; 8 seats for the variants.
        Skills that only modify, such as 马术, log no use and are left out.""")


if __name__ == "__main__":
    main()
