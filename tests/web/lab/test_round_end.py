"""The question that the lab was made for, asked on a phone without a key being pressed."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE, check_axe
from tests.web.lab.lab_page import LabPage


def expect_the_profiles_to_differ(page):
    difference = page.get_by_role("region", name="The first difference", exact=True)
    expect(difference.get_by_role("columnheader")).to_contain_text(["Intuitive", "Tenth", "OL"])
    what, why = (difference.locator("tbody").nth(at).get_by_role("cell") for at in (0, 1))
    expect(what).to_contain_text(["gives Peach", "Smuggle loses its chance", "Round 2"])
    expect(what.nth(1)).to_contain_text("face down")
    expect(why).to_contain_text(["E8", "E7", "S1"])
    expect(why.nth(1)).to_contain_text("skipped")


def test_a_face_down_last_seat_swallows_the_rounds_end(visitor):
    page = visitor(size=PHONE)
    lab, dialog = LabPage(page), page.get_by_role("dialog")
    first, second, last = (page.get_by_role("group", name=f"Seat {n}") for n in (1, 2, 3))
    page.goto("/learn")
    lab.tap(page.get_by_role("link", name="Lab"), page.get_by_role("button", name="Set a table"))
    lab.tap(first.get_by_role("button", name="Choose a general"))
    lab.tap(dialog.get_by_role("button", name="Zhou Shan"), "Choose")
    lab.tap(second.get_by_role("button", name="Hand"), lab.button("Peach", dialog), "Done")
    lab.tap(last.get_by_label("Face down"), "Play it")

    expect(lab.asked).to_contain_text("Zhou Shan")
    lab.tap("End play")
    expect(lab.asked).to_contain_text("Seat 2")
    lab.tap("Pass ahead")
    expect(lab.bar).to_contain_text("Smuggle: choose who gets your charge")
    lab.tap(lab.seat(2), "Confirm")
    # The next round's is taken from a hand that the lab shows face up.
    lab.tap(page.locator(".tray [data-card]", has_text="Peach"), "Confirm")
    expect(lab.bar).to_have_attribute("data-kind", "play")
    check_axe(page)

    lab.tap("Trace")
    expect(page.locator(".timeline")).to_contain_text("face down")
    lab.tap("Compare the three timing profiles")
    expect_the_profiles_to_differ(page)
    lab.tap("Share")
    link = dialog.get_by_role("textbox", name="Link").input_value()

    reader = visitor(size=PHONE)
    reader.goto(link)
    expect_the_profiles_to_differ(reader)
    check_axe(reader)
    assert reader.request.get("/api/me").status == 401
