"""A data folder and its servers. One process runs them; while it serves, others may join it."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from infra.errors import CannotRun
from infra.servers.folders import open_private, try_lock
from infra.servers.postgres import Postgres
from infra.servers.process import free_port
from infra.servers.redis import Redis
from infra.servers.server import Server
from infra.settings import Settings, variable

# `serve` must have the folder to itself; a `part` (API or worker) or a `command` joins if it can.
# Nobody joins a command, which would soon take the servers away again: they wait their turn.
Use = Literal["serve", "part", "command"]


class Store(NamedTuple):
    settings: Settings
    # Those that this process started, and so must keep running.
    servers: list[Server]


class _Access(msgspec.Struct):
    port: int = 0
    password: str = msgspec.field(default_factory=lambda: secrets.token_hex(24))


class _Keys(msgspec.Struct):
    postgres: _Access = msgspec.field(default_factory=_Access)
    redis: _Access = msgspec.field(default_factory=_Access)


class _Holder(msgspec.Struct):
    """The content of the lock file. The addresses are filled in once the servers answer."""

    pid: int
    use: Use
    addresses: dict[str, str] | None = None


@contextmanager
def open_store(
    settings: Settings, folder: Path, use: Use, needs: Sequence[str], say: Callable[[str], None]
) -> Iterator[Store]:
    """Fill in the addresses that `needs` names and the operator has not, with private servers'."""
    missing = [name for name in needs if not getattr(settings, name)]
    if not missing:
        yield Store(settings, [])
        return
    with ExitStack() as stack:
        lock = stack.enter_context(_open_lock(folder))
        addresses = _lock_or_join(lock, folder, use, say)
        servers: dict[str, Server] = {}
        if addresses is None:
            _announce(lock, _Holder(os.getpid(), use))
            stack.callback(lock.truncate, 0)
            servers = _servers_in(folder, missing, settings)
            addresses = {name: stack.enter_context(each).url for name, each in servers.items()}
            _announce(lock, _Holder(os.getpid(), use, addresses))
        if absent := [name for name in missing if name not in addresses]:
            raise CannotRun(f"the server on {folder} was given {variable(absent[0])}: set it too")
        found = {name: url for name, url in addresses.items() if not getattr(settings, name)}
        yield Store(replace(settings, **found), list(servers.values()))


def has_database(folder: Path) -> bool:
    return (folder / "postgres").exists()


def _open_lock(folder: Path) -> IO[bytes]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return open_private(folder / "lock", "a+b")
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CannotRun(f"cannot keep data in {folder}: {reason}") from None


def _lock_or_join(
    lock: IO[bytes], folder: Path, use: Use, say: Callable[[str], None]
) -> dict[str, str] | None:
    """The running servers' addresses, or None once this process has the lock."""
    told = False
    while not try_lock(lock):
        try:
            holder = msgspec.json.decode(os.pread(lock.fileno(), 4096, 0), type=_Holder)
        except msgspec.DecodeError:
            holder = None
        if holder and holder.use != "command":
            if use == "serve":
                raise CannotRun(f"{folder} is already being served, by process {holder.pid}")
            if holder.addresses is not None:
                return holder.addresses
        if holder and not told:
            say(f"Waiting for process {holder.pid}, which is using {folder}")
            told = True
        time.sleep(0.1)
    return None


def _announce(lock: IO[bytes], holder: _Holder) -> None:
    lock.truncate(0)
    lock.write(msgspec.json.encode(holder))
    lock.flush()


def _servers_in(folder: Path, missing: list[str], settings: Settings) -> dict[str, Server]:
    keys = _keys_of(folder)
    servers: dict[str, Server] = {}
    if "database_url" in missing:
        port, password = keys.postgres.port, keys.postgres.password
        servers["database_url"] = Postgres(folder / "postgres", port, password, settings)
    if "redis_url" in missing:
        port, password = keys.redis.port, keys.redis.password
        servers["redis_url"] = Redis(folder / "redis", port, password, settings)
    return servers


def _keys_of(folder: Path) -> _Keys:
    """Ports stay the same where they can, so that a part which joined finds its servers again."""
    path = folder / "servers.json"
    try:
        keys = msgspec.json.decode(path.read_bytes(), type=_Keys)
    except (FileNotFoundError, msgspec.DecodeError):
        if (folder / "postgres" / "cluster").exists():
            raise CannotRun(
                f"{path}, which holds the database's password, is missing or damaged"
            ) from None
        keys = _Keys()
    for access in (keys.postgres, keys.redis):
        access.port = free_port(access.port)
    draft = path.with_suffix(".new")
    with open_private(draft, "wb") as file:
        file.write(msgspec.json.encode(keys))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    return keys
