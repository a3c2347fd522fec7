"""The web app, the tap for Web Push, nudges and a group's channel. No push service is contacted:
the page's `PushManager` is a stand-in, and the test hands the service worker its events."""

import json
import re
import struct

import pytest
from playwright.sync_api import expect

from tests.support.processes import serve
from tests.support.push import Subscriber
from tests.support.receivers import http_receiver
from tests.support.waiting import wait_for
from tests.web.browsing import LAN_HOST, PHONE, check_axe, forgive
from tests.web.people import Person

DAY = 86400
ALLOWED = """
    Object.defineProperty(Notification, "permission", { get: () => "granted" });
    Notification.requestPermission = async () => "granted";"""


def subscribing(outcome):
    return f"{ALLOWED} PushManager.prototype.subscribe = () => {outcome};"


@pytest.fixture(scope="module")
def receiver():
    with http_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def service(stores, receiver):
    allowed = (f"http://{receiver.address}",)
    with stores.fresh(push_allow=allowed, notice_allow=allowed) as settings, serve(settings) as it:
        yield it


def test_the_site_installs_and_has_a_page_for_when_it_is_away(site, visitor):
    page = visitor(language="zh", installs=True)
    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    found = devtools.send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["name"], manifest["display"]) == ([], "史官", "standalone")
    assert page.request.get("/manifest.webmanifest?language=en").json()["name"] == "Shiguan"
    for icon in manifest["icons"]:
        size = struct.unpack(">II", page.request.get(icon["src"]).body()[16:24])
        assert "{}x{}".format(*size) == icon["sizes"]

    assert page.evaluate("navigator.serviceWorker.ready.then((r) => r.scope)") == f"{site.url}/"
    page.context.route("**/learn", lambda route: route.abort())
    page.goto("/learn")
    expect(page.get_by_role("heading", name="连不上史官")).to_be_visible()
    assert page.evaluate("caches.keys()") == []
    forgive(page, "503")


def test_one_tap_in_the_lobby_turns_push_on(service, receiver, visitor):
    me, browser = Person(service.url), Subscriber(f"http://{receiver.address}/push")
    me.host(Person(service.url), clock_seconds=DAY)
    page = me.enter(visitor(service.url, size=PHONE, installs=True))
    given = json.dumps(browser.subscription)
    page.add_init_script(subscribing(f"Promise.resolve({{ ...{given}, toJSON: () => ({given}) }})"))
    page.goto("/")
    page.get_by_role("button", name="Turn on", exact=True).click()
    expect(page.get_by_text("Notices are on.")).to_be_visible()

    page.goto("/account")
    card = page.get_by_role("article", name="Push to this device")
    card.get_by_role("button", name="Send a test").click()
    expect(card.get_by_text("The test was sent.")).to_be_visible()
    check_axe(page)
    pushed = [browser.read(each) for each in receiver.requests if each.path == "/push"]
    (message,) = [each for each in pushed if each["kind"] == "test"]

    (worker,) = page.context.service_workers
    shown, opened = worker.evaluate(
        """async (message) => {
            const [shown, opened, work] = [[], [], []];
            registration.showNotification = async (title, more) => shown.push({ title, ...more });
            clients.openWindow = async (path) => opened.push(path);
            WindowClient.prototype.focus = async function () { opened.push(`focus ${this.url}`); };
            const fire = (name, more) => dispatchEvent(
                Object.assign(new Event(name), { waitUntil: (each) => work.push(each) }, more));
            fire("push", { data: { json: () => message } });
            for (const data of [shown[0].data, { path: "/account" }]) {
                fire("notificationclick", { notification: { data, close() {} } });
                await Promise.all(work);
            }
            return [shown, opened];
        }""",
        message,
    )
    assert [(each["title"], each["body"]) for each in shown] == [("Test notice", message["body"])]
    assert opened == ["/", f"focus {service.url}/account"]


def test_the_page_says_why_push_cannot_work(site, visitor):
    agent = "Object.defineProperty(navigator, 'userAgent', { value: '%s' });"
    touch = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
    denied = "Object.defineProperty(Notification, 'permission', { value: 'denied' });"
    for url, script, words in (
        (site.url.replace("127.0.0.1", LAN_HOST), "", "plain HTTP"),
        (site.url, agent % "MicroMessenger/8.0", "WeChat's browser"),
        (site.url, agent % "iPhone" + touch + "delete window.PushManager;", "Add to Home Screen"),
        (site.url, denied, "blocks notices"),
    ):
        page = visitor(url, installs=True)
        page.add_init_script(script)
        page.goto("/login")
        assert page.evaluate(
            """fetch("/api/players", { method: "POST", body: '{"language": "en"}',
                headers: { "X-Session": "cookie", "Content-Type": "application/json" },
            }).then((reply) => reply.ok)"""
        )
        page.goto("/account")
        expect(page.locator("#notices")).to_contain_text(words)
        expect(page.get_by_role("button", name="Turn on notices")).to_have_count(0)


def test_a_push_service_that_never_answers_is_given_up(site, visitor):
    page = Person(site.url).enter(visitor(installs=True))
    page.add_init_script(subscribing("new Promise(() => { window.isAsked = true; })"))
    page.clock.install()
    page.goto("/account")
    page.get_by_role("button", name="Turn on notices").click()
    wait_for(lambda: page.evaluate("window.isAsked"), "the call to subscribe")
    page.clock.fast_forward(16_000)
    expect(page.locator("#notices")).to_contain_text("blocked in mainland China")


def test_a_host_connects_a_group_and_a_player_nudges(service, receiver, visitor):
    people = Person(service.url), Person(service.url)
    match = people[0].host(people[1], clock_seconds=DAY)
    pages = [each.enter(visitor(service.url, size=PHONE)) for each in people]
    asked = [bool(each.request.get(f"/api/matches/{match}").json()["prompt"]) for each in pages]
    for page in pages:
        page.goto(f"/matches/{match}")

    host = pages[0]
    host.get_by_role("button", name="Menu").click()
    host.get_by_role("button", name="Nudges and notices").click()
    host.get_by_text("Group chat", exact=True).click()
    host.get_by_label("The address of the group's bot").fill(f"http://{receiver.address}/group")
    host.get_by_role("button", name="Add", exact=True).click()
    expect(host.get_by_label("Time zone of its times")).to_be_visible()
    check_axe(host)
    host.keyboard.press("Escape")

    page, awaited = pages[asked.index(False)], people[asked.index(True)]
    page.get_by_role("button", name="Nudge", exact=True).click()
    page.get_by_role("button", name=f"Nudge {awaited.name}").click()
    expect(page.get_by_role("button", name="Nudged")).to_be_disabled()
    page.evaluate("addEventListener('copy', (event) => { window.copied = event.target.value; })")
    page.get_by_role("button", name="Copy a line to paste").click()
    line = rf"waiting for {awaited.name} \(2[34] hours left\)\. {service.url}/matches/{match}$"
    assert re.search(line, page.evaluate("copied"))
