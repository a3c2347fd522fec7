"""Fifteen friends around the world play three rounds, and move only when a notice tells them to."""

import json
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import cycle
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from domain.match.showing import own_prompt
from projections.projector import rebuild
from services.clubs.rounds import advance_due
from services.history.jobs import project_due
from services.notices.jobs import deliver_due
from services.worker.jobs import advance
from tests.support.api import open_api
from tests.support.playing import tick
from tests.support.receivers import http_receiver
from tests.support.tables import hint

ZONES = ("Asia/Shanghai", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "Pacific/Auckland")
NIGHTS = (("23:00", "08:00"), ("01:30", "09:00"), ("21:00", "06:15"))
CLOCK = timedelta(hours=4)
HOLIDAY = timedelta(days=3)
LEAVER, TRAVELLER, SLEEPER = "friend1", "friend2", "friend3"


class Group:
    def __init__(self, clock, receiver):
        self.clock, self.receiver = clock, receiver
        self.api = self.season = None
        self.people, self.told = {}, []

    async def call(self, name, method, path, body=None):
        headers = self.people[name].headers
        reply = await self.api.request(method, f"/api{path}", json=body, headers=headers)
        assert reply.is_success, reply.text
        return reply.json()

    async def arrive(self, name, zone, night):
        headers = await self.api.player(name)
        self.people[name] = SimpleNamespace(headers=headers, zone=ZoneInfo(zone), night=night)
        hours = {"timezone": zone, "quiet_hours": dict(zip(("from", "to"), night, strict=True))}
        self.people[name].id = (await self.call(name, "PATCH", "/me", hours))["id"]
        channel = {"url": f"http://{self.receiver.address}/{name}", "language": "en"}
        await self.call(name, "POST", "/me/notices", channel)

    def is_asleep(self, name, at):
        begins, ends = self.people[name].night
        local = f"{at.astimezone(self.people[name].zone):%H:%M}"
        return begins <= local < ends if begins < ends else not ends <= local < begins

    async def table_of(self, name):
        (match,) = (await self.call(name, "GET", "/me/matches"))["matches"]
        return match

    async def read_season(self):
        return await self.call("friend0", "GET", self.season)

    async def live_until(self, is_done):
        """The clock stops at every deadline, and at least once an hour."""
        context = self.api.context
        for _ in range(10_000):
            await context.presence.flush()
            (due,) = await context.db.fetch_one("select min(due_at) from matches")
            in_an_hour = self.clock() + timedelta(hours=1)
            self.clock.time = max(self.clock(), min(due or in_an_hour, in_an_hour))
            await tick(context)
            await project_due(context)
            await advance_due(context)
            if is_done(await self.read_season()):
                return
            await deliver_due(context)
            requests, self.receiver.requests = self.receiver.requests, []
            for request in requests:
                name, notice = request.path[1:], json.loads(request.body)
                self.told.append((name, self.clock()))
                if notice["kind"] == "waiting" and name != SLEEPER:
                    await self.visit(name, notice["match"])
        raise AssertionError("the season is stuck")

    async def visit(self, name, match_id):
        while True:
            match = await advance(self.api.context, match_id)
            if match.state.prompts_for("bot"):
                continue
            prompt = own_prompt(match.state, match.room.viewer(self.people[name].id))
            if prompt is None:
                return
            answer = msgspec.to_builtins(hint(match, prompt).answer)
            await self.call(name, "POST", f"/matches/{match_id}/answers", answer)


async def test_a_season_with_a_vacation_a_substitute_and_a_restart(settings, clock):
    # New York's clocks go forward on the 10th.
    clock.time = clock.time.replace(month=3, day=8)
    with http_receiver() as receiver:
        settings = replace(settings, notice_allow=(f"http://{receiver.address}",))
        group = Group(clock, receiver)
        entrants = [f"friend{number}" for number in range(15)]

        async with open_api(settings, now=clock) as group.api:
            for name, zone, night in zip([*entrants, "sub"], cycle(ZONES), cycle(NIGHTS)):
                await group.arrive(name, zone, night)
            club = await group.call("friend0", "POST", "/clubs", {"name": "桃园"})
            for name in entrants:
                await group.call(name, "POST", f"/clubs/{club['id']}/join", club)
            wanted = {"name": "春", "game": "identity", "seats": 5, "rounds": 3}
            wanted["clock_seconds"] = CLOCK.seconds
            season = await group.call("friend0", "POST", f"/clubs/{club['id']}/seasons", wanted)
            group.season = f"/seasons/{season['id']}"

            handed_over = await group.table_of(LEAVER)
            path = f"/matches/{handed_over['id']}"
            offer = {"seat": handed_over["you"]}
            invite = await group.call(LEAVER, "POST", f"{path}/substitutes", offer)
            await group.call("sub", "POST", f"{path}/join", invite)
            await group.visit("sub", handed_over["id"])
            await group.live_until(lambda season: season["round"] == 2)

            left_at = clock()
            await group.call(TRAVELLER, "POST", "/me/vacation", {"days": HOLIDAY.days})
            await group.live_until(lambda _: clock() > left_at + timedelta(hours=2))
            await group.api.context.redis.flushall()
            await group.api.context.db.execute(
                "update heartbeat set beat_at = beat_at - interval '1 day'"
            )

        clock.advance(hours=11)
        async with open_api(settings, now=clock) as group.api:
            await group.live_until(lambda season: season["status"] == "finished")
            season = await group.read_season()
            paths = [f"/matches/{match['id']}" for match in season["matches"]]
            summaries = [await group.call("friend0", "GET", f"{x}/summary") for x in paths]
            reports = [await group.call("friend0", "GET", f"{x}/audit") for x in paths]
            await rebuild(group.api.context.db)
            assert await group.read_season() == season
            rated = await group.api.context.db.fetch_all("select player_id from ratings")

    assert [report["problems"] for report in reports] == [[]] * 9
    decisions = [
        (each["name"], each["by"], datetime.fromisoformat(each["at"]))
        for report in reports
        for each in report["decisions"]
    ]
    timeouts = [(name, at) for name, by, at in decisions if by == "clock"]
    assert {name for name, _ in timeouts} == {SLEEPER}
    assert {name for name, _ in group.told} == set(group.people)
    assert [each for each in group.told + timeouts if group.is_asleep(*each)] == []
    own_moves = [(name, at) for name, by, at in decisions if by == "player"]
    disturbed = [at for name, at in group.told + own_moves if name == TRAVELLER and at > left_at]
    assert min(disturbed) >= left_at + HOLIDAY

    (substitution,) = (each for report in reports for each in report["substitutions"])
    assert (substitution["name"], substitution["replaces"]) == ("sub", LEAVER)
    assert group.people["sub"].id not in {player_id for (player_id,) in rated}

    worth = {win["role"]: win["points"] for win in season["scoring"]["wins"]}
    points, rounds = Counter(), defaultdict(list)
    for match, summary in zip(season["matches"], summaries, strict=True):
        for seat in summary["seats"]:
            name = LEAVER if seat["name"] == "sub" else seat["name"]
            scores = {"win": worth[seat["role"]], "draw": season["scoring"]["par"], "loss": 0}
            points[name] += scores[seat["result"]]
            rounds[name].append(match["round"])
    assert rounds == {name: [1, 2, 3] for name in entrants}
    standings = season["standings"]
    assert {x["name"]: (x["played"], x["points"]) for x in standings} == {
        name: (3, points[name]) for name in entrants
    }
    assert [x["points"] for x in standings] == sorted(points.values(), reverse=True)
