"""`shiguan arena`."""

import json
from pathlib import Path

import click

from services.cli.bot_games import BOT_HELP, echo_records, fail_on_faults, run_options, table_setup


@click.command()
@click.option("--bot", metavar="KIND", help=BOT_HELP)
@click.option("--against", metavar="KIND", default="basic", show_default=True, help="Likewise.")
@run_options
def arena(
    game_id: str | None,
    seats: int | None,
    games: int,
    seed: int,
    options: tuple[str, ...],
    deck: Path | None,
    jobs: int | None,
    as_json: bool,
    bot: str | None,
    against: str,
) -> None:
    """Measure one bot against another.

    Each deal is played twice, with the two changing sides. Your own policy is named as
    package.module:Class or file.py:Class.
    """
    from domain.bots.arena import win_rate
    from domain.bots.kinds import DEFAULT_KIND
    from services.selfplay.policies import load_policy
    from services.selfplay.runs import Matchup, run_games

    setup = table_setup(game_id, seats, options, deck)
    bot = bot or DEFAULT_KIND
    for name in (bot, against):
        load_policy(setup.game, name)
    tally = run_games(Matchup(setup, seed, bot, against), games, jobs)

    rate, low, high = win_rate(tally.won, tally.lost)
    if as_json:
        report = {
            "game": setup.game,
            "seats": setup.seats,
            "bot": bot,
            "against": against,
            "seed": seed,
            "games": tally.games,
            "won": tally.won,
            "lost": tally.lost,
            "aborted": len(tally.faults),
            "win_rate": round(rate, 4),
            "low": round(low, 4),
            "high": round(high, 4),
            "cpu_seconds": round(tally.cpu_seconds, 3),
            "by_role": tally.records("role"),
            "by_seat": tally.records("seat"),
            "by_character": tally.records("character"),
        }
        click.echo(json.dumps(report))
    else:
        click.echo(f"{setup.game}, {setup.seats} seats, {tally.games} games, seed {seed}")
        click.echo(
            f"{bot} won {tally.won} and {against} {tally.lost}: "
            f"{rate:.1%} (95% interval {low:.1%} to {high:.1%})"
        )
        echo_records(tally, setup)
    fail_on_faults(tally)


commands: list[click.Command] = [arena]
