"""An action of two steps is settled whole, and can be backed out of until Confirm."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE, SHORT_PHONE, check_axe
from tests.web.geometry import out_of_sight
from tests.web.table.player import UNPICKED, fullest_pick
from tests.web.table.staging import stage


def offers(name):
    return lambda prompt: any(name in (option.do, option.skill) for option in prompt.options)


def option_for(prompt, name):
    return next(
        (index, option)
        for index, option in enumerate(prompt["options"])
        if name in (option["do"], option.get("skill"))
    )


def answers_of(player):
    """Those that the page has sent and the server has taken, as they gather."""
    taken = []
    player.page.on(
        "response",
        lambda r: r.url.endswith("/answers") and r.ok and taken.append(r.request.post_data_json),
    )
    return taken


def picks_of(player, taken):
    wait_for(lambda: player.page.evaluate("0") or len(taken) == 2, "both answers")
    return [(each["cards"], each["targets"]) for each in taken]


def test_estrange_says_what_each_pick_is_for_and_can_be_backed_out_of(site, visitor):
    [player] = stage(site, [visitor(size=SHORT_PHONE)], "identity/lijian")
    taken, (_, option) = answers_of(player), option_for(player.shown_prompt(), "lijian")
    card, (first, other, *_) = option["cards"]["among"][0], option["targets"]["among"]

    player.button("Estrange").tap()
    expect(player.bar).to_contain_text("Pick the card to discard")
    player.card(card).tap()
    expect(player.bar).to_contain_text("Pick the man who starts the Duel")
    player.target(other).tap()
    player.button("Next").tap()
    expect(player.bar).to_contain_text("choose the man who is challenged")
    expect(player.target(other)).to_have_count(0)
    player.take_a_moment()
    player.button("Back").tap()

    expect(player.target(other)).to_have_attribute("aria-pressed", "true")
    player.target(first).tap()
    player.take_a_moment()
    player.button("Next").tap()
    player.target(other).tap()
    names = [player.page.locator(f'[data-seat="{seat}"] .latin') for seat in (first, other)]
    expect(player.bar).to_contain_text(" duels ".join(name.text_content() for name in names))
    check_axe(player.page)
    assert taken == []

    player.button("Confirm").tap()
    assert picks_of(player, taken) == [([card], [first]), ([], [other])]


def test_borrowed_sword_says_who_attacks_whom_and_can_be_backed_out_of(site, visitor):
    [player] = stage(site, [visitor()], "identity/borrowed_sword")
    prompt = player.shown_prompt()
    taken, (index, option) = answers_of(player), option_for(prompt, "borrowed_sword")
    holder = option["targets"]["among"][0]
    player.click_answer(prompt, index, option["cards"]["among"][:1], [holder])
    name = player.page.locator(f'[data-seat="{holder}"] .latin').text_content()
    expect(player.bar).to_contain_text(f"choose whom {name} must attack")
    player.page.locator(UNPICKED).first.click()
    expect(player.bar).to_contain_text(f"{name} must Slash")
    player.button("Back").click()
    player.button("Cancel").click()
    expect(player.button("End play")).to_be_visible()
    assert taken == [] and player.get()["prompt"] == prompt


def test_seven_stars_shows_the_stars_first_and_a_reload_leaves_the_rest_to_ask(site, visitor):
    [player] = stage(site, [visitor(size=NARROW_PHONE)], "identity/qixing", offers("qixing"))
    prompt = player.shown_prompt()
    taken, (_, option) = answers_of(player), option_for(prompt, "qixing")
    hand, stars = option["cards"]["among"][:2], option["then"][0]["cards"]["among"]
    expect(player.page.locator(".tray .sanguosha-card")).to_have_count(7)
    assert out_of_sight(player.page, ".tray .sanguosha-card") == []
    expect(player.bar).to_contain_text("Pick the hand cards to give up")

    player.click_answer(prompt, 0, hand)
    expect(player.bar).to_contain_text("choose 2 cards")
    player.card(stars[0]).tap()
    expect(player.button("Confirm")).to_be_disabled()
    player.page.keyboard.press("Escape")
    expect(player.card(stars[0])).to_have_attribute("aria-pressed", "false")
    player.page.keyboard.press("Escape")
    expect(player.button("Not now")).to_be_visible()
    assert taken == []

    player.post("/answers", prompt=prompt["id"], option=0, cards=hand)
    player.page.reload()
    player.answer(player.shown_prompt(), 0, stars[:2])


ACTIONS = {
    "borrowed_sword": "identity/borrowed_sword",
    "dawu": "identity/qixing",
    "zhuangshu": "identity/zhuangshu",
    "twin_reap": "soul_sync/twin_reap",
}


@pytest.mark.parametrize("name", ACTIONS)
def test_the_follow_up_is_answered_as_it_was_settled(site, visitor, name):
    [player] = stage(site, [visitor(language="zh")], ACTIONS[name], offers(name))
    prompt = player.shown_prompt()
    taken, (index, option) = answers_of(player), option_for(prompt, name)
    cards, targets = fullest_pick(option)

    player.answer(prompt, index, cards, targets)
    _, (further_cards, further_targets) = picks_of(player, taken)
    assert len(further_cards + further_targets) == (2 if name == "dawu" else 1)
    assert not set(further_cards) & set(cards)


def test_a_hint_names_and_selects_both_steps(site, visitor):
    [player] = stage(site, [visitor()], "identity/qixing", offers("qixing"))
    player.shown_prompt()
    taken, hint = answers_of(player), player.get("/hint")

    player.button("Hint").click()
    expect(player.bar.locator(".advice")).to_contain_text(", then ")
    player.take_a_moment()
    player.button("Confirm").click()
    assert picks_of(player, taken) == [(hint[step]["cards"], []) for step in ("answer", "then")]
