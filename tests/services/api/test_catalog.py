import pytest

from domain.bots.kinds import texts_for
from domain.games import GAMES
from tests.support.api import refusal


async def test_every_game_is_listed_with_what_a_form_needs(api):
    games = {game["id"]: game for game in (await api.get("/api/games")).json()["games"]}
    assert list(games) == ["identity", "soul_sync", "one_on_one", "landlord", "doubles"]
    identity = games["identity"]
    assert (identity["min_seats"], identity["max_seats"]) == (2, 10)
    assert identity["bot_kinds"][:2] == ["random", "basic"]
    assert {"packs", "rules", "timing", "asking"} <= {f["name"] for f in identity["option_fields"]}
    assert [id for id in games if games[id]["family"] != identity["family"]] == ["soul_sync"]
    assert (identity["partners"], games["doubles"]["partners"]) == ([], [[1, 4], [2, 3]])
    assert (identity["left_out"], games["one_on_one"]["left_out"]) == ([], ["liubei"])
    assert games["landlord"]["roles"]["peasant"] == {"zh": "农民", "en": "Peasant"}


@pytest.mark.parametrize("game", GAMES)
async def test_a_catalog_is_compressed_cacheable_and_has_the_bots_words(api, game):
    response = await api.get(f"/api/games/{game}/catalog")
    assert response.headers["Content-Encoding"] == "gzip"
    catalog = response.json()
    assert f"character.{catalog['characters'][0]['id']}" in catalog["texts"]
    assert texts_for(game).keys() <= catalog["texts"].keys()

    again = await api.get(response.url, headers={"If-None-Match": response.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    stale = await api.get(response.url, headers={"If-None-Match": '"0"', "Accept-Encoding": ""})
    assert "Content-Encoding" not in stale.headers and stale.json() == catalog


async def test_a_catalog_for_a_match(api):
    match = (await api.table(await api.player("阿青"), seats=2)).rpartition("/")[2]
    catalog = (await api.get("/api/games/identity/catalog", params={"match": match})).json()
    assert catalog["texts"]["name.slash"]["zh"] == "杀"
    other_game = await api.get("/api/games/soul_sync/catalog", params={"match": match})
    assert refusal(other_game) == (404, "unknown_match")


async def test_an_unknown_game_names_the_nearest(api):
    response = await api.get("/api/games/identiy/catalog")
    assert refusal(response) == (404, "unknown_game")
    assert "identity" in response.json()["detail"]


async def test_a_character_of_a_name_has_all_its_readings(api):
    readings = (await api.get("/api/games/identity/readings")).json()
    assert readings["吕"] == ["lv"] and {"chan", "shan"} <= set(readings["禅"])
    assert refusal(await api.get("/api/games/go/readings")) == (404, "unknown_game")


async def test_the_lobbys_pool_is_not_the_apis_default(api):
    game = (await api.get("/api/games")).json()["games"][0]
    [packs] = [field for field in game["option_fields"] if field["name"] == "packs"]
    [usual] = [pool for pool in game["pools"] if pool["suits"] == "most"]
    assert packs["default"] == ["standard", "maneuvering"]
    assert usual["packs"] == [*packs["default"], "wind", "fire", "forest", "mountain"]


async def test_a_catalog_is_lean_only_when_asked(api):
    match = (await api.table(await api.player("阿青"), seats=2)).rpartition("/")[2]
    address = "/api/games/identity/catalog"
    whole, of_match, lean = [
        (await api.get(address, params=query)).json()
        for query in ({}, {"match": match}, {"match": match, "lean": "en"})
    ]
    packs = {pack["id"]: pack for pack in whole["packs"]}
    assert packs["timing"]["strongest"] == ["zhoushan", "zhouxuan"]
    assert [id for id in packs if "caoren" in packs[id]["characters"]] == ["timing", "wind"]
    assert of_match == whole | {"packs": [packs["standard"], packs["maneuvering"]]}
    assert len(lean["characters"]) == 25 and "text.miyun" not in lean["texts"]
    assert lean["texts"]["text.slash"] == whole["texts"]["text.slash"] | {"zh": ""}
    assert lean["texts"]["name.slash"] == {"zh": "杀", "en": "Slash"}
