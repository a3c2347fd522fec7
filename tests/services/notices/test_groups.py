"""The group chat of a table or a club, and nudges."""

import asyncio
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from domain.kernel.prompts import first_pick
from domain.match import actions
from domain.match.events import TakenOver
from infra import sessions
from services.matches.changing import change
from services.notices import jobs
from services.notices.group_lines import inert
from tests.support.api import open_api, refusal
from tests.support.playing import Party, any_answer
from tests.support.staging import at_the_start, option_index
from tests.support.stored_tables import store
from tests.support.tables import START

MINUTE, HOUR, DAY = 60, 3600, 86400
SEATS = """seats = [
    {{ general = "zhangfei", hand = ["slash", "slash", "ex_nihilo", "ex_nihilo", "duel"] }},
    {{ general = "guanyu", hand = ["{}"] }},
    {{ general = "huanggai", hand = ["{}"] }},
]"""


@pytest.fixture
def settings(settings, clock):
    clock.time = datetime.fromtimestamp(START / 1000, UTC)
    return settings


class Group:
    """A stored table at p1's turn, and the receiver that stands for its group chat."""

    def __init__(self, api, clock, receiver, people):
        self.api, self.clock, self.receiver, self.people = api, clock, receiver, people
        self.url = f"http://{receiver.address}/group"

    async def seat(self, hands=("peach", "peach"), clock=(DAY,)):
        table = at_the_start(SEATS.format(*hands), clock=clock)
        await store(self.api, table)
        self.path, self.id = f"/api/matches/{table.match.id}", table.match.id

    async def connect(self, **fields):
        body, host = {"url": self.url, **fields}, self.people["p1"]
        response = await self.api.put(f"{self.path}/channel", json=body, headers=host)
        assert response.status_code == 200, response.text

    async def lines(self, seconds):
        self.clock.advance(seconds)
        await self.api.context.uptime.beat()
        self.receiver.requests.clear()
        await jobs.deliver_due(self.api.context)
        return [json.loads(each.body) for each in self.receiver.requests if each.path == "/group"]

    async def titles(self, seconds):
        return [line["title"] for line in await self.lines(seconds)]

    async def step(self, seat, do, *targets):
        def decide(draft):
            prompt = draft.state.flow.prompt_of(seat)
            answer = first_pick(prompt, option_index(prompt, do))
            actions.answer(draft, f"p{seat}", replace(answer, targets=targets or answer.targets))

        await change(self.api.context, self.id, decide)

    async def nudge(self, seat, by="p2", api=None):
        path, body = f"{self.path}/nudge", {"seat": seat}
        return await (api or self.api).post(path, json=body, headers=self.people[by])


@pytest.fixture
async def group(api, clock, receiver):
    people = {"stranger": await api.player("stranger")}
    async with api.context.db.connection() as connection:
        for name in ("p1", "p2", "p3"):
            query = "insert into players (id, name, name_key) values (%s, %s, %s)"
            await connection.execute(query, [name] * 3)
            token = await sessions.open_session(connection, name)
            people[name] = {"Authorization": f"Bearer {token}"}
    return Group(api, clock, receiver, people)


async def test_a_turn_is_told_once_and_again_when_time_runs_short(api, group):
    await group.seat()
    await api.patch("/api/me", json={"timezone": "Asia/Shanghai"}, headers=group.people["p1"])
    await group.connect(language="zh")
    assert await group.lines(30) == []
    (line,) = await group.lines(MINUTE)
    assert line["title"] == "等待 p1" and line["url"] == f"http://shiguan.test/matches/{group.id}"
    assert re.match(r"还剩 23 小时（\S+ \S+ UTC\+8 截止）。", line["body"])

    for _ in range(2):
        await group.step(1, "ex_nihilo")
        assert await group.lines(HOUR) == []
    assert await group.lines(18 * HOUR) == []
    assert await group.titles(HOUR) == ["时间快到了：等待 p1"]
    assert await group.lines(HOUR) == []


async def test_whoever_was_kept_waiting_in_their_turn_is_called_again(group):
    await group.seat(hands=("dodge", "peach"))
    await group.connect()
    assert await group.titles(2 * MINUTE) == ["Waiting for p1"]
    await group.step(1, "slash", 2)
    assert await group.lines(21 * HOUR) == []
    await group.step(2, "dodge")
    assert await group.titles(2 * MINUTE) == ["Waiting for p1"]


