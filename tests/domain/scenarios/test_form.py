"""The form says ahead what the reader will make of a table."""

import json

import pytest

from domain.games import GAMES, families
from domain.kernel.errors import BadInput
from domain.scenarios.form import form_of
from domain.scenarios.reader import read_scenario
from domain.scenarios.terms import Kept
from examples.pack import pack as example
from tests.support.packs import games_offering


def read(form, *seats):
    lines = [f'game = "{form.game}"', 'start = "turn"']
    for seat in (*seats, *[{}] * (form.min_seats - len(seats))):
        lines += ["[[seats]]", *(f"{key} = {json.dumps(value)}" for key, value in seat.items())]
    return read_scenario("\n".join(lines).encode())


def can_be(form, *seats):
    try:
        read(form, *seats)
    except BadInput:
        return False
    return True


@pytest.mark.parametrize("game", [game.id for game in families().values()])
def test_a_place_takes_just_the_cards_that_the_form_says(game):
    form = form_of(GAMES[game])
    assert form.terms.rooms and set(form.terms.rooms) <= set(form.seat_keys)
    kinds = {card.id: card.kind for card in GAMES[game].catalog(None).cards}
    for (_, extra), name in {(kinds[x.name], x.extra): x.name for x in form.cards}.items():
        assert can_be(form, {"hand": [name]}) != extra, name
        for key, room in form.terms.rooms.items():
            assert can_be(form, {key: [name]}) == (name in room.fits), (key, name)


@pytest.mark.parametrize("game", GAMES)
def test_a_character_has_the_defaults_that_the_form_says(game):
    form = form_of(GAMES[game])
    seats, terms = form.min_seats, form.terms
    for character in GAMES[game].catalog(None).characters[::7]:
        scenario = read(form, *[{"general": character.id}] * seats)
        for seat in range(1, seats + 1):
            usual = {**terms.usual, **terms.characters[character.id].values}
            if terms.roles:
                role = terms.roles[terms.casts[0][seat - 1]]
                usual["max_hp"] += role.extra_hp[seats]
                own = [x for x in usual["skills"] if x not in role.withheld]
                usual["skills"] = (*own, *role.skills)
            assert {key: scenario.stage.read(scenario.table, seat, key) for key in usual} == usual


def test_the_endings_are_the_deaths_that_the_reader_refuses():
    form = form_of(GAMES["identity"])
    endings = {(x.living, x.dead) for x in form.terms.endings}
    for living in (("lord", "rebel"), ("lord", "loyalist"), ("rebel", "renegade")):
        for dead in form.terms.roles:
            seats = [*({"role": role} for role in living), {"role": dead, "alive": False}]
            assert can_be(form, *seats) == ((living, (dead,)) not in endings)


def test_an_installed_pack_brings_its_generals_and_piles_and_each_card_names_its_pack():
    form = form_of(games_offering(example)["identity"])
    assert example.id in form.options["packs"] and form.required_packs == ("standard",)
    assert "jinhuo" in form.terms.characters["huolang"].values["skills"]
    assert "wares" in form.seat_keys["piles"].choices and form.terms.kept["wares"] == Kept("jinhuo")
    assert {card.pack for card in form.cards if card.name == "wine"} == {"maneuvering"}
    assert sum(card.pack is None for card in form.cards) == 108
