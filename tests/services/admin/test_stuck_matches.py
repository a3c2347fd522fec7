from datetime import timedelta

from domain.kernel.events import Abandoned
from domain.match.events import PackMissed
from services.history.jobs import project_due
from services.matches.changing import change
from services.worker.jobs import advance
from tests.support.api import refusal
from tests.support.playing import Party, tick

MATCHES = "/api/admin/matches"


async def stuck(api, boss):
    listed = (await api.get(MATCHES, headers=boss)).json()["matches"]
    return {each["id"]: each["troubles"] for each in listed}


async def test_what_a_worker_owes_is_listed_even_while_it_keeps_claiming_it(api, boss, clock):
    timed = await Party.seated(api, clock_seconds=60)
    patient = await Party.seated(api, clock_seconds=86400)
    with_bot = await Party.seated(api, people=1, bots=1)
    await with_bot.post(with_bot.people[0], "/autopilot")
    assert await stuck(api, boss) == {}

    clock.advance(minutes=20)
    overdue = {timed.id: ["overdue"], with_bot.id: ["overdue"]}
    assert await stuck(api, boss) == overdue
    lease = [clock() + timedelta(seconds=5), [timed.id, with_bot.id]]
    await api.context.db.execute("update matches set due_at = %s where id = any (%s)", lease)
    assert await stuck(api, boss) == overdue

    assert (await api.post(f"{MATCHES}/{timed.id}/wake", headers=boss)).status_code == 204
    await tick(api.context)
    assert await stuck(api, boss) == {}
    refused = await api.post(f"{MATCHES}/{patient.id}/end", headers=boss)
    assert refusal(refused) == (409, "not_stuck")
    assert refusal(await api.post(f"{MATCHES}/ab/wake", headers=boss)) == (404, "unknown_match")


async def test_a_stuck_match_ends_unrated_and_passes_its_audit(api, boss, clock):
    party = await Party.seated(api, clock_seconds=60)
    clock.advance(minutes=5)
    assert (await api.post(f"{MATCHES}/{party.id}/end", headers=boss)).status_code == 204
    assert (await party.get())["result"] == "aborted"
    assert (await party.get(route="/audit"))["ok"]
    latest = (await api.get("/api/admin/acts", headers=boss)).json()["acts"][0]
    assert (latest["act"], latest["match"]) == ("end_match", party.id)
    refused = await api.post(f"{MATCHES}/{party.id}/end", headers=boss)
    assert refusal(refused) == (409, "match_over")

    clock.advance(minutes=5)
    assert await stuck(api, boss) == {party.id: ["not_projected"]}
    await project_due(api.context)
    assert await stuck(api, boss) == {}


async def test_a_missing_pack_and_an_abandoned_resolution_are_named(api, boss):
    waiting, broken = await Party.seated(api), await Party.seated(api)
    await advance(api.context, broken.id)
    await change(api.context, waiting.id, lambda draft: draft.emit(PackMissed("example")))
    await change(api.context, broken.id, lambda draft: draft.emit(Abandoned("raised")))
    assert await stuck(api, boss) == {waiting.id: ["missing_pack"], broken.id: ["abandoned"]}
