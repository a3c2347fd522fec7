"""What each process counts for Prometheus. Labels come from small fixed sets, never from users."""

from prometheus_client import Counter, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)

ANSWERS = Counter(
    "shiguan_answers", "Committed answers, by who gave them: player, bot, order or clock.", ["by"]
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
