import json
import re

import pytest
from playwright.sync_api import expect

from domain.bots.kinds import best_kind
from services.web.texts import area_texts
from tests.support.processes import serve
from tests.web.browsing import (
    FIRST_LOAD_BYTES,
    LAN_HOST,
    PHONE,
    check_axe,
    close_page,
    first_load,
    forgive,
)
from tests.web.people import HOSTILE, Person

AT_A_TABLE = re.compile(r"/matches/[\w-]+$")


def view_at(page):
    expect(page).to_have_url(AT_A_TABLE)
    return page.evaluate("fetch('/api' + location.pathname).then(answer => answer.json())")


def chip(page, group, name):
    return page.get_by_role("group", name=group, exact=True).get_by_label(name, exact=True)


def test_a_stranger_on_a_lan_plays_against_bots_in_one_click(site, visitor):
    page = visitor(site.url.replace("127.0.0.1", LAN_HOST), language="zh", size=PHONE)
    page.goto("/")
    assert page.evaluate("isSecureContext") is False
    page.get_by_role("button", name="立即开局").tap()

    view = view_at(page)
    assert (view["game"], view["status"]) == ("identity", "playing")
    assert [each["seat"] for each in view["room"]["members"] if not each["bot"]] == [view["you"]]
    assert {each["bot"] for each in view["room"]["members"]} == {None, best_kind("identity")}


def test_the_form_keeps_a_choice_of_bots_but_not_an_old_default(visitor):
    page = visitor()
    page.goto("/")
    for last, kind in [
        ({"bot_kind": "smart"}, best_kind("identity")),
        ({"bot_kind": "basic"}, "basic"),
        ({"bot_kind": "smart", "strongest": "expert"}, "smart"),
    ]:
        stored = json.dumps({"bots": 1, **last})
        page.evaluate("last => localStorage.setItem('shiguan.table.identity', last)", stored)
        page.reload()
        page.get_by_role("button", name="Create a table").click()
        levels = page.get_by_role("group", name="Bot level")
        expect(levels.locator(f"[value={kind}]")).to_be_checked()
        expect(levels).to_contain_text(area_texts("common")[f"bot.{kind}.about"].en)
        page.keyboard.press("Escape")


def test_the_other_game_starts_by_keyboard_alone(visitor):
    page = visitor()
    page.goto("/")
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    for key in ("Tab", "Enter", "Tab", "Tab", *["ArrowRight"] * 4):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Wake your other self")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert view_at(page)["game"] == "soul_sync"


def test_the_form_makes_the_table_that_it_shows_and_remembers_it(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("button", name="Create a table").click()
    chip(page, "Seats", "8").check()
    chip(page, "Bots among them", "3").check()
    page.get_by_role("group", name="Bot level").locator("[value=basic]").check()
    chip(page, "Time for each decision", "Other").check()
    page.get_by_label("Length").fill("15")
    page.get_by_label("Unit").select_option(label="days")
    page.get_by_role("button", name="Create", exact=True).click()
    assert page.get_by_label("Length").evaluate("input => input.validity.rangeOverflow")
    page.get_by_label("Length").fill("2")
    chip(page, "Time to respond outside your turn", "4 hours").check()
    chip(page, "Who may join", "Anyone").check()
    page.get_by_label("Hold the start").check()
    chip(page, "Pool", "Maneuvering").check()
    page.get_by_text("Packs and rules").click()
    page.locator("[value=primer]").check()
    chip(page, "Packs", "Maneuvering").uncheck()
    page.locator(".struck summary").click()
    page.locator("[value=lvbu]").check()
    check_axe(page)
    page.get_by_role("button", name="Create", exact=True).click()

    room = view_at(page)["room"]
    assert [member["bot"] for member in room["members"]] == [None, "basic", "basic", "basic"]
    assert (room["size"], room["public"], room["hold"]) == (8, True, True)
    assert (room["clock_seconds"], room["response_seconds"]) == (2 * 86400, 4 * 3600)
    assert (room["options"]["rules"], room["options"]["packs"]) == ("primer", ["standard"])
    assert room["options"]["banned"] == ["lvbu"]

    page.goto("/")
    page.get_by_role("button", name="Create a table").click()
    expect(chip(page, "Seats", "8")).to_be_checked()
    expect(page.locator(".house-rules > summary")).to_contain_text("changed")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Create a table")).to_be_focused()


def test_create_unfolds_a_field_that_is_empty(visitor):
    page = visitor(size=PHONE)
    page.goto("/")
    page.get_by_role("button", name="Create a table").click()
    field = page.locator(".house-rules [type=number]").first
    page.get_by_text("Packs and rules").click()
    field.fill("")
    page.get_by_text("Packs and rules").click()
    page.get_by_role("button", name="Create", exact=True).click()
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport(ratio=1)
    assert field.bounding_box()["y"] < page.locator(".create-end").bounding_box()["y"] - 40
    expect(page.locator(".struck")).not_to_have_attribute("open", "")
    expect(page.get_by_role("alert")).to_contain_text("Enter a whole number from")
    check_axe(page)
    page.get_by_role("button", name="Back to the usual rules").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_matches_that_wait_for_me_come_first_and_count_in_the_title(site, visitor):
    me = Person(site.url)
    gathering = me.host(seats=4)
    waiting = me.host(bots=1, clock_seconds=86400)
    me.prompt_in(waiting)
    later = me.host(seats=3)
    page = me.enter(visitor())
    page.goto("/")

    mine = page.locator("section", has_text="My matches").locator(".slip")
    expect(mine).to_have_count(3)
    expect(mine.first).to_have_attribute("href", f"/matches/{waiting}")
    expect(mine.first).to_contain_text("Your move")
    expect(page.locator(f"[href='/matches/{gathering}']")).to_contain_text("3 seats free")
    expect(page.locator(f"[href='/matches/{later}']")).to_contain_text("2 seats free")
    expect(page).to_have_title("(1) Lobby · Shiguan")


def test_only_public_tables_are_listed_and_their_hosts_names_stay_text(site, visitor):
    host = Person(site.url, HOSTILE)
    public, private = host.host(seats=3, public=True), host.host(seats=3)
    page = visitor()
    page.goto("/")
    expect(page.locator(f"[href='/matches/{public}']")).to_contain_text(host.name)
    expect(page.locator(f"[href='/matches/{private}']")).to_have_count(0)


def test_a_server_with_a_signup_code_asks_for_it(stores, visitor):
    with stores.fresh(signup_code="桃园") as settings, serve(settings) as service:
        page = visitor(service.url)
        page.goto("/")
        page.get_by_role("button", name="Play now").click()
        page.get_by_label("Sign-up code").fill("赤壁")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("That sign-up code is wrong.")
        page.get_by_label("Sign-up code").fill("桃园")
        page.keyboard.press("Enter")
        assert view_at(page)["status"] == "playing"
        close_page(page)
    forgive(page, "403")


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_first_load_is_under_300_kb(visitor, language):
    page = visitor(language=language)
    page.goto("/")
    expect(page.get_by_role("heading", level=2).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert first_load(page) < FIRST_LOAD_BYTES


def test_language_and_theme_can_be_switched_and_last(visitor):
    page = visitor(language="zh")
    page.goto("/")
    page.get_by_role("button", name="改用深色").click()
    page.get_by_role("button", name="Switch to English").click()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    page.goto("/learn")
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
