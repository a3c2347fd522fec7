from playwright.sync_api import expect

from tests.support.staging import asked
from tests.web.browsing import PHONE, check_axe
from tests.web.table.player import play_to_the_end
from tests.web.table.staging import set_up


def test_two_people_and_three_bots_play_a_whole_match_and_a_rematch(site, visitor):
    pages = [visitor(), visitor(size=PHONE, language="zh", theme="dark")]
    desk, phone = players = set_up(site, pages, asked("general"))
    for player in players:
        player.set_speed("instant")
        # Another seat may answer a shared 无懈可击 window first, so those are left to an order.
        player.give_order(wants="nullification", action="pass")

    play_to_the_end(desk, phone)

    view = desk.get()
    ending = desk.page.get_by_role("dialog", name="The match is over")
    expect(ending).to_contain_text("You won" if view["you"] in view["winners"] else "You lost")
    roles = sorted(ending.locator(".role").all_inner_texts())
    assert roles == ["Lord", "Loyalist", "Rebel", "Rebel", "Renegade"]
    replay = ending.get_by_role("link", name="Replay")
    expect(replay).to_have_attribute("href", f"/matches/{view['id']}/replay")
    expect(phone.button("再来一局")).to_be_visible()
    for player in players:
        check_axe(player.page)

    answers = [e for e in desk.all_events() if e["type"] == "answered" and e["by"] == "player"]
    kept = desk.page.evaluate(
        "id => JSON.parse(localStorage[`shiguan.receipts.${id}`])", view["id"]
    )
    assert len(kept) == len(answers) > 3

    desk.button("Rematch").click()
    expect(desk.page.get_by_text("Waiting for 1 more player")).to_be_visible()
    phone.button("加入下一局").click()
    expect(desk.page.locator(".table")).to_be_visible()
    phone.page.wait_for_url(desk.page.url)
    assert desk.match_id != view["id"]
