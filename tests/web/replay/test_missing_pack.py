"""What is left of the example pack on a server that lacks it."""

import re

from playwright.sync_api import expect

from tests.fixtures.make import EXAMPLE_PACK, FOLDER
from tests.web.people import Person
from tests.web.site.test_lobby import view_at


def test_its_match_is_shown_with_the_texts_from_its_record(site, visitor):
    file = (FOLDER / "v4" / f"{EXAMPLE_PACK}.jsonl.gz").read_bytes()
    path, page = f"/matches/{Person(site.url).upload(file)}", visitor()
    for address in (f"/api{path}/replay.html", f"{path}/replay"):
        page.goto(address)
        expect(page.locator(".replay-stage")).to_contain_text("Night Watchman")
        page.get_by_role("slider").press("End")
        expect(page.locator(".replay-caption")).to_contain_text("The end")
    page.get_by_role("radio", name="Why?").click()
    expect(page.get_by_text("only its logged events are shown")).to_be_visible()

    page.goto(f"{path}/summary")
    expect(page.locator("main")).to_contain_text("Pedlar")
    page.goto(f"{path}/audit")
    expect(page.get_by_role("heading", level=1)).to_have_text("What could be checked holds")
    expect(page.locator(".note")).to_contain_text(re.compile("not re-run: .* pack 'example'"))


def test_the_lobby_forgets_that_it_was_chosen(visitor):
    page = visitor()
    page.goto("/")
    last = {"options": {"packs": ["standard", "example"], "banned": ["gengfu", "caocao"]}}
    page.evaluate("x => localStorage.setItem('shiguan.table.identity', JSON.stringify(x))", last)
    page.get_by_role("button", name="Create a table").click()
    expect(page.locator(".house-rules")).to_be_visible()
    page.get_by_role("button", name="Create", exact=True).click()
    options = view_at(page)["room"]["options"]
    assert (options["packs"], options["banned"]) == (["standard"], ["caocao"])
