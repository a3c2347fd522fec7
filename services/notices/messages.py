"""What a notice says. It is built from nothing that the player's table would not show to all,
apart from the fact that it is their move."""

from datetime import UTC, datetime, timedelta
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.texts import Language, Text
from infra.notice_channels import NoticeKind

Outcome: TypeAlias = Literal["won", "lost", "undecided"]

_TITLES: Final = {
    "started": Text("对局开始了", "Your match has started"),
    "waiting": Text("轮到你了", "It is your move"),
    "reminder": Text("你的时间快到了", "Your time is running out"),
    "ended": Text("对局结束了", "Your match has ended"),
    "test": Text("测试通知", "Test notice"),
}
_OUTCOMES: Final = {
    "won": Text("你赢了。", "You won."),
    "lost": Text("你输了。", "You lost."),
    "undecided": Text("未分胜负。", "Nobody won."),
}
_TABLE: Final = Text("{game}，{seats} 人局。", "{game}, {seats} seats.")
_TIME_LEFT: Final = Text("还剩{left}（{at} UTC 截止）。", "{left} left, until {at} UTC.")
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
    kind: NoticeKind | Literal["test"]
    title: str
    body: str
    url: str
    match: str | None = None
    deadline: datetime | None = None


def trial_notice(notice_id: str, language: Language, origin: str) -> Notice:
    return Notice(notice_id, "test", _TITLES["test"][language], _TEST[language], f"{origin}/")


def title_of(kind: NoticeKind, language: Language) -> str:
    return _TITLES[kind][language]


def body_of(
    language: Language,
    *,
    game: Text,
    seats: int,
    task: Text | None,
    now: datetime,
    deadline: datetime | None,
    outcome: Outcome | None,
) -> str:
    # Names are left out: in a chat service, a name could be a link or ping a whole group.
    sentences = [_TABLE[language].format(game=game[language], seats=seats)]
    if task is not None:
        sentences.append(task[language])
    if deadline is not None:
        # Cut to its minute, a deadline that is seconds away would seem to have passed.
        seconds = ":%S" if deadline - now < timedelta(hours=1) else ""
        at = deadline.astimezone(UTC).strftime(f"%Y-%m-%d %H:%M{seconds}")
        left = _roughly(deadline - now, language)
        sentences.append(_TIME_LEFT[language].format(left=left, at=at))
    if outcome is not None:
        sentences.append(_OUTCOMES[outcome][language])
    return ("" if language == "zh" else " ").join(sentences)


def _roughly(span: timedelta, language: Language) -> str:
    """Rounded down, in the largest unit of which there are at least two."""
    seconds = int(span.total_seconds())
    size, words = next((unit for unit in _UNITS if seconds >= 2 * unit[0]), _UNITS[-1])
    return (words if seconds >= 2 else _LAST_SECOND)[language].format(seconds // size)
