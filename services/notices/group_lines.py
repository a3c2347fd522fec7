"""What a group chat is told. It holds only what a spectator sees, and names that cannot act."""

import string
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import Final, NamedTuple

from domain.kernel.texts import Language, Text
from domain.match.deleted import in_language, room_without
from domain.match.match import Match
from infra.group_channels import CallKind
from services.notices.messages import OUTCOMES, sentences, table_words, time_left

_CALLS: Final = {
    "waiting": Text("等待 {names}", "Waiting for {names}"),
    "reminder": Text("时间快到了：等待 {names}", "Time runs short: waiting for {names}"),
    "nudge": Text("有人在催：等待 {names}", "A nudge: waiting for {names}"),
}
_NEWS: Final = {
    "started": Text("对局开始了", "A match has started"),
    "ended": Text("对局结束了", "A match has ended"),
}
_NAMED: Final = Text("「{name}」", "“{name}”:")
_AWAITED: Final = Text("{names}：{left}", "{names}: {left}")
_WON: Final = Text("{names} 获胜。", "Won by {names}.")
_COMMA: Final = Text("、", ", ")

_FULL_WIDTH: Final = ord("！") - ord("!")
_INERT: Final = {
    **{ord(mark): ord(mark) + _FULL_WIDTH for mark in string.punctuation if mark not in "-',"},
    # Some services take the wide forms of these for a host's dot or for a mention too.
    **dict.fromkeys(map(ord, ".。@"), ord("·")),
}


class Line(NamedTuple):
    title: str
    body: str


class Called(NamedTuple):
    name: str
    deadline: datetime | None


def inert(name: str) -> str:
    """Still readable, but no service finds a mention, a link, a command or markup in it."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split())
    return "".join(filter(str.isprintable, plain)).translate(_INERT)


def call_line(
    match: Match,
    kind: CallKind,
    called: Sequence[Called],
    language: Language,
    zone: str | None,
    now: datetime,
) -> Line:
    by_time_left: dict[str, list[str]] = {}
    for name, deadline in called:
        if deadline is not None:
            by_time_left.setdefault(time_left(deadline, now, zone, language), []).append(name)
    times = [
        left
        if len(names) == len(called)
        else _AWAITED[language].format(names=_listed(names, language), left=left)
        for left, names in by_time_left.items()
    ]
    title = _CALLS[kind][language].format(names=_listed([each.name for each in called], language))
    return Line(title, sentences([*times, *_table(match, language)], language))


def news_line(match: Match, language: Language) -> Line:
    room = room_without(match.room, match.deleted)
    if room.status == "playing":
        # It names nobody, since some of them may be asleep.
        return Line(_NEWS["started"][language], sentences(_table(match, language), language))
    names = [in_language(room.at(seat).name, language) for seat in room.winners or ()]
    winners = _listed(names, language)
    is_won = room.result == "victory" and winners
    result = _WON[language].format(names=winners) if is_won else OUTCOMES["undecided"][language]
    return Line(_NEWS["ended"][language], sentences([*_table(match, language), result], language))


def _table(match: Match, language: Language) -> list[str]:
    name = match.room.terms.name
    named = [_NAMED[language].format(name=inert(name))] if name else []
    return [*named, table_words(match.game.title, match.header.setup.seats, language)]


def _listed(names: Sequence[str], language: Language) -> str:
    return _COMMA[language].join(map(inert, names))
