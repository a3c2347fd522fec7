import json
import os
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from infra.notice_channels import Channel
from services.notices import jobs, sending
from services.notices.messages import trial_notice
from tests.support.api import open_api
from tests.support.playing import any_answer
from tests.support.receivers import http_receiver, smtp_receiver


@pytest.fixture
def receiver():
    with http_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def mailbox():
    with smtp_receiver() as mailbox:
        yield mailbox


@pytest.fixture
async def api(settings, clock, receiver, mailbox):
    allowed = [f"{scheme}://{receiver.address}" for scheme in ("http", "json", "ntfy")]
    settings = replace(settings, notice_allow=(*allowed, f"mailto://{mailbox.address}"))
    async with open_api(settings, now=clock) as api:
        yield api


@pytest.fixture
def clock_seconds():
    return 24 * 3600


@pytest.fixture
async def play(api, clock, receiver, clock_seconds):
    """A two-seat match. Each player has a webhook named for their language."""
    people = {}
    for language, name in (("zh", "阿青"), ("en", "Hong")):
        people[language] = await api.player(name)
        channel = {"url": f"http://{receiver.address}/{language}", "language": language}
        await api.post("/api/me/notices", json=channel, headers=people[language])
    table = await api.table(*people.values(), clock_seconds=clock_seconds)

    async def views():
        return {key: (await api.get(table, headers=who)).json() for key, who in people.items()}

    async def deliver(seconds=5, *, is_up=True):
        await api.context.presence.flush()
        clock.advance(seconds)
        if is_up:
            await api.context.uptime.beat()
        receiver.requests.clear()
        await jobs.deliver_due(api.context)
        sent = {
            (r.path[1:], json.loads(r.body)["kind"]): json.loads(r.body) for r in receiver.requests
        }
        assert len(sent) == len(receiver.requests), "a notice was sent twice"
        return sent

    async def answer(who):
        body = any_answer((await views())[who]["prompt"])
        response = await api.post(f"{table}/answers", json=body, headers=people[who])
        assert response.status_code == 200, response.text

    first, second = ("zh", "en") if (await views())["zh"]["prompt"] else ("en", "zh")
    return SimpleNamespace(
        table=table, people=people, first=first, second=second, deliver=deliver, answer=answer
    )


@pytest.fixture
def environ(monkeypatch):
    """Sets variables, in an environment that has none for proxies."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    sending._tls_context.cache_clear()
    yield monkeypatch.setenv
    sending._tls_context.cache_clear()


@pytest.fixture
def attempt(clock):
    """Makes one attempt at a URL that is allowed by these entries, and gives the error."""

    async def attempt(url, *allowed):
        context = SimpleNamespace(settings=SimpleNamespace(notice_allow=allowed), now=clock)
        channel = Channel("channel", "player", url, None, "zh", [], "http://shiguan.test")
        cause = await sending._attempt(context, channel, trial_notice("id", "zh", channel.origin))
        return None if cause is None else str(cause)

    return attempt
