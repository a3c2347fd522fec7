"""The drawn trace and the profiles side by side, on rulings from the gallery."""

from playwright.sync_api import expect

from tests.web.browsing import NARROW_PHONE, check_axe


def compare(page, ruling):
    page.goto(f"/lab?ruling={ruling}")
    page.locator(".lab-tabs").get_by_role("button", name="Compare").click()


def test_each_profile_is_shown_where_it_parts_and_where_it_puts_the_timing(visitor):
    page = visitor(size=NARROW_PHONE)
    compare(page, "round_end_or_extra_turn")

    first = page.get_by_role("region", name="The first difference", exact=True)
    cells = first.get_by_role("cell")
    expect(first).to_contain_text("where each puts the round end")
    expect(cells).to_contain_text(
        ["an extra turn", "invokes Smuggle", "the same as Intuitive", "(E8)", "(E7)", "(S1)"]
    )
    later = page.get_by_role("region", name="The first difference under OL")
    expect(later.get_by_role("cell").nth(2)).to_contain_text("Round 2")
    assert first.evaluate("card => card.scrollWidth <= card.clientWidth")

    turns = page.get_by_role("region", name="Turn by turn")
    marked = turns.get_by_role("group", name="Tenth anniversary").locator("mark")
    expect(marked).to_be_hidden()
    turns.get_by_role("radio", name="Tenth anniversary").check()
    expect(marked).to_be_visible()
    check_axe(page)


def test_a_skipped_turn_is_struck_out_and_profiles_that_play_alike_say_so(visitor):
    page = visitor(size=NARROW_PHONE)
    compare(page, "dawu_while_face_down")

    expect(page.get_by_text("They do not differ")).to_be_visible()
    rail = page.get_by_role("img", name="35 moments are skipped.")
    expect(rail.locator(".rail-stop.skipped")).to_have_count(35)
    expect(page.get_by_text("Fog lasts on for Seat 1")).to_be_visible()
    quiet = page.locator(".timeline-turn", has=page.get_by_text("quiet", exact=True)).first
    expect(quiet.get_by_text("draws")).to_be_hidden()
    quiet.locator("summary").click()
    expect(quiet.get_by_text("draws")).to_be_visible()
