"""`shiguan serve`, and its parts one by one: `api`, `worker` and `migrate`."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from domain.kernel.errors import BadInput
from infra.settings import Settings, variable
from services.cli.store import data_folder, data_option, open_folder, read_settings, say

if TYPE_CHECKING:
    from infra.servers.data_folder import Store, Use

_PART_PATIENCE_SECONDS = 15
_TEMPORARY_TUNNELS = (
    *(".trycloudflare.com", ".ngrok-free.app", ".loca.lt", ".lhr.life", ".pinggy.link"),
    *(".serveo.net", ".cpolar.cn", ".cpolar.top", ".natappfree.cc"),
)
_PORT = click.IntRange(0, 65535)
_host_option = click.option(
    "--host",
    default="127.0.0.1",
    envvar=variable("host"),
    show_default=True,
    help="Address to listen on. 0.0.0.0 lets other machines in.",
)


def _web_options(command: Callable[..., Any]) -> Callable[..., Any]:
    port = click.option(
        "--port", type=_PORT, default=8000, envvar=variable("port"), show_default=True
    )
    public_url = click.option(
        "--public-url",
        metavar="URL",
        help="The address to put in invitations and notices. If its host name ever changes, as"
        " a free tunnel's does, players without a password lose their seats.",
    )
    return _host_option(port(public_url(data_option(command))))


@click.command()
@_web_options
@click.option("--end-with-parent", is_flag=True, help="Stop when the process that ran this ends.")
def serve(
    host: str, port: int, public_url: str | None, data: Path | None, end_with_parent: bool
) -> None:
    """Run everything: the API, the pages, a worker and the servers.

    It starts its own Postgres and Redis. To use yours, set SHIGUAN_DATABASE_URL and
    SHIGUAN_REDIS_URL.
    """
    from services.hosting.sockets import bind, local_url
    from services.hosting.supervisor import WorkerProcess, follow_parent, shared_metrics, supervised

    if end_with_parent:
        follow_parent()
    listener = bind(host, port)
    url = local_url(listener)
    settings = read_settings(public_url=public_url)
    with _running(settings, data, "serve") as store:
        folder = data_folder(data) if store.servers else None
        with shared_metrics(folder), WorkerProcess(store.settings) as worker:
            from services.hosting.api import run_api

            if folder:
                say(f"Data is kept in {folder}")
            with supervised([*store.servers, worker]):
                run_api(store.settings, listener, lambda: _announce(url, settings))


@click.command()
@_web_options
def api(host: str, port: int, public_url: str | None, data: Path | None) -> None:
    """Run the API and the pages alone."""
    from services.hosting.api import run_api
    from services.hosting.sockets import bind, local_url
    from services.hosting.supervisor import supervised

    listener = bind(host, port)
    settings = read_settings(public_url=public_url)
    with _running(settings, data, "part") as store, supervised(store.servers):
        run_api(store.settings, listener, lambda: _announce(local_url(listener), settings))


@click.command()
@_host_option
@click.option("--metrics-port", type=_PORT, help="Serve this worker's Prometheus metrics there.")
@data_option
def worker(host: str, metrics_port: int | None, data: Path | None) -> None:
    """Run a worker alone: bots, timeouts, history and notices."""
    from services.hosting.supervisor import supervised
    from services.hosting.worker import exporting_metrics, work

    settings = read_settings()
    with (
        nullcontext()
        if metrics_port is None
        else exporting_metrics(host, metrics_port, settings.metrics_token),
        _running(settings, data, "part") as store,
        supervised(store.servers),
    ):
        work(store.settings)


@click.command("migrate")
@data_option
def migrate_command(data: Path | None) -> None:
    """Bring the database up to this release's schema."""
    from infra.migrate import migrate

    with open_folder(read_settings(), data, "command", needs_redis=False) as store:
        applied = migrate(store.settings.database_url)
    click.echo(f"Applied {', '.join(applied)}" if applied else "The schema is up to date")


@contextmanager
def _running(settings: Settings, data: Path | None, use: "Use") -> Iterator["Store"]:
    from infra.migrate import migrate_patiently
    from infra.servers.redis import trouble_with

    if settings.decks_folder and not Path(settings.decks_folder).is_dir():
        raise BadInput(f"{variable('decks_folder')}: there is no folder {settings.decks_folder}")
    # Until the event loop takes the signals over, and again after it, they unwind the stack.
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: sys.exit(0))
    with open_folder(settings, data, use) as store:
        # For `serve`, a silent server is most likely a typo. A part may start during an outage.
        patience = 0 if use == "serve" else _PART_PATIENCE_SECONDS
        migrate_patiently(store.settings.database_url, patience)
        if trouble := trouble_with(store.settings.redis_url):
            if use == "serve":
                raise trouble
            say(f"shiguan: {trouble}; going on without it for now")
        yield store


def _announce(url: str, settings: Settings) -> None:
    if (host := urlsplit(settings.public_url or "").hostname or "").endswith(_TEMPORARY_TUNNELS):
        say(
            f"shiguan: {host} may be a temporary tunnel. If that name changes, guests lose their "
            "seats: use a fixed name, or have everyone set a password on the Account page"
        )
    public = f" and {settings.public_url}" if settings.public_url else ""
    click.echo(f"Shiguan is ready at {url}{public} (Ctrl-C stops it)")


commands = [serve, api, worker, migrate_command]
