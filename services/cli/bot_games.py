"""What `simulate` and `arena` share: their options, and how they end."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from domain.kernel.errors import BadInput

if TYPE_CHECKING:
    from domain.bots.tally import Tally
    from domain.kernel.game import Setup

BOT_HELP: Final = "random, basic, smart (the default), expert (Sanguosha only), or an import path."

MAX_GAMES: Final = 10_000_000
MAX_JOBS: Final = 256
_FAULTS_SHOWN: Final = 5

_OPTIONS: Final = (
    click.option(
        "--game", "game_id", metavar="ID", help="The game; by default the first there is."
    ),
    click.option("--seats", type=int, help="Seats at each table."),
    click.option(
        "--games",
        type=click.IntRange(1, MAX_GAMES),
        default=100,
        show_default=True,
        help="Games to play.",
    ),
    click.option("--seed", type=int, default=1, show_default=True, help="Decides every game."),
    click.option(
        "--option", "options", multiple=True, metavar="NAME=VALUE", help="A table option."
    ),
    click.option(
        "--deck", type=click.Path(path_type=Path), help="A deck file, if the game takes one."
    ),
    click.option(
        "--jobs", type=click.IntRange(1, MAX_JOBS), help="Processes; by default one for each core."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
)


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def table_setup(
    game_id: str | None, seats: int | None, options: Sequence[str], deck: Path | None
) -> "Setup":
    from domain.games import GAMES, game_named
    from services.matches.decks import read_deck

    game = game_named(game_id or next(iter(GAMES)))
    values: dict[str, Any] = {}
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise BadInput(f"--option takes NAME=VALUE, not {option[:60]!r}")
        values[name.strip().lower()] = value.strip()
    return game.settle(
        game.default_seats if seats is None else seats,
        values,
        None if deck is None else read_deck(deck),
    )


def echo_records(tally: "Tally", setup: "Setup") -> None:
    """Win rates by role or else by character, and by seat if the game has one size of table."""
    from domain.games import game_named

    game, records = game_named(setup.game), tally.records("role") or tally.records("character")
    if game.min_seats == game.max_seats:
        records |= {f"seat {seat}": record for seat, record in tally.records("seat").items()}
    for id_, record in records.items():
        share = record["won"] / record["played"]
        click.echo(f"  {id_:<12} won {share:6.1%} of {record['played']} seats")


def fail_on_faults(tally: "Tally") -> None:
    for number, fault in tally.faults[:_FAULTS_SHOWN]:
        click.echo(f"game {number + 1} aborted: {fault}", err=True)
    if tally.faults:
        sys.exit(1)
