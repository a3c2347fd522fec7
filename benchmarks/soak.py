"""Thousands of games of each mode: none may abort, and every card and skill must be used."""

from benchmarks.bots import SEED, rates
from benchmarks.harness import is_quick, method, report
from domain.bots.tally import Tally
from domain.sanguosha.engine.profiles import PROFILES
from services.selfplay.runs import Simulation, run_games
from tests.support.sanguosha import BOOK, IDENTITY, SMALL_MODES

ALL_PACKS = {"packs": list(IDENTITY.library.packs)}
USUAL_TIMING = IDENTITY.settle(8, {}, None).options["timing"]
VARIANTS = (*({"timing": x} for x in PROFILES if x != USUAL_TIMING), {"rules": "primer"})
LOGGED = {*BOOK.cards} | {
    each.id
    for each in BOOK.abilities.values()
    if each.triggers
    or each.actions
    or each.sources
    or any(x.query == "extra_targets" for x in each.modifiers)
}
IN_IDENTITY = LOGGED - {skill.id for game in SMALL_MODES for skill in game.mode.skills}


def run(what, seats, options, games, seed=SEED, game=IDENTITY):
    tally = run_games(Simulation(game.settle(seats, options, None), seed, "smart"), games)
    figure = f"{len(tally.faults)} aborted, {tally.draws} drawn of {games}"
    report(what, figure, "none aborted", not tally.faults)
    for number, fault in tally.faults[:5]:
        report(f"  Game {number + 1} of seed {seed}", fault)
    return tally


def unused(tally, wanted=IN_IDENTITY):
    return ", ".join(sorted(wanted - set(tally.fired))) or "nothing"


def small_mode(game, games):
    for what, options, count in (("default", {}, games // 2), ("all", ALL_PACKS, games)):
        tally = run(f"{game.id}, {what} packs", game.default_seats, options, count, game=game)
        report("  Rounds on average", f"{tally.rounds / count:.1f}")
        report("  Wins by role", rates(tally, "role"))
        report("  Wins by seat", rates(tally, "seat"))
    own = {skill.id for skill in game.mode.skills}
    report("  The mode's skills never used", unused(tally, own))
    report("  Generals seated", len(tally.records("character")))


def main():
    games = 20 if is_quick() else 2000
    for seats in (2, 5, 8, 10):
        run(f"{seats} seats", seats, {}, games // 2)
    total = Tally()
    for seats in (5, 8):
        tally = run(f"All packs, {seats} seats", seats, ALL_PACKS, games)
        report("  Never used", unused(tally))
        report("  Wins by role", rates(tally, "role"))
        total.add(tally)
    seated = [each["played"] for each in total.records("character").values()]
    figure = f"{len(seated)}, each {min(seated)} to {max(seated)} times"
    report("Generals seated", figure, len(BOOK.generals), len(seated) == len(BOOK.generals))
    report("Wins by general", rates(total, "character"))
    # On one seed, the variants would be dealt the same tables.
    for seed, variant in enumerate(VARIANTS, SEED + 1):
        tally = run(f"All packs, 8 seats, {variant}", 8, ALL_PACKS | variant, games // 4, seed)
        report("  Never used", unused(tally))
        total.add(tally)
    report("Never used with all packs", unused(total), "nothing", total.fired.keys() >= IN_IDENTITY)
    for game in SMALL_MODES:
        small_mode(game, games)
    method(f"""Smart bots, seeds from {SEED}, and default options unless named. Wins by general are
        from the {2 * games} identity games with all packs at 5 and 8 seats. Skills that only
        modify, such as 马术, log no use and are left out.""")


if __name__ == "__main__":
    main()
