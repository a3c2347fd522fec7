"""The lab's routes, which need no account."""

import tomllib

import pytest

from domain.games import GAMES
from domain.kernel.events import Asked
from domain.replay.record import open_record
from tests.support.api import refusal
from tests.support.records import bot_game, sealed_match, store_match

SLASH = """
title = "A Slash hurts"  # mine
steps = [{ seat = 1, do = "杀", targets = [2] }]
seats = [{ hand = ["slash", "slash"] }, {}]
expect = [{ seat = 2, hp = %d }]
"""
ROUND_END = {
    "game": "identity",
    "start": "turn",
    "seats": [{"general": "zhoushan"}, {"hand": ["peach", "peach"]}, {"face_down": True}],
}


async def posted(api, route, **body):
    reply = await api.post(f"/api/scenarios/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def first_choice(played):
    prompt = played["asked"][0]["prompt"]
    picks = {x: pick for x in ("cards", "targets") if (pick := prompt["options"][0].get(x))}
    return {"prompt": prompt["id"], "option": 0} | {
        key: pick["among"][: pick["min"]] for key, pick in picks.items()
    }


async def test_a_scenario_holds_fails_or_cannot_be_read(api):
    held, failed = [await posted(api, "run", text=SLASH % hp) for hp in (3, 4)]
    unread = await api.post("/api/scenarios/run", json={"text": "seats = [{ hands = [] }, {}]"})

    assert (held["ok"], held["problems"], held["title"]) == (True, [], "A Slash hurts")
    assert any("deals 1 damage to Seat 2" in line for line in held["trace"])
    assert (failed["ok"], failed["problems"]) == (
        False,
        ["expect: seat 2: hp: expected 4, found 3"],
    )
    assert refusal(unread) == (422, "bad_input")
    assert "'hands'" in unread.json()["detail"]


async def test_a_table_is_set_played_and_taken_back_through_its_text_alone(api):
    laid = await posted(api, "play", text="", table=ROUND_END)
    taken = await posted(api, "play", text=laid["text"], answers=[first_choice(laid)])
    undone = await posted(api, "play", text=taken["text"], keep=0)
    stale = await api.post(
        "/api/scenarios/play", json={"text": taken["text"], "answers": [first_choice(laid)]}
    )

    def hands(played):
        return [[card["name"] for card in seat["hand"]] for seat in played["view"]["seats"]]

    assert [seat["general"] for seat in laid["view"]["seats"]] == ["zhoushan", None, None]
    assert (hands(laid)[:2], hands(taken)[0][0], hands(taken)[1]) == (
        [[], ["peach"] * 2],
        "peach",
        ["peach"],
    )
    assert [step["played"] for step in taken["steps"]] == [True]
    assert (undone["view"], undone["asked"]) == (laid["view"], laid["asked"])
    assert refusal(stale) == (422, "illegal_answer")


async def test_the_profiles_differ_where_a_face_down_last_seat_swallows_the_round_end(api):
    played = await posted(api, "play", text="", table=ROUND_END)
    while played["view"]["round"] < 2:
        played = await posted(api, "play", text=played["text"], ahead=True)

    own, tenth, ol = (await posted(api, "compare", text=played["text"]))["profiles"]

    def differing(profile):
        turn, stop, line = profile["differs"]
        return profile["timeline"][turn]["stops"][stop]["lines"][line]

    assert [each["own"] for each in (own, tenth, ol)] == [True, False, False]
    assert differing(tenth)["kind"] == "lost"
    assert (own["instead"], tenth["instead"]) == (None, own["differs"])
    assert (len(tenth["unasked"]), ol["unasked"]) == (1, [])


async def test_a_file_is_read_in_the_encoding_that_it_was_saved_in(api):
    text = 'title = "急救能救濒死的主公吗"\nseats = ['

    reply = await api.post("/api/scenarios/text", content=text.encode("gb18030"))

    assert reply.json() == {"text": text}


@pytest.mark.parametrize("game", GAMES)
async def test_a_moment_of_a_finished_match_opens_at_its_prompt(api, game):
    sealed = sealed_match(bot_game(game))
    await store_match(api.context.db, sealed)
    asked = [pair for pair in open_record(sealed).played if type(pair[1]) is Asked]
    at, event = asked[len(asked) // 2]

    file = await api.get(f"/api/matches/m1/scenario.toml?at={at}")
    played = await posted(api, "play", text=file.text)

    assert (played["ok"], tomllib.loads(file.text)["game"]) == (True, game)
    assert event.prompt.id in [each["prompt"]["id"] for each in played["asked"]]
    assert not (await posted(api, "run", text=file.text + "[result]\nround = 999"))["ok"]
    for beyond in (0, len(sealed.entries) + 1):
        assert refusal(await api.get(f"/api/matches/m1/scenario.toml?at={beyond}"))[0] == 422
