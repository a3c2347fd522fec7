from domain.games import GAMES
from tests.support.api import refusal


async def test_every_game_has_a_form_that_a_client_may_keep(api):
    for game in GAMES:
        response = await api.get(f"/api/scenarios/form/{game}")
        form = response.json()
        assert form["game"] == game and set(form["terms"]["rooms"]) < set(form["seat_keys"])
        again = await api.get(response.url, headers={"If-None-Match": response.headers["ETag"]})
        assert again.status_code == 304
    assert refusal(await api.get("/api/scenarios/form/go")) == (404, "unknown_game")
