"""What each process counts for Prometheus, and how much of that anyone may see.

Labels come from small fixed sets, never from users.
"""

import hmac
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Final, get_args

from prometheus_client import Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.samples import Sample

from domain.kernel.events import Answered, Author, Event

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)

ANSWERS = Counter(
    "shiguan_answers", "Committed answers, by who gave them: player, bot, order or clock.", ["by"]
)
_PUBLIC_ANSWERS = Counter(
    "shiguan_public_answers", "Answers to public prompts, counted when their match ends.", ["by"]
)
ANSWER_SECONDS = Histogram(
    "shiguan_answer_seconds", "From a player's answer arriving to its commit.", buckets=_SECONDS
)
QUEUE_LAG_SECONDS = Histogram(
    "shiguan_queue_lag_seconds", "From enqueueing a job to its start.", ["job"], buckets=_SECONDS
)
ABANDONED_RESOLUTIONS = Counter(
    "shiguan_abandoned_resolutions", "Resolutions given up because a rules script failed."
)

# A series that appeared with its first use would tell of that use.
ANSWERS_BY: Final = {author: ANSWERS.labels(author) for author in get_args(Author)}
for _author in get_args(Author):
    _PUBLIC_ANSWERS.labels(_author)
for _job in ("advance", "project_due"):
    QUEUE_LAG_SECONDS.labels(_job)

_PUBLIC: Final = frozenset(
    {
        "shiguan_public_answers",
        "shiguan_abandoned_resolutions",
        "process_start_time_seconds",
        "process_max_fds",
        "python_info",
    }
)
"""Whatever is not listed reads 0. Even CPU time, memory and collections follow secret play."""


def count_finished(log: Iterable[Event]) -> None:
    """Not before the end: until then it is secret whether a player or their order answered."""
    authors = [event.by for event in log if type(event) is Answered and not event.secret]
    for author in set(authors):
        _PUBLIC_ANSWERS.labels(author).inc(authors.count(author))


def is_operator(authorization: bytes, token: str) -> bool:
    """Whether this value of the header holds the token. Nothing matches an empty one."""
    scheme, _, given = authorization.partition(b" ")
    matches = hmac.compare_digest(given.strip(), token.encode(errors="surrogateescape"))
    return matches and bool(token) and scheme.lower() == b"bearer"


class Shown(Collector):
    """The same series for everyone, but only the operator's move with a secret prompt or answer."""

    def __init__(self, counted: Collector, *, to_operator: bool) -> None:
        self._counted = counted
        self._to_operator = to_operator

    def collect(self) -> Iterator[Metric]:
        meaning = "1 without the operator's token: figures that would betray secret play read 0."
        yield GaugeMetricFamily("shiguan_metrics_withheld", meaning, int(not self._to_operator))
        families = {family.name: family for family in self._counted.collect()}
        for name, family in families.items():
            shown = copy(family)
            if self._to_operator:
                pass
            elif name == "shiguan_answers":
                shown.samples = [
                    sample._replace(name=sample.name.replace("_public", ""))
                    for sample in families["shiguan_public_answers"].samples
                ]
            elif name not in _PUBLIC:
                shown.samples = list(map(_withheld, family.samples))
            yield shown


def _withheld(sample: Sample) -> Sample:
    # That job follows the end of a match, and nothing else.
    return sample if sample.labels.get("job") == "project_due" else sample._replace(value=0)
