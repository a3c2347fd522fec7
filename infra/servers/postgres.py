"""A private Postgres."""

import shutil
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path

import psycopg

from infra.servers.process import LOOPBACK
from infra.servers.programs import postgres_folder
from infra.servers.server import Server
from infra.settings import Settings

_NAME = "shiguan"
_PARAMETERS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "max_connections": "200",
    "jit": "off",
    "log_checkpoints": "off",
    # A failed statement's text and details could show a running match's secrets.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}


class Postgres(Server):
    name = "Postgres"
    # TERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(
        self,
        folder: Path,
        port: int,
        password: str,
        settings: Settings,
        parameters: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(folder, port, password)
        self._cluster = folder / "cluster"
        self._parameters = {**_PARAMETERS, "port": str(port), **(parameters or {})}
        # Only the major version that made a cluster can open it.
        made_by = self._cluster / "PG_VERSION"
        major = int(made_by.read_text()) if made_by.exists() else None
        self._programs = postgres_folder(settings, major)

    @property
    def url(self) -> str:
        return self.url_of(_NAME)

    def url_of(self, database: str) -> str:
        return f"postgresql://{_NAME}:{self.password}@{LOOPBACK}:{self.port}/{database}"

    def _prepare(self, home: str) -> Sequence[str | Path]:
        if not self._cluster.exists():
            self._create_cluster(home)
        options = (f"--{name}={value}" for name, value in self._parameters.items())
        return [self._programs / "postgres", "-D", f"{home}/cluster", *options]

    def _create_cluster(self, home: str) -> None:
        """It gets its name only when whole, so an interrupted first start is simply redone."""
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._write("password", self.password)
        initdb = [
            str(self._programs / "initdb"),
            f"--pgdata={home}/draft",
            f"--username={_NAME}",
            f"--pwfile={home}/password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-locale",
            *(["--no-sync"] if self._parameters.get("fsync") == "off" else []),
        ]
        status = self._spawn(initdb).wait()
        (self.folder / "password").unlink()
        if status != 0:
            raise self._failure()
        draft.rename(self._cluster)

    def _is_ready(self) -> bool:
        try:
            connection = psycopg.connect(
                self.url_of("postgres"), autocommit=True, connect_timeout=2
            )
        except psycopg.OperationalError as error:
            # A server that is still starting turns a client away before it asks for the password.
            if error.pgconn is not None and error.pgconn.used_password:
                raise self._failure() from None
            return False
        with connection:
            if not connection.execute(
                "select from pg_database where datname = %s", [_NAME]
            ).rowcount:
                connection.execute(f"create database {_NAME}")
        return True
