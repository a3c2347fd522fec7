"""A finished match as text to read."""

import unicodedata
from collections.abc import Iterator
from typing import Final

from domain.kernel.cards import OMNISCIENT, Viewer
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Abandoned, Event, Forked
from domain.kernel.secrets import see
from domain.kernel.texts import Language, Text, Texts, render
from domain.match.events import Conceded, Dissolved, Substituted
from domain.match.origin import origin_of
from domain.match.times import iso
from domain.replay.record import Record
from domain.replay.seat_names import names_in

_TITLE: Final = Text("{game}，{seats} 人，{time}", "{game}, {seats} seats, {time}")
_BOT: Final = Text("机器人", "bot")
_CONCEDED: Final = Text("{who}认输，由机器人接手", "{who} concedes, and a bot plays on")
_SUBSTITUTED: Final = Text("{name} 作为替补接手 {seat} 号位", "{name} takes over seat {seat}")
_DISSOLVED: Final = {
    "vote": Text("众人同意散局，不计分", "The players agree to end the match, unrated"),
    "operator": Text("站长结束了对局，不计分", "The operator ends the match, unrated"),
}
_ABANDONED: Final = Text("规则出错，本次结算作废", "The rules failed; this resolution is given up")
_ORIGIN: Final = Text(
    "本局是对局 {parent} 自第 {at} 条事件起的续局，不计分。第 {begins} 条之前的经过沿用原局。",
    "An unrated fork of match {parent} at its event {at}. All before event {begins} is inherited.",
)
_FORKED: Final = Text(
    "续局从这里开始，牌堆不变", "A fork begins here, with the draw pile as it was"
)
_FORKED_AND_SHUFFLED: Final = Text(
    "续局从这里开始，牌堆里没人见过的牌已重洗",
    "A fork begins here, with the draw pile's unseen cards shuffled",
)
_NO_WINNER: Final = Text("胜方已认输，无人获胜", "No winner: the winning side had conceded")
_ENDINGS: Final = {
    "victory": Text("胜者：{winners}", "Winners: {winners}"),
    "draw": Text("平局", "The match is a draw"),
    "aborted": Text("对局中止", "The match was aborted"),
}


def transcript(record: Record, language: Language, viewer: Viewer = OMNISCIENT) -> str:
    """Each sentence begins with its event's `seq`. A seat as `viewer` reads what it saw."""
    check_viewer(record, viewer)
    game, texts = record.game, record.game.catalog(record.setup).texts
    name_of = names_in(record, texts, language)

    def sentence(event: Event) -> str | None:
        if type(event) is Conceded:
            return _CONCEDED[language].format(who=name_of(event.seat))
        if type(event) is Substituted:
            return _SUBSTITUTED[language].format(name=event.name, seat=event.seat)
        if type(event) is Dissolved:
            return _DISSOLVED[event.by][language]
        if type(event) is Abandoned:
            return _ABANDONED[language]
        if type(event) is Forked:
            return (_FORKED_AND_SHUFFLED if event.unseen else _FORKED)[language]
        return None

    lines = list(_heading(record, texts, language))
    played = dict(record.played)
    for seq, event in enumerate(record.events, 1):
        words = sentence(event)
        if words is None and seq in played:
            name_of.follow(event)
            visible = see(game, event, viewer)
            phrase = None if visible is None else game.narrate(visible)
            words = None if phrase is None else render(phrase, texts, language, name_of)
            if game.landmark(event) == "turn":
                lines.append("")
        if words is not None:
            lines.append(f"{seq:>5}  {words}")
    end = record.end
    winners = ("、" if language == "zh" else ", ").join(map(name_of, end.winners))
    ending = _NO_WINNER if end.result == "victory" and not winners else _ENDINGS[end.result]
    lines += ["", ending[language].format(winners=winners)]
    return "".join(printable(line) + "\n" for line in lines)


def check_viewer(record: Record, viewer: Viewer) -> None:
    if viewer > record.setup.seats:
        raise BadInput(because("viewer_out_of_range", n=record.setup.seats))


def _heading(record: Record, texts: Texts, language: Language) -> Iterator[str]:
    time = iso(record.started_at)[:16].replace("T", " ") + " UTC"
    title = record.game.title[language]
    yield _TITLE[language].format(game=title, seats=record.setup.seats, time=time)
    if (origin := origin_of(record.header, record.events)) is not None:
        yield _ORIGIN[language].format(parent=origin.parent, at=origin.at, begins=origin.begins)
    results = record.game.summarize(record.setup, record.events).seats
    for seat, result in zip(record.seats, results, strict=True):
        characters = [f"character.{each}" for each in result.characters or (result.character,)]
        keys = (*characters, f"name.{result.role}")
        holders = " → ".join([*(each.name for each in seat.formerly), seat.name])
        facts = [holders, *(texts[key][language] for key in keys if key in texts)]
        if seat.bot is not None:
            facts.append(_BOT[language])
        yield f"{seat.seat:>5}  {' · '.join(facts)}"
    yield ""


def printable(line: str) -> str:
    """A file's text cannot then start a new line, or send the terminal a command."""
    if line.isprintable():
        return line
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe else c for c in line)
