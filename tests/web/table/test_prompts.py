"""Every kind of prompt, answered through the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import PHONE, check_axe, forgive
from tests.web.table.player import fullest_pick
from tests.web.table.staging import ONE_OF_EACH_FAMILY, set_up, stage

SET_UP_PROMPTS = {
    "general": {},
    "kingdom": {
        "general": "shenzhugeliang",
        "options": {"packs": ["standard", "timing"], "free_pick": True},
    },
    "redraw": {"options": {"redraw": True}},
}
PROMPTS = [
    ("respond", "slashed"),
    ("invoke", "tuxi"),
    ("discard", "discarding"),
    ("show", "fire_attack"),
    ("suit", "fanjian"),
    ("target", "miyun"),
    ("use", "chuiti"),
    ("pick", "harvest"),
    ("pick", "snatching"),
    ("give", "yiji"),
]


@pytest.mark.parametrize("kind", SET_UP_PROMPTS)
def test_a_prompt_of_the_set_up_is_answered_by_clicking(site, visitor, kind):
    page = visitor(size=PHONE, language="zh")
    click_the_first_option(*set_up(site, [page], asked(kind), **SET_UP_PROMPTS[kind]))


@pytest.mark.parametrize(("kind", "scenario"), PROMPTS)
def test_a_prompt_is_answered_by_clicking(site, visitor, kind, scenario):
    page = visitor(size=PHONE, language="zh")
    click_the_first_option(*stage(site, [page], f"identity/{scenario}", asked(kind)))


def click_the_first_option(player):
    prompt = player.shown_prompt()
    if player.page.locator(".tray").count():
        check_axe(player.page)
    player.answer(prompt, 0, *fullest_pick(prompt["options"][0]))


def test_stargazing_orders_the_top_and_then_the_bottom(site, visitor):
    [player] = stage(site, [visitor(theme="dark")], "identity/guanxing", asked("arrange"))
    prompt = player.shown_prompt()
    first, second, *_ = prompt["options"][0]["cards"]["among"]
    faces = [card["name"] for card in prompt["shown"]]
    check_axe(player.page)
    on_top = player.page.locator('.tray [data-card][aria-pressed="true"]')
    player.card(first).click()
    expect(on_top).to_have_count(len(faces) - 1)
    for _ in range(2):
        player.page.keyboard.press("Escape")
        expect(on_top).to_have_count(len(faces))
        expect(on_top.first).to_have_attribute("data-card", str(first))

    player.click_answer(prompt, 0, [second, first])
    expect(on_top).to_have_count(len(faces) - 2)
    player.button("Back").click()
    expect(on_top.first).to_have_attribute("data-card", str(second))
    assert player.get()["prompt"] == prompt

    player.page.locator(".kit .skill").first.hover()
    expect(player.page.get_by_role("tooltip")).to_be_visible()
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("tooltip")).to_have_count(0)
    expect(on_top).to_have_count(2)

    player.button("Next").click()
    for _ in ("out", "and back in, at the end"):
        player.card(prompt["options"][0]["cards"]["among"][2]).click()
    player.button("Confirm").click()

    def put_in(zone):
        moves = (e for e in player.all_events() if e.get("to") == {"zone": zone})
        return [card["name"] for move in moves for card in move["cards"]]

    assert wait_for(lambda: put_in("deck"))[:2] == [faces[1], faces[0]]
    assert put_in("deck_bottom") == [*faces[3:], faces[2]]


def test_a_card_lights_its_targets_and_only_confirm_plays_it(site, visitor):
    [player] = stage(site, [visitor(size=PHONE)], "identity/ten_seats")
    slash = next(o for o in player.shown_prompt()["options"] if o["do"] == "slash")
    card, target = slash["cards"]["among"][0], slash["targets"]["among"][-1]
    lit = player.page.locator(".seat.open")
    expect(lit).to_have_count(0)

    player.card(card).tap()
    expect(lit).to_have_count(len(slash["targets"]["among"]))
    seats = lit.evaluate_all("seats => seats.map(seat => Number(seat.dataset.seat))")
    assert sorted(seats) == sorted(slash["targets"]["among"])
    expect(player.button("Confirm")).to_be_disabled()
    check_axe(player.page)

    player.target(target).tap()
    player.target(target).tap()
    expect(player.target(target)).to_have_attribute("aria-pressed", "false")
    player.target(target).tap()
    sent = player.sent_by(player.button("Confirm").tap)
    assert (sent["cards"], sent["targets"]) == ([card], [target])


def test_a_prompt_says_what_passing_costs(site, visitor):
    [player] = stage(site, [visitor()], "identity/slashed", asked("respond"))
    expect(player.bar).to_contain_text("Slash on you")
    expect(player.bar).to_contain_text("take 1 damage")


def test_a_card_is_played_by_keyboard_alone(site, visitor):
    [player] = stage(site, [visitor()], "identity/five_seats")
    slash = next(o for o in player.shown_prompt()["options"] if o["do"] == "slash")
    card, target = slash["cards"]["among"][0], slash["targets"]["among"][0]
    keys = player.page.keyboard

    def reach(control, key):
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                return
            keys.press(key)
        pytest.fail("the keyboard never got there")

    expect(player.bar).to_be_focused()
    reach(player.card(card), "Tab")
    keys.press("Space")
    keys.press("Escape")
    expect(player.card(card)).to_have_attribute("aria-pressed", "false")
    keys.press("Space")
    reach(player.target(target), "Shift+Tab")
    keys.press("Enter")
    reach(player.button("Confirm"), "Tab")
    sent = player.sent_by(lambda: keys.press("Enter"))
    assert (sent["cards"], sent["targets"]) == ([card], [target])


def test_a_refused_answer_shows_why_and_keeps_the_selection(site, visitor):
    [player] = stage(site, [visitor()], "identity/slashed", asked("respond"))
    card = player.shown_prompt()["options"][0]["cards"]["among"][0]

    def spoil(route):
        route.continue_(post_data=route.request.post_data_json | {"cards": [9999]})

    player.page.route("**/answers", spoil, times=1)
    player.card(card).click()
    player.button("Confirm").click()
    expect(player.bar.get_by_role("alert")).to_contain_text("9999 is not among")
    expect(player.card(card)).to_have_attribute("aria-pressed", "true")
    forgive(player.page, "422")

    assert player.sent_by(player.button("Confirm").click)["cards"] == [card]


def test_a_hint_selects_the_bots_answer_and_says_why(site, visitor):
    [player] = stage(site, [visitor()], "identity/slashed_at_1_hp", asked("respond", vital=True))
    player.shown_prompt()
    hint = player.get("/hint")
    advised = hint["answer"]
    texts = player.page.request.get("/api/games/identity/catalog").json()["texts"]
    reason = max(re.split(r"\{.*?\}", texts[hint["reason"]["key"]]["en"]), key=len)

    player.button("Hint").click()
    expect(player.bar.locator(".advice")).to_contain_text("Try: ")
    expect(player.bar.locator(".advice")).to_contain_text(reason)
    sent = player.sent_by(player.button("Confirm").click)
    assert (sent["option"], sent["cards"]) == (advised["option"], advised.get("cards", []))


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_the_only_legal_target_is_selected_like_any_other(site, visitor, game):
    [player] = stage(site, [visitor()], f"{game}/two_seats")
    prompt, sent = player.shown_prompt(), []
    player.page.on("request", lambda r: r.url.endswith("/answers") and sent.append(r))
    option = next(o for o in prompt["options"] if "cards" in o and "targets" in o)
    player.card(option["cards"]["among"][0]).click()
    for _ in range(3):
        player.target(option["targets"]["among"][0]).click()
    assert player.get()["prompt"] == prompt and sent == []


def test_a_rated_table_has_no_hints(site, visitor):
    player, _ = stage(site, [visitor(), visitor()], "identity/two_seats")
    player.shown_prompt()
    expect(player.button("Hint")).to_have_count(0)
