"""Web Push, to a local receiver that decrypts what it gets."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from domain.kernel.errors import BadInput
from infra.backups import back_up, restore
from infra.migrate import migrate
from infra.settings import Settings
from services.api.app import create_app
from services.errors import Refusal
from services.notices import jobs, web_push
from services.notices.subscriptions import MAX_SUBSCRIPTIONS
from tests.support.api import Api, bearer, open_api, refusal
from tests.support.push import Subscriber, verified_claims
from tests.support.receivers import http_receiver, socks_proxy, tls_for

NOTICES = "/api/me/notices"
V1 = Path(__file__).parents[2] / "fixtures" / "v1" / "store.dump"
PUSH = f"{NOTICES}/push"


@pytest.fixture
def receiver(tmp_path, environ):
    tls, certificate = tls_for(tmp_path)
    environ("SSL_CERT_FILE", certificate)
    with http_receiver(tls) as receiver:
        receiver.status = 201
        yield receiver


@pytest.fixture
async def api(settings, clock, receiver):
    """Without `SHIGUAN_NOTICE_ALLOW`."""
    async with open_api(replace(settings, push_allow=(receiver.address,)), now=clock) as api:
        yield api


@pytest.fixture
def browser(receiver):
    return Subscriber(f"https://{receiver.address}/send/the-browsers-own")


async def subscribe(api, who, browser, **more):
    response = await api.post(PUSH, json=browser.subscription | more, headers=who)
    assert response.status_code == 201, response.text
    return response.json()


async def channels(api, who):
    return (await api.get(NOTICES, headers=who)).json()["channels"]


async def server_key(api, who):
    return (await api.get(PUSH, headers=who)).json()["key"]


async def try_out(api, who, channel):
    return (await api.post(f"{NOTICES}/{channel['id']}/test", headers=who)).json()


async def deliver(api, clock, seconds=5):
    clock.advance(seconds)
    await api.context.uptime.beat()
    await jobs.deliver_due(api.context)


async def test_a_move_is_pushed_encrypted_and_signed(api, clock, receiver, browser):
    people = [await api.player("阿青"), await api.player("Hong")]
    table = await api.table(*people, clock_seconds=7200)
    views = [(await api.get(table, headers=who)).json() for who in people]
    me, view = next(each for each in zip(people, views, strict=True) if each[1]["prompt"])
    channel = await subscribe(api, me, browser, language="zh", timezone="Asia/Kolkata")
    assert channel["service"] == "push" and channel["secret"] is None
    assert "the-browsers-own" not in str(await channels(api, me))
    await deliver(api, clock)

    (request,) = receiver.requests
    message = browser.read(request)
    assert (message["title"], message["path"]) == ("轮到你了", f"/matches/{view['id']}")
    assert "还剩 119 分钟" in message["body"] and "UTC+5:30 截止" in message["body"]
    claims = verified_claims(request, await server_key(api, me), f"https://{receiver.address}")
    assert 0 < claims["exp"] - clock().timestamp() <= 24 * 3600
    assert claims["sub"] == "https://shiguan.test"
    assert 7100 < int(request.headers["TTL"]) < 7200 and request.headers["Urgency"] == "high"
    assert view["id"] not in str(request.headers) and len(request.headers["Topic"]) == 32

    await deliver(api, clock, 6000)
    _, reminder = receiver.requests
    assert browser.read(reminder)["kind"] == "reminder"
    assert reminder.headers["Topic"] == request.headers["Topic"]


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (429, 1), (500, 1), (307, 1)])
async def test_only_a_dead_subscription_is_dropped(api, clock, receiver, browser, status, kept):
    me = await api.player("阿青")
    await subscribe(api, me, browser)
    receiver.status, receiver.location = status, f"https://{receiver.address}/elsewhere"
    await api.table(me, await api.player("Hong"))
    await deliver(api, clock)
    assert {request.path for request in receiver.requests} == {"/send/the-browsers-own"}
    assert len(await channels(api, me)) == kept


@pytest.mark.parametrize(
    ("endpoint", "code"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", None),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", None),
        ("https://web.push.apple.com/a", None),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", None),
        ("https://push.example.org/a", None),
        ("http://fcm.googleapis.com/a", "push_not_allowed"),
        ("https://fcm.googleapis.com:8443/a", "push_not_allowed"),
        ("https://fcm.googleapis.com.example.org/a", "push_not_allowed"),
        ("https://notpush.apple.com/a", "push_not_allowed"),
        ("https://example.org/.push.apple.com", "push_not_allowed"),
        ("https://allowed-for-webhooks.example.org/a", "push_not_allowed"),
        ("https://", "bad_subscription"),
        ("https://fcm.googleapis.com@example.org/a", "bad_subscription"),
        ("https://fcm.googleapis.com/a b", "bad_subscription"),
        ("https://fcm.googleapis.com/" + "a" * 2000, "bad_subscription"),
        ("ftp://fcm.googleapis.com/a", "bad_subscription"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_only_known_push_services_are_accepted(endpoint, code):
    """It only reads the address: nothing is sent."""
    settings = Settings(push_allow=("push.example.org",), notice_allow=("https://*",))
    try:
        web_push.checked_endpoint(endpoint, settings)
    except Refusal as refused:
        assert refused.code == code
    else:
        assert code is None


def test_a_mistake_in_the_setting_stops_the_server(settings):
    with pytest.raises(BadInput, match=r"SHIGUAN_PUSH_ALLOW.*http or https"):
        create_app(replace(settings, push_allow=("ntfys://example.org",)))


async def test_unusable_keys_are_refused(api, browser):
    me, good = await api.player("阿青"), browser.subscription["keys"]
    for bad in ({"p256dh": "B" + "A" * 86}, {"p256dh": "密"}, {"auth": "AAAA"}, {"auth": ""}):
        body = browser.subscription | {"keys": good | bad}
        assert refusal(await api.post(PUSH, json=body, headers=me)) == (422, "bad_subscription")


async def test_subscriptions_have_a_limit_of_their_own(api, receiver, browser):
    me = await api.player("阿青")
    first = await subscribe(api, me, browser, timezone="Mars/Olympus")
    for number in range(1, MAX_SUBSCRIPTIONS):
        await subscribe(api, me, Subscriber(f"https://{receiver.address}/{number}"))
    assert (await subscribe(api, me, browser))["id"] == first["id"]
    another = Subscriber(f"https://{receiver.address}/more").subscription
    refused = await api.post(PUSH, json=another, headers=me)
    assert refusal(refused) == (409, "too_many_subscriptions")


async def test_a_subscription_follows_who_is_signed_in_in_its_browser(api, browser):
    logins = [{"name": name, "password": "long enough"} for name in ("阿青", "Hong")]
    qing, hong = [await api.player(**login) for login in logins]
    async with Api(api.app) as page:

        async def sign_in(login):
            return bearer(
                await page.post("/api/login", json=login, headers={"X-Session": "cookie"})
            )

        async def counts():
            return [len(await channels(api, who)) for who in (qing, hong)]

        await subscribe(api, await sign_in(logins[0]), browser)
        again = await sign_in(logins[0])
        assert await counts() == [1, 0]
        await api.post("/api/logout", headers=again)
        assert await counts() == [0, 0]

        await subscribe(api, await sign_in(logins[0]), browser)
        await sign_in(logins[1])
        assert await counts() == [0, 0]

        await subscribe(api, qing, browser)
        await subscribe(api, hong, browser)
        assert await counts() == [0, 1]


async def test_a_push_goes_through_the_proxy(api, environ, receiver, browser):
    me = await api.player("阿青")
    channel = await subscribe(api, me, browser)
    with socks_proxy(receiver.server_port) as proxy:
        environ("ALL_PROXY", f"socks5://{proxy.address}")
        assert (await try_out(api, me, channel))["ok"]
    assert len(proxy.asked) == len(receiver.requests) == 1


async def test_the_key_of_an_upgraded_store_is_its_own_and_kept_by_backups(
    api, stores, tmp_path, receiver, browser
):
    with stores.fresh(migrated=False, push_allow=(receiver.address,)) as upgraded:
        restore(upgraded, V1)
        migrate(upgraded.database_url)
        async with open_api(upgraded) as before:
            me = await before.player("新人")
            key, channel = await server_key(before, me), await subscribe(before, me, browser)
        back_up(upgraded, tmp_path / "saved.dump")
    assert key != await server_key(api, await api.player("阿青"))

    with stores.fresh(migrated=False, push_allow=(receiver.address,)) as restored:
        restore(restored, tmp_path / "saved.dump")
        migrate(restored.database_url)
        async with open_api(restored) as after:
            assert (await try_out(after, me, channel))["ok"]
    (request,) = receiver.requests
    assert verified_claims(request, key, f"https://{receiver.address}")
    assert browser.read(request)["title"] == "Test notice"
