"""How fast the identity engine plays, through the production reducer and secrets filter."""

from benchmarks.harness import is_quick, method, report
from domain.games import GAMES
from services.selfplay.runs import Simulation, run_games

IDENTITY = GAMES["identity"]


def main():
    games = 10 if is_quick() else 200
    setup = IDENTITY.settle(8, {}, None)
    tally = run_games(Simulation(setup, 1, "random"), games, 1)
    rate = tally.decisions / tally.cpu_seconds
    report("Decisions per CPU-second, random bots", f"{rate:,.0f}", "10,000", rate >= 10_000)
    tally = run_games(Simulation(setup, 1, "smart"), games // 2, 1)
    rate = tally.games / tally.cpu_seconds
    report("Games per CPU-second, smart bots", f"{rate:.1f}", "2", rate >= 2)
    method(f"""`shiguan simulate` at 8 seats with default options in one process: {games} games of
        random bots and {games // 2} of smart ones. Every decision builds that seat's view.""")


if __name__ == "__main__":
    main()