async def test_twins_that_differ_in_who_is_asked_in_secret_get_the_same_lines(
    api, group, settings, clock
):
    told = []
    for asked, hands in ((2, ("nullification", "peach")), (3, ("peach", "nullification"))):
        async with api.context.db.transaction() as connection:
            await connection.execute("set local session_replication_role = replica")
            for table in ("events", "matches", "notice_channels", "group_calls", "outbox"):
                await connection.execute(f"delete from {table}")
            await connection.execute("delete from nudges; delete from match_players")
        clock.time = datetime.fromtimestamp(START / 1000, UTC)
        async with open_api(api.context.settings, now=clock) as group.api:
            await group.seat(hands)
            await group.connect()
            seen = [await group.lines(2 * MINUTE)]
            await group.step(1, "ex_nihilo")
            match = await group.api.context.matches.load(group.id)
            assert [(each.seat, each.secret) for each in match.state.flow.prompts] == [
                (asked, True)
            ]
            seen += [[(await group.nudge(seat, by="p1")).json() for seat in (2, 3)]]
            seen += [await group.lines(seconds) for seconds in (2 * MINUTE, 20 * HOUR)]
            await group.step(asked, "pass")
            seen += [await group.lines(30) for _ in range(4)]
        told.append([[{**each, "id": each.get("id", "")[16:]} for each in step] for step in seen])
    assert told[0] == told[1]
    assert [len(step) for step in told[0]] == [1, 2, 0, 0, 0, 0, 1, 0]


async def test_a_line_waits_until_the_awaited_player_wakes(api, group, clock):
    await group.seat()
    quiet = {"from": f"{clock():%H:%M}", "to": f"{clock() + timedelta(hours=8):%H:%M}"}
    await api.patch("/api/me", json={"quiet_hours": quiet}, headers=group.people["p1"])
    await group.connect()
    await group.nudge(1)
    assert await group.lines(2 * MINUTE) == await group.lines(7 * HOUR) == []
    assert await group.titles(HOUR) == ["A nudge: waiting for p1"]
    assert await group.lines(HOUR) == []


async def test_people_who_are_awaited_together_share_a_line(api, group):
    party = await Party.seated(api, 3, clock_seconds=DAY)
    await api.put(f"{party.path}/channel", json={"url": group.url}, headers=party.people[0])
    lord, prompt = await party.awaited()
    await party.post(lord, "/answers", any_answer(prompt))
    view = await party.get()
    names = [view["seats"][each["seat"] - 1]["name"] for each in view["room"]["awaited"]]
    assert len(names) == 2
    assert await group.titles(2 * MINUTE) == [f"Waiting for {', '.join(names)}"]
    assert await group.lines(HOUR) == []


async def test_a_result_does_not_name_a_deleted_winner(api, group):
    await group.seat()
    await group.connect()
    await Party(api, group.path, [group.people[name] for name in ("p1", "p2", "p3")]).give_up()
    view = (await api.get(group.path)).json()
    winner = view["seats"][view["winners"][0] - 1]["name"]
    assert (await api.delete("/api/me", headers=group.people[winner])).is_success
    (line,) = await group.lines(5)
    assert "deleted" in line["body"] and winner not in line["body"]


async def test_a_failed_line_is_retried_under_its_id(group, receiver):
    await group.seat()
    await group.connect()
    receiver.status = 500
    (failed,) = await group.lines(2 * MINUTE)
    receiver.status = 200
    assert [line["id"] for line in await group.lines(MINUTE)] == [failed["id"]]
    assert await group.lines(HOUR) == []


async def test_a_nudge_is_given_once_for_each_wait_across_processes(api, group, clock, receiver):
    await group.seat()
    own = {"url": f"http://{receiver.address}/own"}
    await api.post("/api/me/notices", json=own, headers=group.people["p1"])
    await group.connect()
    await group.lines(2 * MINUTE)
    async with open_api(api.context.settings, now=clock) as other:
        tries = [group.nudge(1, by, each) for by in ("p2", "p3") for each in (api, other)]
        assert sorted(each.status_code for each in await asyncio.gather(*tries)) == [
            204,
            *[409] * 3,
        ]
    assert refusal(await group.nudge(1)) == (409, "already_nudged")
    assert (await api.get(f"{group.path}/nudge", headers=group.people["p3"])).json()["seats"] == [1]
    assert await group.titles(5) == ["A nudge: waiting for p1"]
    assert [json.loads(each.body)["kind"] for each in receiver.requests] == ["nudge", "nudge"]

    await group.step(1, "ex_nihilo")
    assert (await group.nudge(1)).status_code == 204
    assert await group.lines(2 * MINUTE) == []


