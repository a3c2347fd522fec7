"""Finds the servers' programs: those installed on this machine, or else conda-forge's."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from infra.servers.conda import fetch
from infra.servers.folders import server_account
from infra.settings import Settings

OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 17
OLDEST_REDIS = 7
# Packagers keep Postgres's programs off the PATH.
_POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def postgres_folder(settings: Settings, major: int | None = None) -> Path:
    """The folder of `postgres` and `initdb`: of this major version, or the newest."""
    usable = [
        (version, folder)
        for folder in _installed(settings, *_POSTGRES_FOLDERS)
        if (folder / "initdb").exists()
        and (version := _major_version(folder / "postgres")) >= OLDEST_POSTGRES
        and major in (None, version)
    ]
    if usable:
        return max(usable, key=lambda each: each[0])[1]
    return _fetched(settings, "postgresql", major or FETCHED_POSTGRES)


def postgres_client(settings: Settings, name: str, major: int) -> Path:
    """A program such as `pg_dump`, which must be of the same major version as the server."""
    for folder in _installed(settings, *_POSTGRES_FOLDERS):
        if _major_version(folder / name) == major:
            return folder / name
    return _fetched(settings, "postgresql", major) / name


def redis_program(settings: Settings) -> Path:
    for folder in _installed(settings):
        for program in (folder / "redis-server", folder / "valkey-server"):
            if _major_version(program) >= OLDEST_REDIS:
                return program
    return _fetched(settings, "redis-server") / "redis-server"


def _installed(settings: Settings, *patterns: str) -> Iterator[Path]:
    if settings.installed_servers:
        for pattern in patterns:
            yield from Path("/").glob(pattern)
        yield from (Path(folder).absolute() for folder in os.get_exec_path())


def _major_version(program: Path) -> int:
    """0 if the account that is to run the program cannot."""
    if not os.access(program, os.X_OK):
        return 0
    account = server_account()
    try:
        said = subprocess.run(
            [program, "--version"],
            capture_output=True,
            text=True,
            cwd="/",
            user=account.uid if account else None,
            group=account.gid if account else None,
            extra_groups=[] if account else None,
        ).stdout
    except OSError:
        return 0
    found = re.search(r"(?:\(PostgreSQL\) |v=)(\d+)", said)
    return int(found[1]) if found else 0


def _fetched(settings: Settings, package: str, major: int | None = None) -> Path:
    return fetch(settings, package, major) / "bin"
