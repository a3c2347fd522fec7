"""A private Redis. It saves nothing: all that matters is in Postgres."""

import signal
from collections.abc import Sequence
from pathlib import Path

import redis

from infra.errors import Unavailable, first_line
from infra.servers.process import LOOPBACK
from infra.servers.programs import redis_program
from infra.servers.server import Server
from infra.settings import Settings


class Redis(Server):
    name = "Redis"
    stop_signal = signal.SIGTERM

    def __init__(self, folder: Path, port: int, password: str, settings: Settings) -> None:
        super().__init__(folder, port, password)
        self._program = redis_program(settings)

    @property
    def url(self) -> str:
        return self.url_of(0)

    def url_of(self, database: int) -> str:
        return f"redis://:{self.password}@{LOOPBACK}:{self.port}/{database}"

    def _prepare(self, home: str) -> Sequence[str | Path]:
        # In a file, since any user can read a command line.
        lines = (
            f"bind {LOOPBACK}",
            f"port {self.port}",
            f"requirepass {self.password}",
            'save ""',
            "appendonly no",
        )
        self._write("redis.conf", "\n".join(lines))
        return [self._program, f"{home}/redis.conf"]

    def _is_ready(self) -> bool:
        return trouble_with(self.url) is None


def trouble_with(redis_url: str) -> Unavailable | None:
    try:
        with redis.Redis.from_url(redis_url, socket_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        return Unavailable(f"cannot reach Redis: {first_line(error)}")
    return None
