from playwright.sync_api import expect

from tests.support.processes import Service, shiguan
from tests.support.staging import asked
from tests.web.browsing import forgive
from tests.web.table.staging import set_up, stage


def test_a_table_stops_showing_the_hand_of_a_player_who_was_signed_out(site, visitor):
    (player,) = stage(site, [visitor()], "identity/two_seats")
    page = player.page
    hand = page.get_by_role("group", name="Hand").get_by_role("button")
    expect(hand.first).to_be_visible()
    name = page.request.get("/api/me").json()["name"]
    shiguan("reset-password", name, settings=site.settings)
    expect(page.get_by_text("You have been logged out.")).to_be_visible()
    expect(page.locator(".seat").first).to_be_visible()
    expect(hand).to_have_count(0)
    forgive(page, "401")


def test_a_browser_plays_on_two_servers_of_one_host_name(site, stores, visitor):
    (player,) = set_up(site, [visitor()], asked("general"), seats=2)
    with stores.fresh() as settings, Service("api", settings=settings) as neighbour:
        tab = player.page.context.new_page()
        tab.goto(f"{neighbour.url}/login")
        tab.evaluate("""async () => {
          const base = document.querySelector("script[type=module]").src;
          const { post } = await import(new URL("../lib/api.js", base));
          await post("/api/players", { name: "Neighbour" });
          await post("/api/me/links");
          await post("/api/logout");
        }""")
        tab.close()
    player.answer(player.shown_prompt(), 0)
