"""A match's stream, from the application in this process."""

import asyncio
import json
from contextlib import asynccontextmanager

from services.background import stop
from tests.support.waiting import eventually


class Stream:
    """One ASGI request, read as it comes: httpx's transport would wait for its end."""

    def __init__(self, api, path, headers, query):
        self.text = ""
        self.reading = asyncio.Event()
        self.reading.set()
        self.hung_up = asyncio.Event()
        scope = {
            "type": "http",
            "method": "GET",
            "scheme": "http",
            "path": f"{path}/stream",
            "query_string": query.encode(),
            "headers": [(k.lower().encode(), v.encode()) for k, v in (headers or {}).items()],
            "client": ("192.0.2.1", 1),
        }
        self.task = asyncio.create_task(api.app(scope, self._receive, self._send))

    async def _receive(self):
        await self.hung_up.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        await self.reading.wait()
        self.text += message.get("body", b"").decode()

    @property
    def events(self):
        messages = [each.split("\n") for each in self.text.split("\n\n") if each.startswith("id")]
        events = [json.loads(data.removeprefix("data: ")) for _, data in messages]
        assert [line for line, _ in messages] == [f"id: {event['seq']}" for event in events]
        return events

    async def reaches(self, party, person=None):
        seq = (await party.get(person))["seq"]
        await eventually(lambda: self.events and self.events[-1]["seq"] == seq, "the stream")


@asynccontextmanager
async def following(api, party, headers=None, query=""):
    stream = Stream(api, party.path, headers, query)
    try:
        await eventually(lambda: stream.text, "the stream to open")
        yield stream
    finally:
        await stop([stream.task])
