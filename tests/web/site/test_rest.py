"""Quiet hours and vacations on the account page."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE, check_axe, forgive
from tests.web.people import Person


def test_a_player_sets_their_hours_and_goes_on_vacation(site, visitor):
    person = Person(site.url)
    page = person.enter(visitor(size=PHONE))
    page.goto("/account")
    page.get_by_label("Time zone").select_option("Asia/Shanghai")
    page.get_by_label("Quiet hours").check()
    page.get_by_label("To", exact=True).fill("12:00")
    page.get_by_role("button", name="Save my hours").click()
    expect(page.get_by_role("alert")).to_contain_text("from a minute to 12 hours")
    forgive(page, "422")
    page.get_by_label("To", exact=True).fill("07:30")
    page.get_by_role("button", name="Save my hours").click()
    expect(page.get_by_text("Your hours are saved.")).to_be_visible()
    me = person.get("/me")
    assert (me["timezone"], me["quiet_hours"]) == (
        "Asia/Shanghai",
        {"from": "23:00", "to": "07:30"},
    )

    page.get_by_label("Days", exact=True).fill("5")
    page.get_by_role("button", name="Begin my vacation").click()
    expect(page.get_by_text("You have 16 days left.")).to_contain_text("You are on vacation until")
    check_axe(page)
    page.get_by_role("button", name="I am back").click()
    expect(page.get_by_text("You have 20 days left.")).to_be_visible()
