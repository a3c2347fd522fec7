"""A club and a small season, from the invitation to the standings, on a phone."""

from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE, PHONE, check_axe
from tests.web.geometry import out_of_sight
from tests.web.people import HOSTILE, Person, fresh_name


def check(page):
    assert page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")
    assert page.locator("img[src=x]").count() == 0
    assert out_of_sight(page, ".menu a") == []
    check_axe(page)


def test_an_organiser_invites_a_newcomer_and_runs_a_season(site, visitor):
    organiser, friend_name = Person(site.url), fresh_name("阿青")
    page = organiser.enter(visitor(size=NARROW_PHONE))
    page.goto("/")
    page.get_by_role("link", name="Clubs").tap()
    page.get_by_label("Club name").fill(HOSTILE)
    page.get_by_role("button", name="Create the club").tap()
    link = page.get_by_label("Invitation link").input_value()

    friend = visitor(size=PHONE, language="zh", theme="dark")
    friend.goto(link.partition("?")[0])
    expect(friend.get_by_role("heading", level=1)).to_have_text("仅限社员")
    friend.goto(link)
    expect(friend.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    friend.get_by_label("名号").fill(friend_name)
    friend.get_by_role("button", name="以游客身份继续").tap()
    friend.get_by_role("link", name="社员", exact=True).tap()
    expect(friend.locator(".roll a")).to_have_text([organiser.name, friend_name])
    check(friend)

    page.reload()
    page.get_by_role("button", name="New season").tap()
    page.get_by_label("Soul Sync").check()
    page.get_by_role("group", name="Seats at a table").get_by_label("2").check()
    page.get_by_label("Rounds").fill("1")
    expect(page.get_by_text("2 people at 1 table a round.")).to_be_visible()
    check_axe(page)
    page.get_by_role("button", name="Start", exact=True).tap()
    match = page.get_by_role("link", name="Go to my table").get_attribute("href")

    organiser.post(f"{match}/concede")
    csrf = next(x["value"] for x in friend.context.cookies() if x["name"] == "shiguan_csrf")
    friend.request.post(f"/api{match}/autopilot", data={}, headers={"X-CSRF-Token": csrf})
    season = page.url.removeprefix(site.url)
    wait_for(lambda: organiser.get(season)["status"] == "finished", "the season to end")
    page.goto(match)
    page.get_by_role("link", name="Season standings").tap()
    expect(page.get_by_text(f"First place: {friend_name}")).to_be_visible()
    expect(page.locator(".standings tbody td:last-child")).to_have_text(["20", "0"])
    check(page)

    friend.get_by_role("link", name="战绩").last.tap()
    expect(friend.get_by_text(f"胜者：{friend_name}")).to_be_visible()
    expect(friend.locator(".standings tbody th")).to_have_text([friend_name, organiser.name])
    check(friend)
