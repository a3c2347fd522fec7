"""Reads a scenario file."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, Final, Literal, cast, get_args

from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.causes import because, term
from domain.kernel.errors import BadInput
from domain.kernel.game import Game, OptionField, Setup
from domain.kernel.play import fold
from domain.kernel.texts import Texts
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.stage import SanguoshaStage
from domain.scenarios.dealing import Path, deal
from domain.scenarios.document import folded, keyed, rekeyed, source
from domain.scenarios.memory import Memory, unpacked
from domain.scenarios.model import NEXT_PROMPT, Expectation, Result, Scenario, Step
from domain.scenarios.names import CardName, Names, Vocabulary
from domain.scenarios.possible import check_possible
from domain.scenarios.recalling import in_recalled_order, playable, recalled_setup, recalled_table
from domain.scenarios.stage import Key, Layout, Stage, Start
from domain.scenarios.values import (
    MAX_ITEMS,
    each,
    flag,
    items,
    number,
    optional,
    required,
    text,
)
from domain.scenarios.wording import at, within
from domain.scenarios.writer import plain
from domain.soul_sync import stage as soul_sync

SETTING_KEYS: Final = ("title", "game", "options", "start", "round", "deck", "discard", "seats")
KEYS: Final = (
    *("title", "game", "options", "start", "round", "stop_at", "steps", "discard", "deck"),
    *("memory", "seats", "expect", "result"),
)
"""In the order in which they are written."""
_STEP_KEYS: Final = Step.__struct_fields__[1:]
_MAX_ROUND: Final = 1000


def read_scenario(data: bytes) -> Scenario:
    """Raises `BadInput`, naming the key at fault."""
    return scenario_of(keyed(source(data)[1], KEYS))


def scenario_of(document: Mapping[str, Any]) -> Scenario:
    titles = {game.id: game.title for game in GAMES.values()}
    game_id = optional(document, "game", Vocabulary("game", GAMES, titles, "").resolve)
    game = GAMES[game_id or next(iter(GAMES))]
    stage = stage_for(game)
    seats = required(document, "seats", items)
    memory = optional(document, "memory", lambda value: playable(game, unpacked(value)))
    options = optional(document, "options", lambda value: _options(game, value)) or {}
    setup = game.settle(len(seats), {**stage.default_options, **options}, None)
    if memory is not None:
        with within("memory"):
            setup = recalled_setup(game, setup, memory)
    return _Reader(game, stage, setup, memory).scenario(document, options)


def stage_for(game: Game[Any]) -> Stage[Any]:
    return SanguoshaStage(game) if isinstance(game, Sanguosha) else soul_sync.STAGE


def _options(game: Game[Any], value: object) -> dict[str, Any]:
    fields = {field.name: field for field in game.option_fields}
    texts = game.catalog(None).texts
    table = keyed(value, fields)
    return {name: required(table, name, _option_reader(fields[name], texts)) for name in table}


def _option_reader(field: OptionField, texts: Texts) -> Callable[[Any], Any]:
    match field.kind:
        case "flag":
            return flag
        case "number":
            return number(field.low, field.high)
        case "characters":
            ids = [key.partition(".")[2] for key in texts if key.startswith("character.")]
            words = Vocabulary("character", ids, texts, "character.")
        case _:
            words = Vocabulary("value", field.choices, texts, f"option.{field.name}.")
    if field.kind == "one":
        return words.resolve
    return lambda value: list(
        each(words.resolve)(value.split(",") if isinstance(value, str) else value)
    )


def _is_id(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[a-z0-9_.]{1,80}", value) is not None


class _Reader:
    def __init__(
        self, game: Game[Any], stage: Stage[Any], setup: Setup, memory: Memory | None
    ) -> None:
        self._memory = memory
        self._game = game
        self._stage = stage
        self._setup = setup
        self._catalog = game.catalog(setup)
        self._names = Names(self._catalog, [*stage.deck(setup), *stage.extras(setup)])
        self._seat = number(1, setup.seats)

    def scenario(self, document: Mapping[str, Any], options: dict[str, Any]) -> Scenario:
        layout, named = self._layout(document)
        steps = optional(document, "steps", items) or []
        title = optional(document, "title", text) or ""
        opening = () if layout.start == "setup" else tuple(self._stage.lay(self._setup, layout))
        table = fold(self._game, self._setup, opening)[0]
        if self._memory is not None and layout.start == "midway":
            with within("memory"):
                table = recalled_table(self._stage, self._names.cards, table, layout, self._memory)
        setting = {"title": title, "game": self._game.id, "options": options, "start": layout.start}
        return Scenario(
            title=title,
            game=self._game,
            stage=self._stage,
            setup=self._setup,
            card_ids=frozenset(kind.id for kind in self._catalog.cards),
            opening=opening,
            table=table,
            memory=self._memory,
            setting={**setting, "round": layout.round, **named},
            start=layout.start,
            round=layout.round,
            stop_at=optional(document, "stop_at", self._stop),
            steps=tuple(self._step(*step) for step in enumerate(steps, 1)),
            expectations=tuple(self._expectations(optional(document, "expect", items) or [])),
            result=optional(document, "result", self._result) or Result(),
        )

    def _stop(self, value: object) -> int | Literal["prompt"]:
        return NEXT_PROMPT if folded(str(value)[:20]) == NEXT_PROMPT else self._seat(value)

    def _layout(self, document: Mapping[str, Any]) -> tuple[Layout, dict[str, Any]]:
        """And its seats and piles as they are named, before any card is dealt."""
        start = optional(document, "start", Vocabulary("start", get_args(Start), {}).resolve)
        if (start == "midway") != (self._memory is not None) and start != "setup":
            raise BadInput(at("memory", cause=because("memory_needs_midway")))
        keys = self._stage.seat_keys
        if start == "midway":
            # A match can leave a seat with less HP than a file may give it.
            keys = {
                **keys,
                **{x: replace(keys[x], low=-999) for x in ("hp", "max_hp") if x in keys},
            }
        seats: list[dict[str, Any]] = []
        # For each place of a seat's, the table and the key under which its cards belong.
        slots: dict[Path, tuple[dict[str, Any], str]] = {}
        for seat, value in enumerate(items(document["seats"]), 1):
            with within(seat):
                seats.append(given := self._values(keyed(value, keys), keys))
            for key in given:
                if keys[key].kind == "cards" and keys[key].by_name:
                    slots |= {(seat, key, x): (given[key], x) for x in given[key]}
                elif keys[key].kind == "cards":
                    slots[seat, key] = given, key
        seats += [{} for _ in range(len(seats), self._setup.seats)]
        places = {place: table[key] for place, (table, key) in slots.items()}
        for key in ("deck", "discard"):
            places[(key,)] = optional(document, key, each(self._card)) or ()

        if start == "setup" and (laid := [*chain(*seats), *chain(*filter(places.get, places))]):
            raise BadInput(at(laid[0], cause=because("dealt_by_the_game")))

        named = plain({"deck": places[("deck",)], "discard": places[("discard",)], "seats": seats})
        # A match's table names every card, so one that an edit adds must come out of the piles.
        yielding: list[Path] = [("deck",), ("discard",)] if start == "midway" else []
        stock = in_recalled_order(self._names.cards, self._memory)
        dealt = deal(places, stock, self._names.words, yielding)
        top, discard = dealt[("deck",)], dealt[("discard",)]
        for place, (table, key) in slots.items():
            table[key] = dealt[place]
        deck = self._stage.deck(self._setup)
        if outsider := next((card for card in top if card not in deck), None):
            name = self._names.words.name(outsider.name)
            raise BadInput(at("deck", cause=because("never_in_the_pile", card=name)))
        placed = {card for cards in dealt.values() for card in cards}
        pile = (*top, *(card for card in deck if card not in placed))
        round_ = optional(document, "round", number(1, self._stage.last_round)) or 1
        layout = Layout(cast(Start, start or "play"), tuple(seats), pile, discard, round_)
        check_possible(layout, keys)
        return layout, named

    def _values(self, table: Mapping[str, Any], keys: Mapping[str, Key]) -> dict[str, Any]:
        return {key: required(table, key, partial(self._value, key, keys)) for key in table}

    def _value(self, name: str, keys: Mapping[str, Key], value: object) -> Any:
        read = self._value_reader(name, keys[name])
        if not keys[name].by_name:
            return read(value)
        table = rekeyed(value, partial(self._entry, name, keys))
        return {entry: required(table, entry, read) for entry in table}

    def _entry(self, name: str, keys: Mapping[str, Key], word: str) -> str:
        """The id of a pile or a mark. The one is easily taken for the other."""
        known = {x: self._vocabulary(key.by_name, key) for x, key in keys.items() if key.by_name}
        if known[name].get(word) is None:
            for other, vocabulary in known.items():
                if (found := vocabulary.get(word)) is not None:
                    said, kind = self._names.words.name(found), term(keys[other].by_name)
                    raise BadInput(because("declared_otherwise", name=said, kind=kind, key=other))
        return known[name].resolve(word)

    def _value_reader(self, name: str, key: Key) -> Callable[[Any], Any]:
        match key.kind:
            case "number":
                return number(key.low, key.high)
            case "flag":
                return flag
            case "choice":
                return Vocabulary(name, key.choices, self._names.texts).resolve
            case "character":
                return self._names.characters.resolve
            case "characters":
                return each(self._names.characters.resolve)
            case "skills":
                skills = each(self._vocabulary("skill", key).resolve)
                return lambda value: tuple(dict.fromkeys(skills(value)))
            case "names":
                return each(self._names.card_ids.resolve)
            case "seats":
                return each(self._seat)
            case "cards":
                return each(self._names.card if key.disguises else self._card)

    def _vocabulary(self, kind: str, key: Key) -> Vocabulary:
        """An installed pack that the table leaves out has no texts, and lends it no names."""
        texts = self._names.texts
        return Vocabulary(kind, [id_ for id_ in key.choices if f"name.{id_}" in texts], texts)

    def _card(self, value: object) -> CardName:
        name = self._names.card(value)
        self._names.check_printed(name)
        return name

    def _step(self, place: int, value: object) -> Step:
        names = self._names
        with within(because("step", n=place)):
            table = keyed(value, _STEP_KEYS)
            asked = optional(table, "asked", lambda kind: folded(text(kind)))
            if asked is None and "option" in table:
                raise BadInput(at("option", cause=because("option_needs_asked")))

            def word(resolve: Callable[[Any], str]) -> Callable[[Any], str]:
                """A prompt may use ids that have no name, and a recorded step repeats them."""
                return lambda x: x if asked and _is_id(x) else resolve(x)

            return Step(
                place,
                seat=required(table, "seat", self._seat),
                do=required(table, "do", word(names.actions.resolve)),
                skill=optional(table, "skill", word(names.effects.resolve)),
                cards=optional(table, "cards", each(self._copy if asked else self._card)),
                targets=optional(table, "targets", each(self._seat)),
                mode=optional(table, "mode", word(self._mode)),
                to=optional(table, "to", word(names.actions.resolve)),
                on=optional(table, "on", self._seat),
                refused=optional(table, "refused", flag) or False,
                generals=optional(table, "generals", each(names.characters.resolve)),
                asked=asked or None,
                option=optional(table, "option", number(1, MAX_ITEMS)) or 1,
            )

    def _copy(self, value: object) -> CardName:
        if not isinstance(value, str) or "#" not in value:
            return self._card(value)
        name, _, copy = value.rpartition("#")
        return replace(self._card(name.strip()), copy=number(1, MAX_ITEMS)(copy))

    def _mode(self, value: object) -> str:
        numbered = type(value) is int and 0 <= value < _MAX_ROUND
        return self._names.modes.resolve(str(value) if numbered else value)

    def _expectations(self, values: list[Any]) -> Iterator[Expectation]:
        keys = self._stage.expect_keys
        for place, value in enumerate(values, 1):
            with within(because("expectation", n=place)):
                table = keyed(value, ("seat", *keys))
                seat = required(table, "seat", self._seat)
                del table["seat"]
                wanted = self._values(table, keys)
            for key, given in wanted.items():
                named = given if keys[key].by_name else {None: given}
                yield from (Expectation(seat, key, named[name], name) for name in named)

    def _result(self, value: object) -> Result:
        table = keyed(value, Result.__struct_fields__)
        effects = each(self._names.effects.resolve)
        return Result(
            winners=optional(table, "winners", each(self._seat)),
            round=optional(table, "round", number(0, _MAX_ROUND)),
            current=optional(table, "current", self._seat),
            discarded=optional(table, "discarded", each(self._card)) or (),
            fired=optional(table, "fired", effects) or (),
            not_fired=optional(table, "not_fired", effects) or (),
        )
