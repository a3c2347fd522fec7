from playwright.sync_api import expect

from tests.web.browsing import forgive
from tests.web.table.staging import stage


def test_a_panel_that_failed_to_load_can_be_tried_again(site, visitor):
    page = visitor()
    [player] = stage(site, [page], "identity/five_seats")
    player.shown_prompt()
    page.route("**/table/terms.js", lambda route: route.abort(), times=1)
    menu = page.get_by_role("button", name="Menu")
    menu.click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    # A browser that remembers the failure has loaded the page afresh. Any other shows the menu.
    player.shown_prompt()
    page.keyboard.press("Escape")
    menu.click()
    expect(page.get_by_role("button", name="Concede")).to_be_visible()
    forgive(page, "ERR_FAILED")
