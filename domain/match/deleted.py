"""How someone is shown once their account is gone. The log itself keeps the name that it has."""

from collections.abc import Container, Iterable
from typing import Final

from msgspec.structs import replace

from domain.kernel.events import Event
from domain.kernel.texts import Language, Text
from domain.match.events import Joined, Renamed, Substituted
from domain.match.room import Room

DELETED_NAME: Final = "已注销/Deleted"
"""Nobody has it, since a name holds no slash."""
DELETED_WORDS: Final = Text("已注销", "(deleted)")


def in_language(text: str, language: Language) -> str:
    return text.replace(DELETED_NAME, DELETED_WORDS[language])


def people_in(events: Iterable[Event]) -> dict[int, str]:
    """The player behind each member's number, those who left included."""
    arrivals = (each for each in events if type(each) is Joined or type(each) is Substituted)
    return {each.member: each.player for each in arrivals if each.player is not None}


def event_without(event: Event, members: Container[int]) -> Event:
    if isinstance(event, Joined | Renamed | Substituted) and event.member in members:
        return replace(event, name=DELETED_NAME)
    return event


def room_without(room: Room, members: Container[int]) -> Room:
    shown = []
    for member in room.members:
        formerly = tuple(
            replace(each, name=DELETED_NAME) if each.number in members else each
            for each in member.formerly
        )
        name = DELETED_NAME if member.number in members else member.name
        shown.append(replace(member, name=name, formerly=formerly))
    return replace(room, members=tuple(shown))
