"""The application in this process, without a worker, behind an httpx client."""

from contextlib import asynccontextmanager

import httpx

from services.api.app import create_app


class Api(httpx.AsyncClient):
    def __init__(self, app, address="192.0.2.1", base_url="http://shiguan.test"):
        transport = httpx.ASGITransport(app, client=(address, 1))
        super().__init__(transport=transport, base_url=base_url)
        self.app = app
        self.context = app.state.context

    async def player(self, name, **fields):
        """Signs up, and returns the headers with which to act as that player."""
        response = await self.post("/api/players", json={"name": name, **fields})
        assert response.status_code == 201, response.text
        return bearer(response)

    async def table(self, host, *guests, **fields):
        """Seats these players at a new table, and returns its path."""
        body = {"game": "identity", "seats": 1 + len(guests), **fields}
        created = await self.post("/api/matches", json=body, headers=host)
        assert created.is_success, created.text
        path, invite = f"/api/matches/{created.json()['id']}", created.json()["invite"]
        for guest in guests:
            joined = await self.post(f"{path}/join", json={"invite": invite}, headers=guest)
            assert joined.is_success, joined.text
        return path


@asynccontextmanager
async def open_api(settings, **options):
    app = create_app(settings, **options)
    async with app.lifespan(), Api(app) as api:
        yield api


def bearer(response):
    return {"Authorization": f"Bearer {response.json()['token']}"}


def refusal(response):
    """The status and code of what must be a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["title"] and problem["detail"]
    return response.status_code, problem["code"]
