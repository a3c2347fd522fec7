from playwright.sync_api import expect

from tests.web.table.staging import stage


def test_whoever_is_left_takes_the_win_and_the_replay_says_so(site, visitor):
    stayer, leaver = stage(site, [visitor(), visitor()], "identity/two_seats")
    stayer.set_speed("instant")
    leaver.choose_in_menu("Concede")
    leaver.button("Concede").click()
    expect(stayer.page.get_by_text("Your opponents have all conceded")).to_be_visible()
    stayer.button("Let a bot finish").click()
    expect(stayer.page.get_by_role("heading", name="You won")).to_be_visible()

    stayer.page.goto(f"/matches/{stayer.match_id}/replay")
    last_line = stayer.page.locator(".replay-chronicle button").last
    expect(last_line).to_contain_text("Whoever conceded has lost. Victory: ")
