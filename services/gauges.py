"""How far behind the workers are, read from Postgres whenever Prometheus asks."""

from collections.abc import Iterator, Sequence
from typing import Final

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from infra.errors import Unavailable
from services.context import Context

_GAUGES: Final = {
    "shiguan_overdue_timeouts": (
        "Matches whose deadline has passed without a worker acting on it.",
        "select count(*) from matches where due_at < %(now)s",
    ),
    "shiguan_timeout_lag_seconds": (
        "How late the most overdue deadline is.",
        "select extract(epoch from %(now)s - min(due_at)) from matches",
    ),
    "shiguan_overdue_bots": (
        "Matches in which a bot should have moved by now.",
        "select count(*) from matches where bot_due_at < %(now)s",
    ),
    "shiguan_projection_backlog": (
        "Finished matches that are not yet in the history.",
        "select count(*) from projection_backlog",
    ),
    "shiguan_projection_lag_seconds": (
        "How long the oldest of them has waited.",
        "select extract(epoch from now() - min(since)) from projection_backlog",
    ),
    "shiguan_notice_lag_seconds": (
        "How long the oldest due notice has waited.",
        "select extract(epoch from %(now)s - min(due_at)) from outbox",
    ),
}
_QUERY: Final = "select " + ", ".join(f"greatest(({query}), 0)" for _, query in _GAUGES.values())


class Readings(Collector):
    """The same in every API process, so they are not to be added up."""

    def __init__(self, values: Sequence[float] | None) -> None:
        self._values = values

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = self._values is not None
        yield GaugeMetricFamily("shiguan_database_up", "Whether Postgres answers.", int(is_up))
        for (name, (meaning, _)), value in zip(_GAUGES.items(), self._values or (), strict=False):
            yield GaugeMetricFamily(name, meaning, float(value))


async def store_gauges(context: Context) -> Readings:
    try:
        return Readings(await context.db.fetch_one(_QUERY, {"now": context.now()}))
    except Unavailable:
        return Readings(None)
