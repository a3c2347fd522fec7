"""The browser's randomness and signed receipts, from sitting down to the audit."""

import re

from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import LAN_HOST, PHONE, check_axe, forgive, seat_quick_bots
from tests.web.people import Person, play_out


def kept_in(page, match):
    return page.evaluate("id => JSON.parse(localStorage[`shiguan.kept.${id}`])", match)


def playing(page):
    """The id of the match, once the page shows its board."""
    expect(page.locator(".table")).to_be_visible()
    return page.url.split("?")[0].rsplit("/", 1)[1]


def test_play_now_and_a_rematch_add_randomness_that_the_audit_finds(site, visitor):
    me = Person(site.url)
    page = me.enter(visitor())
    seat_quick_bots(page)
    page.goto("/")
    page.get_by_role("button", name="Play now").first.click()
    match = play_out(playing(page), me)
    page.reload()
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: match not in url)
    again = play_out(playing(page), me)

    for each in (match, again):
        report, kept = me.get(f"/matches/{each}/audit"), kept_in(page, each)
        assert [share["share"] for share in report["shares"]] == [kept["share"]]
        assert (kept["commitment"], kept["key"]) == (report["commitment"], report["key"])
    assert kept["share"] != kept_in(page, match)["share"]

    page.goto(f"/matches/{again}/audit")
    expect(page.get_by_role("heading", level=1)).to_have_text("The record holds")
    expect(page.locator(".protections")).to_contain_text("Yours came last")
    expect(page.locator(".protections")).to_contain_text("the key that this server publishes")
    flags = r"--receipt \w{64}\.\w{128} --commitment \w+ --seen \w+ --share \w+ --key \w+$"
    expect(page.locator(".command")).to_have_text(re.compile(flags))
    check_axe(page)

    page.evaluate(
        "([id, kept]) => localStorage[`shiguan.kept.${id}`] = JSON.stringify(kept)",
        [again, kept | {"share": "0" * 64}],
    )
    page.reload()
    expect(page.locator(".note.bad")).to_contain_text("your share is not in the deal")


def test_a_guest_on_plain_http_repeats_one_share_until_it_is_taken(site, visitor):
    host = Person(site.url)
    match = host.host(seats=2, public=True)
    page, sent = visitor(site.url.replace("127.0.0.1", LAN_HOST), size=PHONE), []

    def lose_the_first(route):
        sent.append(route.request.post_data_json["share"])
        return route.continue_() if len(sent) > 1 else route.abort()

    page.route("**/randomness", lose_the_first)
    page.goto(f"/matches/{match}")
    page.get_by_text("Fair deal").click()
    expect(page.get_by_text(host.get(f"/matches/{match}")["room"]["commitment"])).to_be_visible()
    page.get_by_role("button", name="Join as a guest").tap()
    playing(page)
    forgive(page, "ERR_FAILED")
    assert not page.evaluate("isSecureContext")
    wait_for(lambda: "key" in kept_in(page, match), "the share's receipt")
    assert len(sent) > 1 and set(sent) == {kept_in(page, match)["share"]}


def test_a_player_is_told_once_that_the_server_dealt_without_waiting(site, visitor):
    me = Person(site.url)
    page = me.enter(visitor())

    def unannounced(route):
        body = route.request.post_data_json
        route.continue_(post_data=body and body | {"sends_randomness": False})

    page.route("**/api/matches", unannounced)
    seat_quick_bots(page)
    page.goto("/")
    page.get_by_role("button", name="Play now").first.click()
    told = page.locator(".banner", has_text="dealt without it")
    told.get_by_role("button").click()
    expect(told).to_be_hidden()
    page.reload()
    match = playing(page)
    expect(told).to_be_hidden()

    page.goto(f"/matches/{play_out(match, me)}/audit")
    expect(page.locator(".protections")).to_contain_text("never got to add any")


def test_a_page_adds_no_share_for_a_seat_that_announced_none(site, visitor):
    me = Person(site.url)
    match, page = me.host(seats=2), me.enter(visitor())
    page.clock.install()
    page.goto(f"/matches/{match}")
    expect(page.get_by_text("0 of 1 added randomness")).to_be_visible()
    for _ in range(10):
        page.clock.run_for(1000)
    assert page.evaluate("id => localStorage[`shiguan.kept.${id}`]", match) is None
