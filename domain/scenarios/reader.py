"""Reads a scenario file."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, Final, cast, get_args

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.game import Game, OptionField, Setup
from domain.kernel.texts import Texts
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.stage import SanguoshaStage
from domain.scenarios.dealing import deal
from domain.scenarios.document import keyed, load, rekeyed
from domain.scenarios.model import Expectation, Result, Scenario, Step
from domain.scenarios.names import CardName, Names, Vocabulary
from domain.scenarios.possible import check_possible
from domain.scenarios.stage import Key, Layout, Stage, Start
from domain.scenarios.values import each, flag, items, number, optional, required, text, within
from domain.soul_sync import stage as soul_sync

_KEYS: Final = (
    *("title", "game", "options", "start", "round", "stop_at", "deck", "discard"),
    *("seats", "steps", "expect", "result"),
)
_STEP_KEYS: Final = Step.__struct_fields__[1:]
_MAX_ROUND: Final = 1000


def read_scenario(data: bytes) -> Scenario:
    """Raises `BadInput`, naming the key at fault."""
    document = keyed(load(data), _KEYS)
    titles = {game.id: game.title for game in GAMES.values()}
    game_id = optional(document, "game", Vocabulary("game", GAMES, titles, "").resolve)
    game = GAMES[game_id or next(iter(GAMES))]
    stage = stage_for(game)
    seats = required(document, "seats", items)
    options = optional(document, "options", lambda value: _options(game, value)) or {}
    setup = game.settle(len(seats), {**stage.default_options, **options}, None)
    return _Reader(game, stage, setup).scenario(document)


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


class _Reader:
    def __init__(self, game: Game[Any], stage: Stage[Any], setup: Setup) -> None:
        self._game = game
        self._stage = stage
        self._setup = setup
        self._catalog = game.catalog(setup)
        self._names = Names(self._catalog, [*stage.deck(setup), *stage.extras(setup)])
        self._seat = number(1, setup.seats)

    def scenario(self, document: Mapping[str, Any]) -> Scenario:
        layout = self._layout(document)
        steps = optional(document, "steps", items) or []
        return Scenario(
            title=optional(document, "title", text) or "",
            game=self._game,
            stage=self._stage,
            setup=self._setup,
            card_ids=frozenset(kind.id for kind in self._catalog.cards),
            opening=() if layout.start == "setup" else tuple(self._stage.lay(self._setup, layout)),
            start=layout.start,
            round=layout.round,
            stop_at=optional(document, "stop_at", self._seat),
            steps=tuple(self._step(*step) for step in enumerate(steps, 1)),
            expectations=tuple(self._expectations(optional(document, "expect", items) or [])),
            result=optional(document, "result", self._result) or Result(),
        )

    def _layout(self, document: Mapping[str, Any]) -> Layout:
        start = optional(document, "start", Vocabulary("start", get_args(Start), {}).resolve)
        keys = self._stage.seat_keys
        seats: list[dict[str, Any]] = []
        # For each place of a seat's, the table and the key under which its cards belong.
        slots: dict[str, tuple[dict[str, Any], str]] = {}
        for seat, value in enumerate(items(document["seats"]), 1):
            with within(f"seat {seat}"):
                seats.append(given := self._values(keyed(value, keys), keys))
            for key in given:
                if keys[key].kind == "cards" and keys[key].by_name:
                    slots |= {f"seat {seat}: {key}: {x}": (given[key], x) for x in given[key]}
                elif keys[key].kind == "cards":
                    slots[f"seat {seat}: {key}"] = given, key
        seats += [{} for _ in range(len(seats), self._setup.seats)]
        places = {place: table[key] for place, (table, key) in slots.items()}
        for key in ("deck", "discard"):
            places[key] = optional(document, key, each(self._card)) or ()

        if start == "setup" and (laid := [*chain(*seats), *filter(places.get, places)]):
            raise BadInput(f'{laid[0]}: with start = "setup" the game deals everything itself')

        dealt = deal(places, self._names.cards)
        for place, (table, key) in slots.items():
            table[key] = dealt[place]
        deck = self._stage.deck(self._setup)
        if outsider := next((card for card in dealt["deck"] if card not in deck), None):
            raise BadInput(f"deck: {outsider.name!r} is never in the draw pile")
        placed = {card for cards in dealt.values() for card in cards}
        pile = (*dealt["deck"], *(card for card in deck if card not in placed))
        round_ = optional(document, "round", number(1, self._stage.last_round)) or 1
        layout = Layout(cast(Start, start or "play"), tuple(seats), pile, dealt["discard"], round_)
        check_possible(layout, keys)
        return layout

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
                    raise BadInput(f"{found!r} is declared as a {keys[other].by_name}: use {other}")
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
        with within(f"step {place}"):
            table = keyed(value, _STEP_KEYS)
            return Step(
                place,
                seat=required(table, "seat", self._seat),
                do=required(table, "do", names.actions.resolve),
                skill=optional(table, "skill", names.effects.resolve),
                cards=optional(table, "cards", each(self._card)),
                targets=optional(table, "targets", each(self._seat)),
                mode=optional(table, "mode", self._mode),
                to=optional(table, "to", names.actions.resolve),
                on=optional(table, "on", self._seat),
                refused=optional(table, "refused", flag) or False,
                generals=optional(table, "generals", each(names.characters.resolve)),
            )

    def _mode(self, value: object) -> str:
        numbered = type(value) is int and 0 <= value < _MAX_ROUND
        return self._names.modes.resolve(str(value) if numbered else value)

    def _expectations(self, values: list[Any]) -> Iterator[Expectation]:
        keys = self._stage.expect_keys
        for place, value in enumerate(values, 1):
            with within(f"expect {place}"):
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
