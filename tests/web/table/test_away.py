"""Autopilot, rest, substitutes and calling a match off, on a phone."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from domain.match import resting
from domain.match.header import Clock, Terms
from domain.match.times import millis
from tests.web.browsing import NARROW_PHONE, PHONE, check_axe
from tests.web.geometry import out_of_sight
from tests.web.table.player import Player
from tests.web.table.staging import happen, stage

SLOW = {"clock": Clock(86400), "terms": Terms(vacation_days=7)}


def test_autopilot_is_one_tap_away_in_a_live_match_and_others_see_it(site, visitor):
    pages = [visitor(size=PHONE, language="zh"), visitor(size=NARROW_PHONE)]
    current, idle = stage(site, pages, "identity/five_seats", clock=Clock(600))
    assert out_of_sight(idle.page, ".top-bar button") == []
    idle.button("Auto").tap()
    expect(idle.page.get_by_text("Autopilot is on")).to_be_visible()
    expect(current.page.locator(".absence")).to_have_text("托管")
    check_axe(idle.page)
    idle.button("Play myself").tap()
    expect(current.page.locator(".absence")).to_have_count(0)


def test_a_stopped_clock_says_until_when(site, visitor):
    away, other = stage(
        site, [visitor(size=PHONE), visitor(size=PHONE)], "identity/five_seats", **SLOW
    )
    until = datetime.now(UTC) + timedelta(days=3)
    player = away.page.request.get("/api/me").json()["id"]
    wishes = resting.Wishes(vacation_until=millis(until))
    happen(site, away.match_id, lambda draft: resting.follow(draft, player, wishes))
    for each in (away, other):
        each.page.reload()
    expect(away.page.get_by_text("You are on vacation: your clock here stands")).to_be_visible()
    expect(other.page.locator(".guidance")).to_contain_text(re.compile(r"on vacation until \d+ "))
    expect(other.page.locator(".countdown.resting")).to_be_visible()


def test_a_newcomer_takes_a_seat_by_link_and_the_two_call_the_match_off(site, visitor):
    pages = [visitor(size=PHONE), visitor(size=PHONE, language="zh")]
    first, other = stage(site, pages, "identity/five_seats", **SLOW)
    hand = first.get()["seats"][0]["hand"]
    first.choose_in_menu("Find a substitute")
    first.button("Make an invitation").tap()
    link = first.page.get_by_label("Send this to your substitute alone").input_value()
    check_axe(first.page)

    substitute = Player(visitor(size=PHONE))
    substitute.page.goto(link)
    expect(substitute.page.get_by_role("dialog")).to_contain_text("your rating does not move")
    check_axe(substitute.page)
    substitute.button("Take the seat").tap()
    expect(substitute.card(hand[0]["id"])).to_be_visible()
    expect(first.page.get_by_text("has taken over your seat. You are watching.")).to_be_visible()
    expect(first.card(hand[0]["id"])).to_have_count(0)

    substitute.choose_in_menu("Propose to end")
    substitute.page.get_by_role("dialog").get_by_role("button", name="Propose to end").tap()
    expect(other.button("同意")).to_be_visible()
    other.button("同意").tap()
    expect(substitute.page.get_by_role("heading", name="Ended by agreement")).to_be_visible()

    page, path = first.page, f"/matches/{other.match_id}"
    page.goto(f"{path}/summary")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ended by the players' vote")
    expect(page.locator(".substitute")).to_contain_text("Substitute")
    page.goto(f"{path}/audit")
    expect(page.get_by_text(re.compile("took over seat 1 from"))).to_be_visible()
    page.goto(f"{path}/replay")
    expect(page.get_by_role("option", name=re.compile("→"))).to_have_count(1)
