from playwright.sync_api import expect

from tests.web.browsing import PHONE, check_axe
from tests.web.table.staging import stage
from tests.web.table.test_waiting_room import hosting, joining


def test_two_friends_pair_up_with_a_tap_each_and_face_the_bots(site, visitor):
    host, link = hosting(site, visitor, game="doubles", seats=4)
    guest = joining(visitor, link, size=PHONE)
    guest.button("Join as a guest").tap()
    host.page.get_by_role("button", name="Partner with").click()
    guest.page.get_by_role("button", name="Accept").tap()
    expect(host.page.get_by_text("are partners")).to_be_visible()
    check_axe(host.page)
    host.button("Fill with bots and start").click()
    expect(host.page.get_by_label("Partner only")).to_be_checked()
    assert host.get()["you"] + guest.get()["you"] == 5


def test_a_message_goes_where_the_page_says(site, visitor):
    pages = [visitor(), visitor(), visitor(size=PHONE)]
    # The first has seat 2, and the others seats 1 and 3.
    writer, opponent, partner = stage(site, pages, "doubles/slashed_at_1_hp", lambda _: True)
    private = writer.page.get_by_label(f"Only to {partner.get()['seats'][2]['name']}…")
    private.fill("save your Peach")
    private.press("Enter")
    expect(partner.page.get_by_text("in private: save your Peach")).to_be_visible()
    expect(writer.page.locator(".message.private")).to_contain_text("save your Peach")
    check_axe(writer.page)

    writer.page.get_by_label("Whole table").check()
    writer.page.get_by_label("Say to the table…").fill("good luck")
    writer.button("Send").click()
    expect(opponent.page.locator(".message")).to_contain_text(["good luck"])
    expect(opponent.page.locator(".message")).to_have_count(1)
