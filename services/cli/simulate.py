"""`shiguan simulate`."""

import json
from pathlib import Path

import click

from services.cli.bot_games import BOT_HELP, echo_records, fail_on_faults, run_options, table_setup


@click.command()
@run_options
@click.option("--bot", metavar="KIND", help=BOT_HELP)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder to write each game's replay to.",
)
def simulate(
    game_id: str | None,
    seats: int | None,
    games: int,
    seed: int,
    options: tuple[str, ...],
    deck: Path | None,
    jobs: int | None,
    as_json: bool,
    bot: str | None,
    out: Path | None,
) -> None:
    """Play games between bots, in memory.

    The same seed gives the same games on any machine. Exits with 1 if the rules failed in any.
    """
    from domain.bots.kinds import DEFAULT_KIND
    from services.selfplay.policies import load_policy
    from services.selfplay.runs import Simulation, run_games

    setup = table_setup(game_id, seats, options, deck)
    bot = bot or DEFAULT_KIND
    load_policy(setup.game, bot)
    if out is not None:
        out.mkdir(parents=True, exist_ok=True)
    tally = run_games(Simulation(setup, seed, bot, out), games, jobs)

    finished = tally.games - len(tally.faults)
    if as_json:
        report = {
            "game": setup.game,
            "seats": setup.seats,
            "options": setup.options,
            "bot": bot,
            "seed": seed,
            "games": tally.games,
            "finished": finished,
            "draws": tally.draws,
            "aborted": len(tally.faults),
            "rounds": tally.rounds,
            "decisions": tally.decisions,
            "events": tally.events,
            "cpu_seconds": round(tally.cpu_seconds, 3),
            "wins": dict(sorted(tally.wins.items())),
            "fired": dict(sorted(tally.fired.items())),
            "by_role": tally.records("role"),
            "by_seat": tally.records("seat"),
            "by_character": tally.records("character"),
        }
        click.echo(json.dumps(report))
    else:
        click.echo(f"{setup.game}, {setup.seats} seats, {bot} bots, seed {seed}")
        click.echo(
            f"{finished} of {tally.games} games finished "
            f"({tally.draws} drawn), {len(tally.faults)} aborted"
        )
        echo_records(tally, setup)
        click.echo(
            f"{tally.decisions} decisions and {tally.events} events "
            f"in {tally.cpu_seconds:.1f} CPU seconds"
        )
    fail_on_faults(tally)


commands: list[click.Command] = [simulate]
