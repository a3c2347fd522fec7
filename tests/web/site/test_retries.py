import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import check_axe, forgive
from tests.web.people import Person


def test_play_now_pressed_again_after_a_lost_reply_opens_no_second_table(site, visitor):
    person = Person(site.url)
    page = person.enter(visitor())
    page.goto("/")

    def lose_the_reply(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route("**/api/matches", lose_the_reply)
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.unroute("**/api/matches")
    forgive(page, "ERR_FAILED")
    (table,) = person.get("/me/matches")["matches"]

    page.get_by_role("button", name="Play now").click()
    expect(page).to_have_url(f"{site.url}/matches/{table['id']}")


# Playwright itself waits for a page that is loading, so the page does the tapping.
TAP_UNTIL_GONE = """button => {
  setInterval(() => {
    button.click();
    console.log("tapped");
  }, 50);
}"""


@pytest.mark.parametrize("name", ["Play now", "Create"])
def test_taps_during_a_slow_load_open_one_table_and_back_allows_another(site, visitor, name):
    person = Person(site.url)
    page = person.enter(visitor())
    page.goto("/")
    button = page.get_by_role("button", name=name, exact=True)

    def reach_the_button():
        if name == "Create":
            page.get_by_role("button", name="Create a table").click()

    loads, taps = [], []
    table_page = f"{site.url}/matches/*"
    page.route(table_page, lambda route: loads.append(route))
    page.on("console", lambda line: loads and taps.append(line))
    reach_the_button()
    button.evaluate(TAP_UNTIL_GONE)
    while len(taps) < 10:
        page.wait_for_event("console")
    (load,) = loads
    load.continue_()
    page.unroute(table_page)
    (table,) = person.get("/me/matches")["matches"]
    expect(page).to_have_url(f"{site.url}/matches/{table['id']}")

    page.go_back()
    reach_the_button()
    button.click()
    page.wait_for_url(table_page)
    assert len(person.get("/me/matches")["matches"]) == 2


def test_a_failed_refresh_keeps_the_lobbys_lists_and_the_next_one_mends_them(site, visitor):
    person = Person(site.url)
    person.host(seats=3)
    page = person.enter(visitor())
    page.clock.install()
    mine = page.locator("section", has_text="My matches").locator(".slip")
    warning = page.get_by_text("may be out of date")

    def run_time_until(locator):
        wait_for(lambda: page.clock.run_for(1000) or locator.is_visible(), "the page's next try")

    page.route("**/api/games", lambda route: route.abort(), times=1)
    page.goto("/")
    run_time_until(mine)

    page.route("**/api/me/matches", lambda route: route.abort())
    run_time_until(warning)
    expect(mine).to_have_count(1)
    check_axe(page)

    person.host(seats=4)
    page.unroute("**/api/me/matches")
    run_time_until(mine.nth(1))
    expect(warning).to_have_count(0)
    forgive(page, "ERR_FAILED")


def test_what_was_loaded_for_one_game_is_not_kept_as_anothers(visitor):
    page = visitor()
    page.goto("/rules")
    card = page.get_by_role("heading", name="Cao Cao", exact=True)
    expect(card).to_be_attached()
    page.route("**/api/games/soul_sync/catalog*", lambda route: route.abort())
    page.get_by_label("Soul Sync").check()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(card).to_have_count(0)
    forgive(page, "ERR_FAILED")
