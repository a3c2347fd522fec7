import hmac
import json
from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace

from domain.kernel.errors import BadInput
from infra import notice_channels
from services.api.app import create_app
from services.notices import sending
from tests.support.api import open_api, refusal
from tests.support.racing import overtake
from tests.support.receivers import http_receiver

NOTICES = "/api/me/notices"


@pytest.fixture
async def me(api):
    return await api.player("阿青")


async def add(api, me, url, **fields):
    response = await api.post(NOTICES, json={"url": url, **fields}, headers=me)
    assert response.status_code == 201, response.text
    return response.json()


async def send_test(api, me, channel):
    return (await api.post(f"{NOTICES}/{channel['id']}/test", headers=me)).json()


async def listed(api, me):
    return (await api.get(NOTICES, headers=me)).json()["channels"]


async def test_nothing_is_allowed_by_default(settings, receiver):
    async with open_api(settings) as api:
        me = await api.player("阿青")
        assert (await api.get(NOTICES, headers=me)).json() == {"channels": [], "allowed": []}
        response = await api.post(NOTICES, json={"url": f"http://{receiver.address}"}, headers=me)
        assert refusal(response) == (403, "notice_not_allowed")


def test_a_bad_allow_list_stops_the_server_from_starting(settings):
    with pytest.raises(BadInput, match="SHIGUAN_NOTICE_ALLOW"):
        create_app(replace(settings, notice_allow=("https",)))


async def test_a_webhook_is_signed_with_the_secret_shown_once(api, me, receiver, clock):
    channel = await add(api, me, f" http://{receiver.address}/hook?key=private\n")
    assert await send_test(api, me, channel) == {"ok": True, "error": None, "cause": None}

    (request,) = receiver.requests
    notice_id, timestamp = request.headers["Webhook-Id"], request.headers["Webhook-Timestamp"]
    key = b64decode(channel["secret"].removeprefix("whsec_"))
    expected = hmac.digest(key, f"{notice_id}.{timestamp}.".encode() + request.body, "sha256")
    assert request.headers["Webhook-Signature"] == f"v1,{b64encode(expected).decode()}"
    assert int(timestamp) == clock().timestamp()
    assert request.path == "/hook?key=private"

    (shown,) = await listed(api, me)
    assert shown["secret"] is None and shown["last_sent_at"] is not None
    assert "private" not in str(shown)


async def test_e_mail_arrives_in_the_channels_language(api, me, mailbox):
    url = f"mailto://{mailbox.address}?from=shiguan@home.test&to=qing@home.test"
    assert (await send_test(api, me, await add(api, me, url, language="zh")))["ok"]
    message = mailbox.messages.pop()
    assert (message["To"], message["Subject"]) == ("qing@home.test", "测试通知")
    text = message.get_body(("plain",)).get_content()
    assert "对局通知会发到这里" in text and "http://shiguan.test/" in text


async def test_ntfy_gets_a_title_and_a_link(api, me, receiver):
    assert (await send_test(api, me, await add(api, me, f"ntfy://{receiver.address}/qing")))["ok"]
    sent = json.loads(receiver.requests[0].body)
    assert (sent["topic"], sent["title"]) == ("qing", "Test notice")
    assert sent["message"].endswith("http://shiguan.test/")


@pytest.mark.parametrize("scheme", ["http", "json", "ntfy"])
async def test_a_redirect_is_not_followed(api, me, receiver, scheme):
    with http_receiver() as elsewhere:
        receiver.status, receiver.location = 307, f"http://{elsewhere.address}/"
        channel = await add(api, me, f"{scheme}://{receiver.address}/topic")
        assert not (await send_test(api, me, channel))["ok"]
        assert (len(receiver.requests), elsewhere.requests) == (1, [])


@pytest.mark.parametrize("scheme", ["http", "json"])
async def test_a_silent_receiver_is_given_up_on(api, me, receiver, scheme, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 0.1)
    receiver.answering.clear()
    result = await send_test(api, me, await add(api, me, f"{scheme}://{receiver.address}/"))
    assert "did not answer" in result["error"]


async def test_the_last_error_is_shown_until_a_notice_arrives(api, me, receiver):
    channel = await add(api, me, f"http://{receiver.address}/")
    receiver.status = 500
    cause = {"code": "receiver_answered", "arguments": {"status": 500}}
    failed = {"ok": False, "error": "the receiver answered 500", "cause": cause}
    assert await send_test(api, me, channel) == failed
    assert (await listed(api, me))[0]["last_error"] == "the receiver answered 500"
    assert (await listed(api, me))[0]["last_cause"] == cause
    receiver.status = 200
    await send_test(api, me, channel)
    assert (await listed(api, me))[0]["last_error"] is None
    assert (await listed(api, me))[0]["last_cause"] is None


async def test_a_host_taken_off_the_list_gets_nothing_more(api, me, receiver, settings):
    channel = await add(api, me, f"http://{receiver.address}/")
    async with open_api(settings) as stricter:
        assert "does not allow" in (await send_test(stricter, me, channel))["error"]
    assert receiver.requests == []


async def test_only_its_owner_can_change_test_or_remove_a_channel(api, me, receiver):
    path = f"{NOTICES}/{(await add(api, me, f'http://{receiver.address}/'))['id']}"
    other = await api.player("阿红")
    for method, suffix in (("PATCH", ""), ("POST", "/test"), ("DELETE", "")):
        response = await api.request(method, path + suffix, json={}, headers=other)
        assert refusal(response) == (404, "unknown_channel")

    await api.patch(path, json={"language": "zh", "kinds": ["ended", "started"]}, headers=me)
    (changed,) = await listed(api, me)
    assert (changed["language"], changed["kinds"]) == ("zh", ["started", "ended"])
    assert (await api.delete(path, headers=me)).status_code == 204
    assert await listed(api, me) == []


async def test_changes_to_a_channel_that_cross_both_hold(api, me, receiver, monkeypatch):
    path = f"{NOTICES}/{(await add(api, me, f'http://{receiver.address}/'))['id']}"

    def change(**fields):
        return api.patch(path, json=fields, headers=me)

    overtake(monkeypatch, notice_channels, "save_choices", lambda: change(language="zh"))
    reply = (await change(kinds=[])).json()
    assert (reply["language"], reply["kinds"]) == ("zh", [])
    assert await listed(api, me) == [reply]

    overtake(monkeypatch, notice_channels, "save_choices", lambda: api.delete(path, headers=me))
    assert refusal(await change(language="en")) == (404, "unknown_channel")


async def test_channels_are_few_and_distinct(api, me, receiver):
    for number in range(5):
        await add(api, me, f"http://{receiver.address}/{number}")
    for number, code in ((0, "channel_exists"), (5, "too_many_channels")):
        body = {"url": f"http://{receiver.address}/{number}"}
        assert refusal(await api.post(NOTICES, json=body, headers=me)) == (409, code)
