from typing import get_args

import psycopg
import pytest

from infra import admin_acts, worker_beat
from infra.stuck_matches import Trouble
from services.admin import acting
from services.web.texts import area_texts
from tests.support.admins import PASSWORD, appoint, id_of
from tests.support.api import bearer, refusal
from tests.support.playing import Party
from tests.support.routes import addresses
from tests.support.streams import following
from tests.support.waiting import eventually

A = "/api/admin"


async def logged(api, boss):
    acts = (await api.get(f"{A}/acts", headers=boss)).json()["acts"]
    return [(each["admin"], each["act"], each["player"]) for each in reversed(acts)][1:]


async def test_every_route_refuses_all_but_admins_from_the_moment_that_the_right_is_gone(api, boss):
    routes = [each for each in addresses(api.app, "ab", "x") if each[1].startswith(A)]
    assert len(routes) > 10
    assert (await api.get("/admin", headers=boss)).status_code == 200
    assert 'href="/admin"' in (await api.get("/", headers=boss)).text

    await appoint(api, boss, is_admin=False)
    for method, address in routes:
        assert refusal(await api.request(method, address, headers=boss)) == (403, "not_admin")
        assert refusal(await api.request(method, address)) == (401, "unauthenticated")
    assert (await api.get("/admin", headers=boss)).status_code == 403
    assert 'href="/admin"' not in (await api.get("/", headers=boss)).text


async def test_players_are_searched_by_any_part_of_the_name_and_paged(api, boss):
    names = [f"Ｑing {n}" for n in range(acting.PAGE_SIZE + 2)]
    for name in (*names, "100%"):
        await api.player(name)

    async def page(**params):
        found = (await api.get(f"{A}/players", params=params, headers=boss)).json()
        return [each["name"] for each in found["players"]], found["next"]

    first, cursor = await page(q="qING")
    assert (first, await page(q="qING", cursor=cursor)) == (names[:1:-1], (names[1::-1], None))
    assert (await page(q="%"), await page(banned=True)) == ((["100%"], None), ([], None))
    assert (await api.get(f"{A}/players?cursor=x", headers=boss)).status_code == 422


async def test_bans_and_resets_work_at_once_and_are_logged(api, boss):
    rude = await api.player("Rude")
    path = f"{A}/players/{await id_of(api, rude)}"
    for _ in range(2):
        assert (await api.post(f"{path}/ban", headers=boss)).status_code == 204
    assert refusal(await api.get("/api/me", headers=rude)) == (403, "banned")
    await api.delete(f"{path}/ban", headers=boss)
    assert (await api.get("/api/me", headers=rude)).is_success

    password = (await api.post(f"{path}/password", headers=boss)).json()["password"]
    assert (await api.get("/api/me", headers=rude)).status_code == 401
    again = await api.post("/api/login", json={"name": "Rude", "password": password})
    assert (await api.get("/api/me", headers=bearer(again))).is_success
    acts = ("ban", "unban", "reset_password")
    assert await logged(api, boss) == [("Boss", act, "Rude") for act in acts]


async def test_no_admin_can_ban_or_take_over_another(api, boss):
    other = await appoint(api, await api.player("Other", password=PASSWORD))
    path = f"{A}/players/{await id_of(api, other)}"
    for act in ("ban", "password"):
        assert refusal(await api.post(f"{path}/{act}", headers=boss)) == (403, "is_admin")
    assert await logged(api, other) == [(None, "add_admin", "Other")]


async def test_an_act_that_cannot_be_logged_is_not_done_and_the_log_never_changes(
    api, boss, monkeypatch
):
    party = await Party.seated(api)
    await api.context.db.execute("update matches set due_at = now() - interval '1 hour'")
    player = await id_of(api, party.people[0])

    async def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(admin_acts, "add", fail)
    for act in (f"players/{player}/ban", f"players/{player}/password", f"matches/{party.id}/end"):
        assert (await api.post(f"{A}/{act}", headers=boss)).status_code == 500
    assert (await party.get(party.people[0]))["status"] == "playing"

    for statement in ("update admin_acts set act = 'ban'", "delete from admin_acts"):
        with pytest.raises(psycopg.errors.RestrictViolation):
            await api.context.db.execute(statement)


async def test_private_chat_shows_and_can_be_picked_out_only_once_it_is_reported(api, boss):
    party = await Party.seated(api, people=4, game="doubles")
    author = party.people[0]
    path = f"{A}/players/{await id_of(api, author)}"
    await party.post(author, "/chat", {"text": "to all"})
    secret = (await party.post(author, "/chat/partner", {"text": "our plan"})).json()["id"]
    removal = f"{A}/matches/{party.id}/chat/{secret}"
    shown = (await api.get(path, headers=boss)).json()["chat"]
    assert [each["text"] for each in shown] == ["to all"]
    assert refusal(await api.delete(removal, headers=boss)) == (404, "unknown_message")

    for person in party.people[1:]:
        report = {"reason": "rude", "match": party.id, "message": secret}
        await api.post("/api/reports", json=report, headers=person)
    assert (await api.delete(removal, headers=boss)).status_code == 204
    (report,) = (await api.get(f"{A}/reports", headers=boss)).json()["reports"]
    assert (report["message"], report["message_stands"]) == ("our plan", False)

    resolving = f"{A}/reports/{report['id']}/resolve"
    assert (await api.post(resolving, headers=boss)).status_code == 204
    assert refusal(await api.post(resolving, headers=boss)) == (404, "unknown_report")
    for resolved, count in (("false", 0), ("true", 1)):
        listed = await api.get(f"{A}/reports?resolved={resolved}", headers=boss)
        assert len(listed.json()["reports"]) == count
    assert [act for _, act, _ in await logged(api, boss)] == ["remove_message", "resolve_report"]


async def test_open_pages_hear_when_all_of_a_players_chat_is_removed(api, boss):
    party = await Party.seated(api)
    rude, other = party.people
    await party.post(rude, "/chat", {"text": "an insult"})
    await party.post(other, "/chat", {"text": "a greeting"})
    async with following(api, party, other, "chat=1") as stream:
        await stream.reaches(party, other)
        heard = stream.text.count("event: chat")
        await api.delete(f"{A}/players/{await id_of(api, rude)}/chat", headers=boss)
        await eventually(lambda: stream.text.count("event: chat") > heard)
    assert [each["text"] for each in (await party.get(other, "/chat"))["messages"]] == [
        "a greeting"
    ]


async def test_health_says_whether_a_worker_is_alive(api, boss):
    async def working():
        health = (await api.get(f"{A}/health", headers=boss)).json()
        return {part for part in ("postgres", "redis", "worker") if health[part]["ok"]}

    assert await working() == {"postgres", "redis"}
    await worker_beat.beat(api.context.db, api.context.now)
    assert await working() == {"postgres", "redis", "worker"}
    await worker_beat.beat(api.context.db, lambda: api.context.now() - worker_beat.SILENCE)
    assert await working() == {"postgres", "redis"}


def test_every_act_and_trouble_has_its_words():
    wanted = {f"admin.act.{act}" for act in get_args(admin_acts.Act)}
    wanted |= {f"admin.trouble.{trouble}" for trouble in get_args(Trouble)}
    assert wanted <= area_texts("admin").keys()
