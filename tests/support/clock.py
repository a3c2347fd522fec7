from datetime import UTC, datetime, timedelta


class Clock:
    """Pass it as `now`. It stands still until a test moves it."""

    def __init__(self, start=datetime(2030, 1, 1, 12, tzinfo=UTC)):
        self.time = start

    def __call__(self):
        return self.time

    def advance(self, seconds=0, **more):
        self.time += timedelta(seconds=seconds, **more)
