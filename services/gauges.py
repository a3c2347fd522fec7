"""How far behind the workers are, read from Postgres whenever Prometheus asks."""

from collections.abc import Iterator, Mapping
from typing import Final

import msgspec
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from domain.match.clocks import extended
from domain.match.head import Waiting
from domain.match.times import SECOND, millis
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
_QUERIES: Final = {name: query for name, (_, query) in _GAUGES.items()}
# For anyone but the operator. A bot, a clock or a notice may be due for a secret prompt.
_PUBLIC_QUERIES: Final = {
    "shiguan_projection_backlog": _QUERIES["shiguan_projection_backlog"],
    "shiguan_projection_lag_seconds": _QUERIES["shiguan_projection_lag_seconds"],
    "shiguan_notice_lag_seconds": (
        _QUERIES["shiguan_notice_lag_seconds"] + " where kind in ('started', 'ended')"
    ),
}


class Readings(Collector):
    """The same in every API process, so they are not to be added up."""

    def __init__(self, values: Mapping[str, float] | None) -> None:
        self._values = values

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = self._values is not None
        yield GaugeMetricFamily("shiguan_database_up", "Whether Postgres answers.", int(is_up))
        if self._values is not None:
            for name, (meaning, _) in _GAUGES.items():
                yield GaugeMetricFamily(name, meaning, self._values.get(name, 0))


async def store_gauges(context: Context, *, to_operator: bool) -> Readings:
    try:
        if to_operator:
            return Readings(await _read(context, _QUERIES))
        return Readings(await public_figures(context))
    except Unavailable:
        return Readings(None)


async def public_figures(context: Context) -> dict[str, float]:
    return await _read(context, _PUBLIC_QUERIES) | await _public_timeouts(context)


async def _read(context: Context, queries: Mapping[str, str]) -> dict[str, float]:
    columns = ", ".join(f"greatest(({query}), 0)::float" for query in queries.values())
    (row,) = await context.db.fetch_all(f"select {columns}", {"now": context.now()})
    return dict(zip(queries, row, strict=True))


async def _public_timeouts(context: Context) -> dict[str, float]:
    """By the deadlines that a spectator sees."""
    now, lags = context.now(), []
    query = "select waiting::text from matches where due_at < %s"
    for (waiting,) in await context.db.fetch_all(query, [now]):
        deadlines = [
            extended(each.timer, context.uptime.outages).deadline
            for each in msgspec.json.decode(waiting, type=list[Waiting])
            if each.public and each.timer
        ]
        if deadlines and (lag := millis(now) - min(deadlines)) > 0:
            lags.append(lag / SECOND)
    return {
        "shiguan_overdue_timeouts": len(lags),
        "shiguan_timeout_lag_seconds": max(lags, default=0),
    }
