"""The hand: its order, and the sign that it has more."""

from itertools import groupby

from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE
from tests.web.geometry import resize
from tests.web.table.staging import stage


def hand_of(player):
    view = player.get()
    return view["seats"][view["you"] - 1]["hand"]


def laid_out(player):
    """The hand's cards, as they lie from left to right."""
    cards = {str(card["id"]): card for card in hand_of(player)}
    shown = player.page.locator(".hand-row [data-card]")
    return [cards[key] for key in shown.evaluate_all("all => all.map((c) => c.dataset.card)")]


def sort(player, order):
    player.page.get_by_label("Sort the hand").select_option(label=order)
    return laid_out(player)


def lie_together(values):
    runs = [value for value, _ in groupby(values)]
    return len(runs) == len(set(runs))


def kinds_in(player, game):
    catalog = player.page.request.get(f"/api/games/{game}/catalog").json()
    return {card["id"]: card["kind"] for card in catalog["cards"]}


def test_a_long_hand_shows_that_it_has_more_and_is_sorted_as_last_asked(site, visitor):
    page = visitor(size=NARROW_PHONE)
    [player] = stage(site, [page], "identity/long_hand")
    player.shown_prompt()
    drawn, kinds = hand_of(player), kinds_in(player, "identity")
    assert laid_out(player) == drawn

    def signs():
        return page.locator(".strip").evaluate(
            "strip => ['::before', '::after'].map((end) => getComputedStyle(strip, end).content)"
        )

    wait_for(lambda: signs() == ["none", '"›"'], "a sign at the right")
    page.locator(".hand").evaluate("hand => hand.scrollTo(hand.scrollWidth, 0)")
    wait_for(lambda: signs() == ['"‹"', "none"], "a sign at the left")
    resize(page, {"width": 740, "height": 900})
    wait_for(lambda: signs() == ["none", "none"], "no sign")

    page.locator(".hand .open").first.press("Space")
    picked = page.locator('.hand [aria-pressed="true"]').all_text_contents()
    assert [card["rank"] for card in sort(player, "By rank")] == sorted(c["rank"] for c in drawn)
    assert lie_together(card["suit"] for card in sort(player, "By suit"))
    assert sort(player, "As drawn") == drawn
    by_kind = sort(player, "By kind")
    assert by_kind != drawn
    assert lie_together(kinds[card["name"]] for card in by_kind)
    assert lie_together(card["name"] for card in by_kind)
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_text(picked)

    page.reload()
    player.shown_prompt()
    assert laid_out(player) == by_kind


def test_a_sorted_hand_keeps_still_while_it_is_pressed(site, visitor):
    page = visitor()
    [player] = stage(site, [page], "soul_sync/insight")
    prompt, kinds = player.shown_prompt(), kinds_in(player, "soul_sync")
    before = sort(player, "By kind")
    assert lie_together(kinds[card["name"]] for card in before)
    names = page.locator(".cards-held .card-name")
    pressed = names.all_text_contents()
    index, option = next((i, o) for i, o in enumerate(prompt["options"]) if o["do"] == "insight")
    player.card(option["cards"]["among"][0]).click()
    expect(player.button("Confirm")).to_be_enabled()

    names.last.hover()
    page.mouse.down()
    assert player.sent_by(lambda: player.button("Confirm").press("Enter"))["option"] == index
    player.shown_prompt()
    expect(names).to_have_text(pressed)

    page.mouse.up()
    expect(names).to_have_count(len(before) + 1)
    assert lie_together(kinds[card["name"]] for card in laid_out(player))
