"""A backup is one pg_dump archive. Redis holds nothing that needs one."""

import os
import subprocess
import tempfile
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from domain.kernel.errors import BadInput
from infra.database import connect
from infra.errors import CannotRun
from infra.servers.programs import postgres_client
from infra.settings import Settings

_ARCHIVE_MARK = b"PGDMP"
_OUR_TABLES = ("schema_migrations", "events")
_TABLES = "select tablename from pg_tables where schemaname = current_schema()"


def back_up(settings: Settings, file: Path) -> None:
    """A snapshot of one moment, even while matches run. `file` changes only once it is whole."""
    if "events" not in _tables(settings):
        raise BadInput("this database holds no store to back up")
    descriptor, name = tempfile.mkstemp(prefix=f".{file.name}.", dir=file.parent)
    draft = Path(name)
    try:
        _run(settings, "pg_dump", "--format=custom", f"--file={draft}", _target(settings))
        os.fsync(descriptor)
        draft.replace(file)
    finally:
        os.close(descriptor)
        draft.unlink(missing_ok=True)


def require_archive(file: Path) -> None:
    with file.open("rb") as opened:
        if opened.read(len(_ARCHIVE_MARK)) != _ARCHIVE_MARK:
            raise BadInput(f"{file} is not a backup made by `shiguan backup`")


def restore(settings: Settings, file: Path) -> None:
    """All or nothing, and only into a database with no tables: nothing is ever overwritten."""
    if _tables(settings):
        raise BadInput(
            "the database is not empty: restore into a new --data folder or a new database"
        )
    archive = str(file.absolute())
    contents = _run(settings, "pg_restore", "--list", archive)
    if not all(f" {table} " in contents for table in _OUR_TABLES):
        raise BadInput(f"{file} is a backup of some other database")
    flags = ("--single-transaction", "--no-owner", "--no-privileges")
    _run(settings, "pg_restore", *flags, _target(settings), archive)
    with connect(settings.database_url) as connection:
        connection.execute("analyze")


def _tables(settings: Settings) -> list[str]:
    with connect(settings.database_url) as connection:
        return [row[0] for row in connection.execute(_TABLES)]


def _target(settings: Settings) -> str:
    """Without the password: any user can read a command line."""
    parts = conninfo_to_dict(settings.database_url)
    parts.pop("password", None)
    return f"--dbname={make_conninfo('', **parts)}"


def _run(settings: Settings, program: str, *arguments: str) -> str:
    with connect(settings.database_url) as connection:
        major, password = connection.info.server_version // 10_000, connection.info.password
    done = subprocess.run(
        [postgres_client(settings, program, major), "--no-password", *arguments],
        env={**os.environ, "PGPASSWORD": password},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = next(iter(done.stderr.splitlines()), f"{program} was stopped")
        if "unsupported version" in cause:
            cause = f"the backup comes from a Postgres newer than this one, {major}"
        raise CannotRun(cause)
    return done.stdout