async def test_a_nudge_tells_nothing_of_a_takeover_and_is_refused_for_anyone_else(api, group):
    await group.seat()
    for seat, by in ((1, "p1"), (2, "p3"), (0, "p3"), (99, "p3")):
        assert refusal(await group.nudge(seat, by)) == (409, "not_awaited")
    assert refusal(await group.nudge(1, "stranger")) == (403, "not_seated")
    await change(api.context, group.id, lambda draft: draft.emit(TakenOver(1)))
    assert (await group.nudge(1)).status_code == 204


async def test_only_the_host_sets_it_and_never_sees_the_address_again(api, group):
    await group.seat()
    path, host = f"{group.path}/channel", group.people["p1"]
    for who in ("p2", "stranger"):
        for method in ("GET", "PUT", "DELETE"):
            body, headers = {"url": group.url}, group.people[who]
            response = await api.request(method, path, json=body, headers=headers)
            assert refusal(response) == (403, "not_host")
    for body, status in (({"url": "tgram://a/b"}, 403), ({"url": group.url, "timezone": "?"}, 422)):
        assert (await api.put(path, json=body, headers=host)).status_code == status
    await group.connect()
    await group.connect(kinds=["ended"])
    changed = await api.patch(path, json={"timezone": "europe/paris"}, headers=host)
    assert (changed.json()["timezone"], changed.json()["kinds"]) == ("Europe/Paris", ["ended"])
    shown = await api.get(path, headers=host)
    assert "/group" not in shown.text and "whsec_" not in shown.text
    assert await group.lines(HOUR) == []
    await api.patch(path, json={"kinds": ["waiting"]}, headers=host)
    assert await group.titles(5) == ["Waiting for p1"]
    assert (await api.post(f"{path}/test", headers=host)).json()["ok"]


async def test_a_clubs_serves_its_tables_unless_they_have_their_own(api, group, receiver):
    organiser, *members = [await api.player(name) for name in ("阿青", "@all", "x.com")]
    club = (await api.post("/api/clubs", json={"name": "竹林"}, headers=organiser)).json()
    for member in members:
        body = {"invite": club["invite"]}
        await api.post(f"/api/clubs/{club['id']}/join", json=body, headers=member)
    path, body = f"/api/clubs/{club['id']}/channel", {"url": group.url}
    assert refusal(await api.put(path, json=body, headers=members[0])) == (403, "not_organiser")
    assert (await api.get(path, headers=group.people["stranger"])).status_code == 404
    await api.put(path, json=body, headers=organiser)

    live = await api.table(*members, club=club["id"], clock_seconds=600, name="<b>*决赛*")
    (started,) = await group.lines(9 * MINUTE)
    assert started["kind"] == "started" and "＜b＞＊决赛＊" in started["body"]
    await Party(api, live, members).give_up()
    (ended,) = await group.lines(5)
    assert re.search("Won by (·all|x·com)|Nobody won", ended["body"])

    slow = await api.table(*members, club=club["id"], clock_seconds=DAY)
    own = {"url": f"http://{receiver.address}/own"}
    await api.put(f"{slow}/channel", json=own, headers=organiser)
    assert await group.lines(2 * MINUTE) == []
    assert [each.path for each in receiver.requests] == ["/own"]
    await api.delete(f"{slow}/channel", headers=members[0])
    assert await group.titles(5) in (["Waiting for ·all"], ["Waiting for x·com"])

    await api.put(f"{slow}/channel", json=own, headers=organiser)
    await Party(api, slow, members).give_up()
    await group.lines(5)
    assert (await api.get(f"{slow}/channel", headers=organiser)).json()["channel"] is None


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "＠all", "<@123>", "<!channel>", '<at user_id="all">', "/start", "#tag"),
        *("[x](https://a.bc)", "a.bc", "a。bc", "a．bc", "a｡bc", "**b** _i_ `c` ||s|| ~~x~~"),
        *("a\nb", "a\u202eb", "&lt;", ":smile:", "{names}", "tg://x"),
    ],
)
def test_a_name_cannot_mention_link_or_mark_up(name):
    assert re.fullmatch(r"[a-z0-9 ·！-～]+", inert(name)) and not set("＠．") & set(inert(name))


def test_an_ordinary_name_stays_as_it_is():
    names = ["阿青", "Jean-Luc O'Neil", "Zoë 2", "小猫🐱"]
    assert list(map(inert, names)) == names
