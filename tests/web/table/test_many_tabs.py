"""Twenty tables in one browser, over plain HTTP/1.1 with its six connections."""

import re

from playwright.sync_api import expect

from domain.match.header import Clock
from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import LAN_HOST
from tests.web.people import PASSWORD, Person
from tests.web.site.test_account import expect_signed_in, log_in
from tests.web.table.player import Player
from tests.web.table.staging import set_up
from tests.web.table.test_recovery import SET_HIDDEN

COUNTED_STREAMS = """const sources = [];
window.EventSource = class extends EventSource {
  constructor(address) { super(address); sources.push(this); }
};
window.openStreams = () => sources.filter((each) => each.readyState !== each.CLOSED).length;"""
# What Chromium does to a tab that has been hidden for some minutes, and more.
NO_INTERVALS = "window.setInterval = () => 0;"


def streams_of(*tabs):
    return sum(tab.evaluate("openStreams()") for tab in tabs)


def test_twenty_visible_tables_all_follow_their_matches_and_leave_the_site_usable(site, visitor):
    me, friend = Person(site.url), Person(site.url, password=None)
    first = visitor(site.url.replace("127.0.0.1", LAN_HOST))
    first.context.add_init_script(COUNTED_STREAMS)
    first.goto("/login")
    log_in(first, me.name, PASSWORD)
    expect_signed_in(first, me.name)
    assert not first.evaluate("isSecureContext")

    tables = [me.host(seats=3, public=True) for _ in range(20)]
    tabs = [first.context.new_page() for _ in tables]
    for tab, table in zip(tabs, tables, strict=True):
        tab.goto(f"/matches/{table}")
        expect(tab.locator(".places")).to_contain_text(me.name)
    wait_for(lambda: [streams_of(tab) for tab in tabs] == [0] * 17 + [1] * 3, "three streams")

    for table in tables:
        friend.post(f"/matches/{table}/join")
    friend.post(f"/matches/{tables[1]}/chat", text="Over here")
    for tab in tabs:
        expect(tab.locator(".places")).to_contain_text(friend.name)
    expect(tabs[1].get_by_text("Over here")).to_be_visible()

    tabs[0].keyboard.press("Shift")
    wait_for(lambda: (streams_of(tabs[0]), streams_of(*tabs)) == (1, 3), "the stream to move")
    first.reload()
    expect(first.locator("section", has_text="My matches").locator(".slip")).to_have_count(20)


def test_a_hidden_table_holds_no_stream_and_still_calls_me_to_my_move(site, visitor):
    pages = [visitor(), visitor()]
    pages[1].add_init_script(COUNTED_STREAMS + NO_INTERVALS)
    lord, other = set_up(site, pages, asked("general"), seats=2, clock=Clock(600))
    assert streams_of(other.page) == 1
    with other.page.expect_response("**/events?*"):
        other.page.evaluate(SET_HIDDEN, True)
    assert streams_of(other.page) == 0

    lord.answer(lord.shown_prompt(), 0)
    expect(other.page).to_have_title(re.compile(r"^\(1\) "))
    expect(other.bar).to_be_visible()


def test_a_finished_table_lets_go_of_its_stream_and_still_has_its_chat(site, visitor):
    me = Person(site.url)
    match = me.host(bots=1, bot_kind="basic")
    page = me.enter(visitor())
    page.add_init_script(COUNTED_STREAMS)
    Player(page).open(match).set_speed("instant")
    assert streams_of(page) == 1
    me.concede(match)
    expect(page.get_by_text("You lost")).to_be_visible()
    wait_for(lambda: streams_of(page) == 0, "the stream to close")
    me.post(f"/matches/{match}/chat", text="Well played")
    expect(page.locator(".message")).to_contain_text("Well played")

    # Playwright's Chromium keeps no page for the Back button, which would find Rematch still busy.
    with page.expect_event("load"):
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
