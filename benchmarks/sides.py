"""How the sides fare among `smart` bots: who wins, what is drawn, and where the rebels aim."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import takewhile

from benchmarks.harness import is_quick, method, report
from benchmarks.soak import ALL_PACKS
from domain.bots.arena import win_rate
from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_out
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.state.events import Damaged, RoundBegan
from tests.support.sanguosha import IDENTITY

SEED = 2028
"""No weight was chosen on it."""
EARLY_ROUNDS = 3
REBELS_WIN, DRAWN, ON_THE_LORD = 0.30, 0.005, 0.50


def outcome(setup, number):
    """The roles that won, and the rebels' early damage to others."""
    smart = [policy_for(setup.game, "smart")] * setup.seats
    seed = simulation_seed(SEED, number)
    play, events = play_out(IDENTITY, setup, seed, smart, strict=True)
    roles = {player.seat: player.role for player in play.table.players}
    counts = Counter({roles[seat] for seat in play.flow.end.winners} or {"drawn"})
    for event in takewhile(lambda each: each != RoundBegan(EARLY_ROUNDS + 1), events):
        if type(event) is Damaged and roles.get(event.source) == "rebel":
            counts["early"] += event.amount * (event.seat != event.source)
            counts["on the lord"] += event.amount * (roles[event.seat] == "lord")
    return counts


def outcomes(setup, games):
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(partial(outcome, setup), range(games), chunksize=20), Counter())


def share(count, games):
    return "{:.1%} ({:.1%} to {:.1%})".format(*win_rate(count, games - count))


def identity(seats, packs, options, games):
    counts = outcomes(IDENTITY.settle(seats, options, None), games)
    rebels, drawn = counts["rebel"], counts["drawn"]
    aim = counts["on the lord"] / counts["early"]
    others = f"lord's side {counts['lord'] / games:.1%}, renegade {counts['renegade'] / games:.1%}"
    report(f"{seats} seats, {packs} packs, {games} games", others)
    report("  Rebels win", share(rebels, games), f"{REBELS_WIN:.0%}", rebels >= REBELS_WIN * games)
    report("  Drawn", share(drawn, games), f"under {DRAWN:.1%}", drawn < DRAWN * games)
    target = (f"over {ON_THE_LORD:.0%}", aim > ON_THE_LORD) if seats == 5 else ()
    report("  Rebels' early damage on the lord", f"{aim:.1%}", *target)


def main():
    games = 20 if is_quick() else 2000
    identity(5, "default", {}, games)
    identity(5, "all", ALL_PACKS, games // 2)
    identity(8, "default", {}, games // 2)
    method(f"""Smart bots in every seat, seed {SEED}, and default options unless named. In brackets,
        the 95% interval. Early damage is what rebels deal to others in rounds 1 to
        {EARLY_ROUNDS}.""")


if __name__ == "__main__":
    main()
