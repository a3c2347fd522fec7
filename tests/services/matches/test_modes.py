"""The set-up of 1v1, 斗地主 and 2v2, and what is made of their logs, through the API."""

from datetime import datetime, timedelta

import pytest

from tests.support.api import open_api
from tests.support.playing import Party, any_answer, tick
from tests.support.tables import seats_for

SET_UP = {
    "one_on_one": {"draft", "line_up"},
    "landlord": {"bid", "general"},
    "doubles": {"general"},
}


async def pause_and_resume(party, clock):
    await party.post(party.people[0], "/proposal", {"kind": "pause"})
    for person in party.people[1:]:
        paused = await party.post(person, "/vote", {"agree": True})
    assert paused.json()["room"]["paused"]
    clock.advance(days=1)
    await party.post(party.people[0], "/resume")


@pytest.mark.parametrize("game", SET_UP)
async def test_a_match_from_a_troubled_set_up_to_its_replay(api, settings, clock, game):
    terms = {"clock_seconds": 3600, "response_seconds": 60, "preset": True}
    options = {"packs": ["standard"]}
    party = await Party.seated(api, seats_for(game, 2), game=game, options=options, **terms)
    timed_out = set()
    while (asked := await party.awaited()) and asked[1]["kind"] in SET_UP[game]:
        person, prompt = asked
        if prompt["kind"] in timed_out:
            assert (await party.post(person, "/answers", any_answer(prompt))).is_success
            continue
        await pause_and_resume(party, clock)
        async with open_api(settings, now=clock) as restarted:
            again = (await restarted.get(party.path, headers=person)).json()["prompt"]
            assert again | {"deadline": None} == prompt | {"deadline": None}
            deadline = datetime.fromisoformat(again["deadline"])
            assert deadline - clock() == timedelta(hours=1)
            clock.advance(hours=1)
            await tick(restarted.context)
        since = await party.get(person, "/since")
        choosers = {each["prompt"]["id"]: each["chooser"] for each in since["answered_for_you"]}
        assert choosers[prompt["id"]] == "clock"
        timed_out.add(prompt["kind"])
    assert timed_out == SET_UP[game]

    loser = (await party.get(party.people[0]))["you"]
    await party.give_up()
    assert loser not in (await party.get())["winners"]
    assert (await party.get(None, "/audit"))["ok"]
    file = (await api.get(f"{party.path}/replay.jsonl")).content
    imported = await api.post("/api/replays", content=file, headers=party.people[0])
    copy = f"/api/matches/{imported.json()['id']}"
    assert (await api.get(copy)).json()["seats"] == (await party.get())["seats"]
    for route in ("/transcript.txt?seat=1", "/why?seq=20&seat=1"):
        assert (await api.get(copy + route)).raise_for_status().text == (
            await api.get(party.path + route)
        ).text
