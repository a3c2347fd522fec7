"""History, statistics and standings as CSV that Excel opens correctly."""

import csv
import io
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Final

from domain.games import GAMES
from domain.kernel.texts import Language, Text, Texts
from domain.match.deleted import in_language
from projections.answers import HistoryEntry, HistoryPage, Leaderboard, Statistics, Tally
from projections.clubs import ClubStandings
from projections.seasons import SeasonStanding

_WORDS: Final = {
    "id": Text("对局", "match"),
    "game": Text("游戏", "game"),
    "finished_at": Text("结束时间 (UTC)", "finished (UTC)"),
    "seat": Text("座位", "seat"),
    "role": Text("身份", "role"),
    "character": Text("武将", "general"),
    "result": Text("结果", "result"),
    "rounds": Text("轮数", "rounds"),
    "damage_dealt": Text("造成伤害", "damage dealt"),
    "damage_taken": Text("受到伤害", "damage taken"),
    "healing": Text("回复", "healing"),
    "kills": Text("击杀", "kills"),
    "score": Text("得分", "score"),
    "rating": Text("等级分", "rating"),
    "rating_change": Text("等级分变化", "rating change"),
    "players": Text("玩家", "players"),
    "held": Text("换人", "substitution"),
    "substitute": Text("替补", "substitute"),
    "handed_over": Text("交给替补", "handed over"),
    "fork_of": Text("续自对局", "fork of"),
    "group": Text("分类", "group"),
    "name": Text("名称", "name"),
    "played": Text("场次", "played"),
    "matches": Text("对局数", "matches"),
    "wins": Text("胜", "wins"),
    "losses": Text("负", "losses"),
    "draws": Text("平", "draws"),
    "win_rate": Text("胜率", "win rate"),
    "rank": Text("名次", "rank"),
    "mu": Text("μ", "mu"),
    "sigma": Text("σ", "sigma"),
    "byes": Text("轮空", "byes"),
    "points": Text("赛季积分", "points"),
    "overall": Text("总计", "overall"),
    "win": Text("胜", "win"),
    "loss": Text("负", "loss"),
    "draw": Text("平", "draw"),
    "aborted": Text("中止", "aborted"),
}
_DEEDS: Final = ("damage_dealt", "damage_taken", "healing", "kills")
_HISTORY: Final = (
    *("finished_at", "id", "game", "seat", "role", "character", "result", "rounds"),
    *(*_DEEDS, "rating", "rating_change", "players", "score", "held", "fork_of"),
)
_WAYS_HELD: Final = ("substitute", "handed_over")
_TALLY: Final = ("played", "wins", "losses", "draws", "win_rate", *_DEEDS, "matches")
_STANDING: Final = ("rank", "name", "rating", "mu", "sigma", "played", "wins")
_ENTRANT: Final = ("rank", "name", "played", "wins", "byes", "points")
_CLUB_MEMBER: Final = ("rank", "name", "played", "wins", "score")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_READ_AS_TEXT: Final = re.compile(
    r"\s*(?:[=+\-@].*|[\d\s.,:/%$¥()-]*\d(?:e[+-]?\d+)?[\s.%)]*|true|false)|[\t\r].*",
    re.IGNORECASE | re.DOTALL,
)


async def history_csv(pages: AsyncIterator[HistoryPage], language: Language) -> bytes:
    file = bytearray(_heading(_HISTORY, language))
    async for page in pages:
        texts = {game: _texts(game, page.former_names) for game in GAMES}
        rows = (_history_row(entry, texts[entry.game], language) for entry in page.matches)
        file += _lines(rows, language)
    return bytes(file)


def statistics_csv(statistics: Statistics, language: Language) -> bytes:
    texts = _texts(statistics.game, statistics.former_names)

    def row(group: str, prefix: str, tally: Tally) -> list[object]:
        name = _named(texts, prefix, tally.id, language)
        return [_WORDS[group][language], name, *(getattr(tally, field) for field in _TALLY)]

    rows = [
        row("overall", "", statistics.overall),
        *(row("role", "name", tally) for tally in statistics.roles),
        *(row("character", "character", tally) for tally in statistics.characters),
    ]
    return _heading(("group", "name", *_TALLY), language) + _lines(rows, language)


def leaderboard_csv(leaderboard: Leaderboard, language: Language) -> bytes:
    rows = ([getattr(player, field) for field in _STANDING] for player in leaderboard.players)
    return _heading(_STANDING, language) + _lines(rows, language)


def season_csv(standings: Iterable[SeasonStanding], language: Language) -> bytes:
    rows = ([getattr(entrant, field) for field in _ENTRANT] for entrant in standings)
    return _heading(_ENTRANT, language) + _lines(rows, language)


def club_csv(standings: ClubStandings, language: Language) -> bytes:
    rows = (
        [GAMES[each.game].title[language], *(getattr(player, field) for field in _CLUB_MEMBER)]
        for each in standings.games
        for player in each.players
    )
    return _heading(("game", *_CLUB_MEMBER), language) + _lines(rows, language)


def _texts(game: str, former_names: Mapping[str, Text]) -> Texts:
    former = {f"character.{id}": name for id, name in former_names.items()}
    return {**former, **GAMES[game].catalog(None).texts}


def _history_row(entry: HistoryEntry, texts: Texts, language: Language) -> list[object]:
    characters = (_named(texts, "character", id, language) or id for id in entry.characters)
    in_words: Mapping[str, object] = {
        "game": GAMES[entry.game].title[language],
        "role": _named(texts, "name", entry.role, language),
        "character": " | ".join(characters),
        "result": _WORDS[entry.result][language],
        "players": " | ".join(_holders(entry)),
        "held": " | ".join(_WORDS[way][language] for way in _WAYS_HELD if getattr(entry, way)),
        "fork_of": entry.fork and entry.fork.parent,
    }
    return [in_words[field] if field in in_words else getattr(entry, field) for field in _HISTORY]


def _holders(entry: HistoryEntry) -> Iterator[str]:
    for seat, first in enumerate(entry.players, 1):
        yield " → ".join([first, *(each.name for each in entry.substitutes if each.seat == seat)])


def _named(texts: Texts, prefix: str, key: str | None, language: Language) -> str | None:
    text = texts.get(f"{prefix}.{key}")
    return key if text is None else text[language]


def _heading(fields: Iterable[str], language: Language) -> bytes:
    # Without the byte order mark, Excel reads UTF-8 in the system's own code page.
    return BOM_UTF8 + _lines([[_WORDS[field][language] for field in fields]], language)


def _lines(rows: Iterable[Sequence[object]], language: Language) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps a `;` in a name from starting a cell where that is the separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return in_language(text.getvalue(), language).encode()


def _cell(value: object) -> object:
    match value:
        case str() if _NOT_READ_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", value)):
            return "'" + value
        case float():
            return round(value, 4)
        case datetime():
            return value.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S")
    return value
