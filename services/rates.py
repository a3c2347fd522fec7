"""How often anyone may do what. docs/limits.md lists these."""

import math
from typing import Final

from infra.rate_limits import Buckets, Rate
from services.errors import TooMany

SIGN_UPS: Final = Rate("sign-ups", 200, 600, shared=True)
LOGINS: Final = Rate("logins", 100, 600, shared=True)
PASSWORD_TRIES: Final = Rate("password tries", 20, 600, shared=True)
ACCOUNT_CHANGES: Final = Rate("account changes", 30, 600)
DATA_DOWNLOADS: Final = Rate("data downloads", 10, 600)
ADMIN_REQUESTS: Final = Rate("admin requests", 300, 60)
REPORTS: Final = Rate("reports", 10, 3600, shared=True)
REPORTS_OF_AN_ADDRESS: Final = Rate("reports from one address", 60, 3600, shared=True)
ANSWERS: Final = Rate("answers", 2500, 5)
NEW_MATCHES: Final = Rate("new matches", 300, 300)
LONG_FORKS: Final = Rate("long forks", 30, 600)
TABLE_ACTIONS: Final = Rate("table actions", 300, 30)
HEAVY_READS: Final = Rate("replays, audits and hints", 300, 30)
UPLOADS: Final = Rate("replay uploads", 60, 600)
CHAT_MESSAGES: Final = Rate("chat messages", 20, 40)
GESTURES: Final = Rate("phrases and throws", 10, 40)
WATCHING_SIGNALS: Final = Rate("watching signals", 120, 60)
OPEN_TABLE_SIGNALS: Final = Rate("open table signals", 240, 60)
CLUB_READS: Final = Rate("reads of clubs and seasons", 600, 20)
CLUB_CHANGES: Final = Rate("club changes", 300, 300)
NEW_SEASONS: Final = Rate("new seasons", 30, 600)
CHANNEL_CHANGES: Final = Rate("channel changes", 60, 600)
NUDGES: Final = Rate("nudges", 20, 600, shared=True)
GROUP_LINES: Final = Rate("group lines", 20, 120, shared=True)
TEST_NOTICES: Final = Rate("test notices", 10, 600, shared=True)


class Limiter:
    def __init__(self, buckets: Buckets, *, enabled: bool) -> None:
        self._buckets = buckets
        self._enabled = enabled

    async def take(self, rate: Rate, who: str) -> None:
        """Counts one use by `who`, a player's id or an address. Raises `TooMany`."""
        if self._enabled and (wait := await self._buckets.take(rate, who)):
            detail = f"too many {rate.name}: try again in {math.ceil(wait)} s"
            raise TooMany("rate_limited", detail, wait)
