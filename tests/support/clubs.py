"""A club and its seasons through the in-process API, with the worker's parts called by hand."""

from services.clubs.rounds import advance_due
from services.history.jobs import project_due
from services.worker.jobs import advance


class Club:
    """`people` are the headers of its members by name. The first is its organiser."""

    def __init__(self, api, invitation, people):
        self.api, self.people = api, people
        self.id, self.invite = invitation["id"], invitation["invite"]
        self.path, self.organiser = f"/api/clubs/{self.id}", next(iter(people.values()))

    @classmethod
    async def of(cls, api, founder, *names):
        headers = await api.player(founder)
        created = await api.post("/api/clubs", json={"name": "桃园"}, headers=headers)
        assert created.status_code == 201, created.text
        club = cls(api, created.json(), {founder: headers})
        for name in names:
            await club.admit(name)
        return club

    async def admit(self, name):
        self.people[name] = await self.api.player(name)
        await self.call("POST", f"{self.path}/join", name, invite=self.invite)

    async def ask(self, method, path, by=None, /, **body):
        headers = self.people[by] if by else self.organiser
        content = body if method in ("POST", "PATCH") else None
        return await self.api.request(method, path, json=content, headers=headers)

    async def call(self, method, path, by=None, /, **body):
        response = await self.ask(method, path, by, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def id_of(self, name):
        return (await self.call("GET", "/api/me", name))["id"]

    async def new_season(self, **fields):
        wanted = {"name": "春", "game": "identity", "seats": 2, "rounds": 2, **fields}
        return await self.ask("POST", f"{self.path}/seasons", **wanted)

    async def season(self, **fields):
        """The path of a new season."""
        created = await self.new_season(**fields)
        assert created.status_code == 201, created.text
        return f"/api/seasons/{created.json()['id']}"

    async def playing(self, season):
        """Each unfinished match's id, and its people's names."""
        matches = (await self.call("GET", season))["matches"]
        return {
            match["id"]: [seat["name"] for seat in match["players"]]
            for match in matches
            if match["status"] == "playing"
        }

    async def finish(self, match_id, conceding=(), on_autopilot=()):
        for route, names in (("concede", conceding), ("autopilot", on_autopilot)):
            for name in names:
                await self.ask("POST", f"/api/matches/{match_id}/{route}", name)
        while not (await advance(self.api.context, match_id)).is_over:
            pass

    async def play_round(self, season):
        """At each table all concede but the first by name, whose seat a bot plays."""
        for match_id, names in (await self.playing(season)).items():
            await self.finish(match_id, sorted(names)[1:], [min(names)])
        await self.do_chores()

    async def do_chores(self):
        await project_due(self.api.context)
        await advance_due(self.api.context)
