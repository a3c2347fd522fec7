"""What the commands on finished matches share."""

from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypeVar

import click

from domain.kernel.errors import BadInput
from services.cli.store import store_settings
from services.errors import Refusal

if TYPE_CHECKING:
    from domain.audit.report import Report
    from infra.database import Database

ResultT = TypeVar("ResultT")

_KEPT: Final = {
    "commitment": "The commitment that you were shown before you added randomness.",
    "seen": "The table's digest in that same view.",
    "share": "The randomness that you added.",
    "key": "The server's public key.",
}

json_option = click.option("--json", "as_json", is_flag=True, help="Print each report as JSON.")


def evidence_options(command: Callable[..., None]) -> Callable[..., None]:
    """`receipts`, and an option for each field of `Kept`."""
    for name, meaning in reversed(_KEPT.items()):
        command = click.option(f"--{name}", metavar="HEX", help=meaning)(command)
    return click.option(
        "--receipt",
        "receipts",
        multiple=True,
        metavar="RECEIPT[.SIGNATURE]",
        help="A receipt that came with one of your answers. May be repeated.",
    )(command)


def print_report(name: str, report: "Report", *, as_json: bool, err: bool = False) -> None:
    import msgspec

    from domain.replay.transcript import printable

    if as_json:
        click.echo(msgspec.json.encode(report))
        return
    if not report.ok:
        unconfirmed = "failed" not in report.checks.values()
        lines = [
            f"{name}: {'NOT CONFIRMED' if unconfirmed else 'FAILED'}",
            *(f"  {each.check}: {each}" for each in report.problems),
        ]
    else:
        lines = [
            f"{name}: ok{', in part' if report.caveats else ''}: {report.events} events, "
            f"{len(report.decisions)} decisions, digest {report.digest}"
        ]
    lines += [
        f"  not re-run: events {caveat.seq} to {caveat.until}: {caveat.message}"
        for caveat in report.caveats
    ]
    if (fork := report.fork) is not None:
        lines += [
            f"  a fork of match {fork.parent} at its event {fork.at}, digest {fork.digest}",
            f"  inherited: events 1 to {fork.inherited}, whose shuffles are taken on trust",
        ]
    if report.receipts:
        lines.append(
            f"  receipts matched: {report.receipts}, covering events 1 to {report.vouched_until}"
        )
    if report.is_intact:
        lines += [f"  {line}" for line in _protections(report)]
    click.echo("\n".join(map(printable, lines)), err=err)


def _protections(report: "Report") -> Iterator[str]:
    givers = [
        f"{each.name} ({'left' if each.seat is None else f'seat {each.seat}'})"
        for each in report.shares
    ]
    yield f"players' randomness: {', then '.join(givers) or 'none'}"
    for seat in report.missed_shares:
        yield f"randomness announced but missed: {report.players[seat - 1]} (seat {seat})"
    if report.checks.get("deal") == "passed":
        yield "what you kept from sitting down: agrees with the log"
    if report.unseen_shares is not None:
        yield f"shares not yet fixed when you gave yours: {report.unseen_shares}"
    if report.key is None:
        yield "signed: no"
    else:
        yield f"signed: by key {report.key}, logged at event {report.signed_from}"
    if report.signatures:
        valid = sum(each.signed_by is not None for each in report.signatures)
        yield f"signatures valid: {valid} of {len(report.signatures)}"


def match_id(typed: str) -> str:
    """Takes the address of one of the match's pages as well."""
    path = typed.encode(errors="replace").decode().strip().split("/matches/")[-1]
    return path.split("/")[0].split("?")[0].split("#")[0]


def on_store(
    data: Path | None, work: Callable[["Database"], Awaitable[ResultT]], *, create: bool = False
) -> ResultT:
    import asyncio

    from infra.database import Database

    async def run() -> ResultT:
        async with Database(settings) as db:
            return await work(db)

    with store_settings(data, needs_redis=False, create=create) as settings:
        try:
            return asyncio.run(run())
        except Refusal as refusal:
            raise BadInput(refusal.detail) from None
