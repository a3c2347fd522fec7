"""The rulings that ship with the package: questions, each with a scenario that proves its answer.

`questions.toml` has their words and their order, and `scenarios/<group>/<id>.toml` their files.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from domain.games import GAMES, cached_until_install
from domain.kernel.game import Catalog
from domain.kernel.texts import Language, Text


class Group(Struct, frozen=True):
    id: str
    name: Text


class Ruling(Struct, frozen=True):
    id: str
    group: str
    game: str
    question: Text
    answer: Text
    example: int | None
    """Its number, if it is a worked example of the timeline. Some have several cases."""
    about: tuple[str, ...]
    """The keys of its characters', skills', cards' and roles' names."""


class Gallery(Struct, frozen=True):
    groups: tuple[Group, ...]
    rulings: Mapping[str, Ruling]
    names: Mapping[str, Text]
    """Of all that a ruling could be about, under the catalogs' keys."""


class _Words(Struct, frozen=True, forbid_unknown_fields=True):
    question: Text
    answer: Text
    example: int | None = None


@cached_until_install
def gallery() -> Gallery:
    catalogs = {game.id: game.catalog(None) for game in GAMES.values()}
    groups, rulings = [], {}
    for group in tomllib.loads(_read("questions.toml"))["groups"]:
        groups.append(msgspec.convert(group, Group))
        for id_, words in msgspec.convert(group["rulings"], dict[str, _Words]).items():
            scenario = tomllib.loads(_scenario_file(group["id"], id_))
            game = scenario.get("game", next(iter(GAMES)))
            about = _about(scenario, words, catalogs[game])
            rulings[id_] = Ruling(
                id_, group["id"], game, words.question, words.answer, words.example, about
            )
    names = {key: each.texts[key] for each in catalogs.values() for key in _subjects(each)}
    return Gallery(tuple(groups), rulings, names)


def scenario_text(ruling: Ruling, language: Language) -> str:
    """Its file, with the question as the title."""
    title = msgspec.json.encode(ruling.question[language]).decode()
    return f"title = {title}\n{_scenario_file(ruling.group, ruling.id)}"


def _scenario_file(group: str, id_: str) -> str:
    return _read(f"scenarios/{group}/{id_}.toml")


def _read(path: str) -> str:
    return files(__name__).joinpath(path).read_text("utf-8")


def _subjects(catalog: Catalog) -> list[str]:
    skills = [id_ for each in catalog.characters for id_ in (*each.skills, *each.gains)]
    skills += [each.id for each in catalog.skills]
    named = [*skills, *(each.id for each in catalog.cards), *catalog.roles]
    return [f"character.{each.id}" for each in catalog.characters] + [f"name.{x}" for x in named]


def _about(scenario: Mapping[str, Any], words: _Words, catalog: Catalog) -> tuple[str, ...]:
    """What is both on its table and in its words. A card that only fills a hand is not."""
    written = {word.partition(" ")[0] for word in _strings(scenario)}
    generals = {seat.get("general") for seat in scenario["seats"]}
    seated = [each for each in catalog.characters if each.id in generals]
    skills = {skill for each in seated for skill in each.skills}
    present = {*written, *skills, *catalog.roles, *_role_skills(catalog)}
    named = [
        key
        for key in dict.fromkeys(_subjects(catalog))
        if key.removeprefix("name.") in present and _mentions(words, catalog.texts[key])
    ]
    # A character who is there just to be hit has no part in the ruling.
    characters = [
        key
        for each in seated
        if _mentions(words, catalog.texts[key := f"character.{each.id}"])
        or any(f"name.{skill}" in named for skill in each.skills)
    ]
    return (*characters, *named)


def _role_skills(catalog: Catalog) -> list[str]:
    return [skill.id for skill in catalog.skills if "role" in skill.traits]


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _mentions(words: _Words, name: Text) -> bool:
    """In both languages, since either alone has false friends: 杀 is also "kill"."""
    english = re.compile(rf"\b{re.escape(name.en)}(?:e?s)?\b", re.IGNORECASE)
    texts = words.question, words.answer
    return any(name.zh in x.zh for x in texts) and any(english.search(x.en) for x in texts)
