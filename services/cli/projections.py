"""`shiguan projections`: the tables behind history, statistics and ratings."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from services.cli.records import on_store
from services.cli.store import data_option

if TYPE_CHECKING:
    from infra.database import Database
    from projections.projector import Outcome


@click.group("projections")
def projections() -> None:
    """History, statistics and ratings, which are all made from events."""


@projections.command("rebuild")
@data_option
def rebuild(data: Path | None) -> None:
    """Make them again from the events. Safe while the service runs."""
    from domain.replay.transcript import printable

    outcome = on_store(data, _rebuild)
    for match_id, problem in outcome.broken.items():
        click.echo(printable(f"{match_id}: not projected: {problem}"))
    click.echo(
        f"matches projected: {outcome.matches}, events: {outcome.events}, "
        f"broken: {len(outcome.broken)}"
    )
    if outcome.broken:
        sys.exit(1)


async def _rebuild(db: "Database") -> "Outcome":
    from projections import projector
    from services.cli.progress import progress

    with progress("Projecting", await projector.count_finished(db)) as advance:
        return await projector.rebuild(db, advance)


commands = [projections]
