"""Playing, undoing and writing in the lab, and that none of it is lost."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import PHONE, check_axe, forgive
from tests.web.lab.lab_page import LabPage, link_to

TABLE = """
[[seats]]
general = "guanyu"
hand = ["slash"]

[[seats]]
general = "caocao"
hp = 1
hand = ["dodge"]
"""
SLASHED = """title = "杀 <b>& 闪</b>"
stop_at = "prompt"
steps = [{ seat = 1, do = "slash", targets = [2] }]
"""
PLAY = "**/api/scenarios/play*"


def test_undo_goes_back_through_answers_and_then_through_the_loaded_steps(visitor):
    lab = LabPage(visitor(size=PHONE)).open(SLASHED + TABLE)
    expect(lab.asked).to_contain_text("Cao Cao")
    lab.tap(lab.bar.locator(".pass"))
    expect(lab.page.locator(".lab-ended")).to_contain_text("Won by 1 · Guan Yu")

    lab.tap("Undo", "Undo")
    expect(lab.asked).to_contain_text("Guan Yu")
    expect(lab.page.locator('[data-seat="2"] .open-hand')).to_have_text("Dodge")
    expect(lab.button("Undo")).to_be_disabled()
    lab.tap("Redo", "Redo", "Steps 2", lab.page.locator(".lab-steps button").last)
    lab.tap(lab.card("Dodge"), "Confirm")
    expect(lab.asked).to_contain_text("Guan Yu")
    lab.page.reload()
    lab.tap("Steps 2")
    expect(lab.page.locator(".lab-steps li")).to_contain_text(["Slash", "Dodge"])


def test_an_answer_outlasts_refusals_and_a_lost_connection_and_counts_once(visitor):
    lab = LabPage(visitor(size=PHONE)).open(SLASHED + TABLE)
    alert = lab.page.get_by_role("alert")
    lab.page.route(PLAY, lambda route: route.abort())
    lab.tap(lab.card("Dodge"), "Confirm")
    expect(alert).to_contain_text("cannot be reached")
    lab.button("Pass ahead").tap()
    lab.page.route(PLAY, lambda route: route.fulfill(status=429))
    expect(alert).to_contain_text("Too many tries")
    lab.page.unroute(PLAY)
    expect(alert).to_have_count(0)
    lab.tap("Steps 2")
    expect(lab.page.locator(".lab-steps li")).to_contain_text(["Slash", "Dodge"])
    forgive(lab.page, "Failed to load resource")


def test_seats_that_are_asked_at_once_answer_in_any_order(visitor):
    text = 'game = "soul_sync"\nstart = "setup"\nstop_at = "prompt"\nseats = [{}, {}, {}]'
    lab = LabPage(visitor(size=PHONE)).open(text)
    lab.tap(lab.button("Seat 3", lab.asked), lab.page.locator("[data-options]").first, "Confirm")
    expect(lab.asked.get_by_role("button")).to_have_text(["Seat 1", "2"])


def test_typed_text_is_kept_until_it_is_mended(visitor):
    lab = LabPage(visitor(size=PHONE)).open(TABLE, "text")
    misspelt = TABLE.replace("caocao", "caocoa")
    lab.text.fill(misspelt)
    expect(lab.page.get_by_role("alert")).to_contain_text("caocoa")
    lab.tap("Play")
    expect(lab.page.get_by_role("alert")).to_contain_text("edits that have not run")
    lab.tap("End play")
    expect(lab.asked).to_contain_text("Cao Cao")
    lab.page.reload()
    lab.tap("Show")
    expect(lab.text).to_have_value(misspelt)

    lab.text.fill(f'{TABLE}\n[result]\nfired = ["wusheng"]\n')
    expect(lab.page.get_by_role("status").filter(has_text="does not hold")).to_be_visible()
    check_axe(lab.page)
    forgive(lab.page, "422")


def test_a_file_in_another_encoding_comes_back_as_utf_8(visitor):
    page, text = visitor(), SLASHED + TABLE
    lab = LabPage(page)
    page.goto("/lab#part=text")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode("gb18030")}
    page.get_by_label("Upload").set_input_files(file)
    expect(lab.text).to_have_value(text)
    expect(page.get_by_role("heading", level=1)).to_have_text(tomllib.loads(text)["title"])
    expect(page.locator(".lab-side")).to_contain_text("uses Slash")
    with page.expect_download() as saved:
        lab.button("Download").click()
    assert saved.value.suggested_filename.endswith(".toml")
    assert Path(saved.value.path()).read_bytes() == text.encode()


def test_a_link_that_is_not_whole_says_so(visitor):
    page, whole = visitor(), link_to(TABLE).removesuffix("&part=play")
    changed = whole[:-3] + ("B" if whole[-3] == "A" else "A") + whole[-2:]
    links = {
        whole[:-12]: "cut off or damaged",
        link_to(" " * 10**6): "holds too much",
        changed: "cut off or damaged",
    }
    for link, message in links.items():
        page.goto(link)
        expect(page.get_by_role("alert")).to_contain_text(message)
