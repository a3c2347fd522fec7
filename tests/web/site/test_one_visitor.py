"""All the tabs of a browser are one visitor, whenever they were loaded."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import LAN_HOST, forgive
from tests.web.people import PASSWORD, Person, fresh_name
from tests.web.site.test_account import expect_signed_in, log_in

# The tab then learns nothing of the others until it acts.
NO_INTERVALS = "window.setInterval = () => 0;"


def tabs_at(page, *addresses):
    tabs = [page, *(page.context.new_page() for _ in addresses[1:])]
    for tab, address in zip(tabs, addresses, strict=True):
        tab.goto(address)
    return tabs


def my_matches(tab):
    listed = tab.evaluate("fetch('/api/me/matches').then((reply) => reply.json())")
    return {match["id"] for match in listed["matches"]}


def table_of(tab):
    tab.wait_for_url("**/matches/*")
    return tab.url.split("/matches/")[1]


@pytest.mark.parametrize("together", [False, True], ids=["in turn", "together"])
def test_two_tabs_of_a_new_visitor_make_one_guest(site, visitor, together):
    page = visitor(site.url.replace("127.0.0.1", LAN_HOST))
    page.context.add_init_script(NO_INTERVALS)
    tabs, held = tabs_at(page, "/", "/"), []
    if together:
        page.context.route("**/api/players", lambda route: held.append(route))
    for tab in tabs:
        tab.get_by_role("button", name="Play now").click()
        if not together:
            table_of(tab)
    if together:
        wait_for(lambda: page.evaluate("0") or len(held) == 2, "both sign-ups")
        for route in held:
            route.continue_()
    tables = {table_of(tab) for tab in tabs}
    assert len(tables) == 2 and my_matches(page) == tables


def test_registering_in_an_older_tab_keeps_the_guests_seat(visitor):
    page, name = visitor(), fresh_name("Keeper")
    form, lobby = tabs_at(page, "/login", "/")
    lobby.get_by_role("button", name="Play now").click()
    table = table_of(lobby)
    form.get_by_label("I am new").check()
    log_in(form, name, PASSWORD)
    expect_signed_in(form, name)
    assert my_matches(form) == {table}


def test_other_tabs_follow_a_login_and_a_logout(site, visitor):
    me = Person(site.url)
    table = Person(site.url).host(seats=3, public=True)
    me.host(seats=3)
    form, lobby, room = tabs_at(visitor(), "/login?next=/account", "/", f"/matches/{table}")
    expect(room.locator(".places")).to_be_visible()
    log_in(form, me.name, PASSWORD)
    expect_signed_in(lobby, me.name)
    expect(lobby.locator("section", has_text="My matches").locator(".slip")).to_have_count(1)
    expect(room.get_by_role("button", name=f"as {me.name}")).to_be_visible()

    form.get_by_role("button", name="Log out").click()
    expect(lobby.get_by_role("link", name="Log in")).to_be_visible()
    expect(room.get_by_text("You have been logged out.")).to_be_visible()
    forgive(form, "401")


def test_a_tab_does_not_act_as_someone_who_has_logged_in_since(site, visitor):
    before, since = Person(site.url), Person(site.url)
    page = before.enter(visitor())
    page.add_init_script(NO_INTERVALS)
    page.goto("/")
    expect(page.get_by_text("My matches")).to_be_visible()
    # The lobby's own refresh would give the change away.
    page.route("**/api/me/*", lambda route: route.fulfill(json={"matches": []}))
    since.enter(page)
    page.get_by_role("button", name="Play now").click()
    expect_signed_in(page, since.name)
    assert since.get("/me/matches")["matches"] == []
    forgive(page, "401")


# As in WebKit, where a request may carry a new cookie before scripts can read it.
COOKIES_SHOW_LATE = """Object.defineProperty(document, "cookie", {
  get: () => (sessionStorage.shown ? Reflect.get(Document.prototype, "cookie", document) : ""),
});"""


@pytest.mark.parametrize("shows", [True, False], ids=["late", "never"])
def test_play_now_waits_a_moment_for_the_cookie_of_a_new_guest(visitor, shows):
    page = visitor()
    page.add_init_script(COOKIES_SHOW_LATE)
    page.goto("/")
    with page.expect_response(lambda reply: reply.status == 403):
        page.get_by_role("button", name="Play now").click()
    if shows:
        page.evaluate("sessionStorage.shown = true")
        assert {table_of(page)} == my_matches(page)
    else:
        expect(page.get_by_role("alert")).to_contain_text("Please reload the page.")
        assert my_matches(page) == set()
    forgive(page, "403")


def test_a_request_that_crosses_another_login_is_not_repeated_as_the_newcomer(site, visitor):
    before, since = Person(site.url), Person(site.url)
    page = before.enter(visitor())
    page.add_init_script(NO_INTERVALS + COOKIES_SHOW_LATE)
    page.goto("/")
    expect(page.get_by_text("My matches")).to_be_visible()
    page.route("**/api/me/*", lambda route: route.fulfill(json={"matches": []}))
    since.enter(page)
    with page.expect_response(lambda reply: reply.status == 403):
        page.get_by_role("button", name="Play now").click()
    page.evaluate("sessionStorage.shown = true")
    expect_signed_in(page, since.name)
    assert since.get("/me/matches")["matches"] == []
    forgive(page, "401")
    forgive(page, "403")
