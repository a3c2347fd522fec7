import tomllib

from tests.support.api import refusal

GALLERY = "/api/scenarios/gallery"


async def test_the_list_has_all_that_a_search_needs_and_is_cached(api):
    response = await api.get(GALLERY)
    listed = response.json()
    assert {each["group"] for each in listed["rulings"]} == {x["id"] for x in listed["groups"]}
    assert {key for each in listed["rulings"] for key in each["about"]} <= listed["names"].keys()
    assert listed["readings"]["藤"] == ["teng"]
    again = await api.get(GALLERY, headers={"If-None-Match": response.headers["ETag"]})
    assert again.status_code == 304


async def test_a_ruling_comes_with_its_scenario_in_the_readers_language(api):
    for language in ("zh", "en"):
        ruling = (await api.get(f"{GALLERY}/dawu_while_face_down?lang={language}")).json()
        assert tomllib.loads(ruling["text"])["title"] == ruling["question"][language]
    assert (ruling["example"], ruling["comparable"]) == (14, True)
    assert ruling["names"]["name.dawu"] == {"zh": "大雾", "en": "Fog"}

    response = await api.get(f"{GALLERY}/dawu_while_facedown")
    assert refusal(response) == (404, "unknown_ruling")
    assert "dawu_while_face_down" in response.json()["detail"]
