"""What a notice says. It is built from nothing that the player's table would not show to all,
apart from the fact that it is their move."""

import hashlib
import re
from datetime import UTC, datetime, timedelta, timezone
from typing import Final, Literal, TypeAlias
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from domain.kernel.texts import Language, Text
from domain.match.match import Match
from infra.notice_channels import Channel, NoticeKind

SentKind: TypeAlias = NoticeKind | Literal["nudge", "test"]
Outcome: TypeAlias = Literal["won", "lost", "undecided"]

_TITLES: Final = {
    "started": Text("对局开始了", "Your match has started"),
    "waiting": Text("轮到你了", "It is your move"),
    "reminder": Text("你的时间快到了", "Your time is running out"),
    "nudge": Text("牌友催你了：轮到你了", "A nudge from your table: it is your move"),
    "ended": Text("对局结束了", "Your match has ended"),
    "test": Text("测试通知", "Test notice"),
}
OUTCOMES: Final = {
    "won": Text("你赢了。", "You won."),
    "lost": Text("你输了。", "You lost."),
    "undecided": Text("未分胜负。", "Nobody won."),
}
_TABLE: Final = Text("{game}，{seats} 人局。", "{game}, {seats} seats.")
_TIME_LEFT: Final = Text("还剩{left}（{at} 截止）。", "{left} left, until {at}.")
_TEST: Final = Text("对局通知会发到这里。", "Notices of your matches will arrive here.")
_UNITS: Final = (
    (86400, Text(" {} 天", "{} days")),
    (3600, Text(" {} 小时", "{} hours")),
    (60, Text(" {} 分钟", "{} minutes")),
    (1, Text(" {} 秒", "{} seconds")),
)
_LAST_SECOND: Final = Text(" 1 秒", "1 second")


class Notice(Struct, frozen=True):
    """Also the body of a webhook's request."""

    id: str
    """The same in every attempt."""
    kind: SentKind
    title: str
    body: str
    url: str
    match: str | None = None
    deadline: datetime | None = None


def trial_notice(notice_id: str, language: Language, origin: str) -> Notice:
    return Notice(notice_id, "test", _TITLES["test"][language], _TEST[language], f"{origin}/")


def notice_id(channel: Channel, match: Match, *about: object) -> str:
    """Not the outbox's own number, whose gaps would count other people's secret prompts."""
    digest = hashlib.sha256(msgspec.json.encode([match.id, *about])).hexdigest()
    return f"{channel.id}-{digest[:16]}"


def link_to(match: Match, channel: Channel, public_url: str) -> str:
    return f"{public_url or channel.origin}/matches/{match.id}"


def title_of(kind: SentKind, language: Language) -> str:
    return _TITLES[kind][language]


def body_of(
    language: Language,
    *,
    game: Text,
    seats: int,
    task: Text | None,
    now: datetime,
    deadline: datetime | None,
    zone: str | None,
    outcome: Outcome | None,
) -> str:
    # Names are left out: a notice may show on a locked screen, or pass through a relay.
    parts = [table_words(game, seats, language)]
    if task is not None:
        parts.append(task[language])
    if deadline is not None:
        parts.append(time_left(deadline, now, zone, language))
    if outcome is not None:
        parts.append(OUTCOMES[outcome][language])
    return sentences(parts, language)


def table_words(game: Text, seats: int, language: Language) -> str:
    return _TABLE[language].format(game=game[language], seats=seats)


def time_left(deadline: datetime, now: datetime, zone: str | None, language: Language) -> str:
    # Cut to its minute, a deadline that is seconds away would seem to have passed.
    seconds = ":%S" if deadline - now < timedelta(hours=1) else ""
    local = deadline.astimezone(ZoneInfo(zone) if zone else UTC)
    # An abbreviation would not do: CST is both Shanghai's and Chicago's.
    offset = timezone(local.utcoffset() or timedelta()).tzname(None).removesuffix(":00")
    at = f"{local:%Y-%m-%d %H:%M{seconds}} {re.sub('(?<=[+-])0', '', offset)}"
    return _TIME_LEFT[language].format(left=_roughly(deadline - now, language), at=at)


def sentences(parts: list[str], language: Language) -> str:
    return ("" if language == "zh" else " ").join(parts)


def _roughly(span: timedelta, language: Language) -> str:
    """Rounded down, in the largest unit of which there are at least two."""
    seconds = int(span.total_seconds())
    size, words = next((unit for unit in _UNITS if seconds >= 2 * unit[0]), _UNITS[-1])
    return (words if seconds >= 2 else _LAST_SECOND)[language].format(seconds // size)
