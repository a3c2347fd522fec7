"""The bar tells what became of an answer, what a hint picks, and that one is out."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE, forgive
from tests.web.table.staging import set_up, stage
from tests.web.table.test_recovery import SILENT_STREAMS


def receipts_of(player):
    script = "id => JSON.parse(localStorage[`shiguan.receipts.${id}`] ?? '[]')"
    return player.page.evaluate(script, player.match_id)


def test_an_answer_whose_reply_is_lost_is_sent_again_and_holds_nothing_up(site, visitor):
    [player] = stage(site, [visitor()], "identity/keji")
    player.set_speed("instant")
    prompt, tries = player.shown_prompt(), []

    def lose_the_reply(route):
        if route.request.post_data_json["prompt"] != prompt["id"]:
            route.continue_()
            return
        tries.append(route)
        if len(tries) == 1:
            assert route.fetch().ok
            route.abort()

    player.page.route("**/answers", lose_the_reply)
    player.button("End play").click()
    expect(player.bar).to_have_attribute("data-kind", "invoke")
    expect(player.bar.get_by_role("alert")).to_have_count(0)
    player.answer(player.shown_prompt(), 0)

    wait_for(lambda: receipts_of(player) and len(tries) == 2, "the second try")
    assert tries[0].request.post_data == tries[1].request.post_data
    tries[1].continue_()
    wait_for(lambda: len(receipts_of(player)) == 2, "both receipts")
    expect(player.page.locator(".toast.bad")).to_have_count(0)
    forgive(player.page, "net::ERR_FAILED")


def test_an_answer_that_never_arrived_in_time_is_said_not_to_have(site, visitor):
    page = visitor()
    page.add_init_script(SILENT_STREAMS)
    [player] = stage(site, [page], "identity/slashed", asked("respond"))
    prompt = player.shown_prompt()
    card = prompt["options"][0]["cards"]["among"][0]

    page.route("**/answers", lambda route: route.fulfill(status=502))
    player.click_answer(prompt, 0, [card])
    expect(player.bar.get_by_role("alert")).to_contain_text("Sending your answer again")
    player.card(card).click()
    expect(player.card(card)).to_have_attribute("aria-pressed", "true")

    player.post("/answers", prompt=prompt["id"], option=len(prompt["options"]) - 1)
    page.unroute("**/answers")
    expect(page.locator(".toast.bad")).to_contain_text("That question has closed")
    forgive(page, "502")
    forgive(page, "409")


def test_a_hint_scrolls_to_its_pick_and_goes_with_it(site, visitor):
    page = visitor(size=NARROW_PHONE)
    [player] = set_up(site, [page], asked("general"), options={"free_pick": True})
    candidates, advice = page.locator(".candidate"), player.bar.locator(".advice")
    advised = player.get("/hint")["answer"]["option"]
    far_off = candidates.first if advised > candidates.count() / 2 else candidates.last
    far_off.tap()
    expect(candidates.nth(advised)).not_to_be_in_viewport()

    player.button("Hint").tap()
    expect(advice).to_be_visible()
    expect(candidates.nth(advised)).to_be_in_viewport(ratio=0.5)
    far_off.tap()
    expect(advice).to_have_count(0)


def test_a_hint_names_the_card_that_it_picks(site, visitor):
    [player] = stage(site, [visitor()], "identity/harvest", asked("pick"))
    [card] = player.get("/hint")["answer"]["cards"]
    player.button("Hint").click()
    face = player.card(card).locator(".sr-only").text_content()
    expect(player.bar.locator(".advice")).to_contain_text(face)


@pytest.mark.parametrize(
    ("scenario", "wanted", "hope"),
    [
        ("identity/slashed_at_1_hp", "peach", "You still win if the Lord falls"),
        ("soul_sync/trap_at_1_hp", "trap", "you no longer can"),
    ],
    ids=["identity", "soul_sync"],
)
def test_the_bar_says_that_you_are_out_and_whether_you_can_still_win(
    site, visitor, scenario, wanted, hope
):
    [player] = stage(site, [visitor()], scenario, asked("respond", wants=wanted))
    player.set_speed("fast")
    prompt = player.shown_prompt()
    player.answer(prompt, len(prompt["options"]) - 1)
    expect(player.page.locator(".prompt")).to_contain_text(re.compile(f"You are out.*{hope}"))
