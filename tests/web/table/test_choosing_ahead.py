"""A plan for a turn, and orders that are kept for later matches."""

from playwright.sync_api import expect

from domain.match.header import Clock
from tests.web.browsing import PHONE, check_axe
from tests.web.table.staging import stage

A_DAY = Clock(86400)


def test_a_turn_that_was_planned_while_waiting_is_played_without_its_player(site, visitor):
    pages = [visitor(), visitor(size=PHONE), visitor()]
    lord, planner, _ = stage(site, pages, "identity/five_seats", clock=A_DAY)
    page = planner.page
    planner.button("Plan my turn").tap()
    slash = page.get_by_role("group", name="Slash", exact=True).first
    slash.get_by_label("Use").tap()
    planner.button("Play it so").tap()
    expect(page.get_by_text("Choose a target for Slash.")).to_be_visible()
    slash.get_by_label("Gan Ning").tap()
    slash.get_by_label("Guo Jia").tap()
    page.get_by_label("Play nothing else").tap()
    check_axe(page)
    planner.button("Play it so").tap()

    planner.button("Planned · change").tap()
    expect(slash.get_by_label("2. Guo Jia")).to_be_checked()
    page.keyboard.press("Escape")
    while prompt := lord.get()["prompt"]:
        lord.post("/answers", prompt=prompt["id"], option=len(prompt["options"]) - 1)
    expect(planner.button("Plan my turn")).to_be_visible()
    used, ended = [e for e in planner.all_events() if e["type"] == "answered"]
    # 甘宁 is out of reach.
    assert (used["answer"]["targets"], used["by"], ended["by"]) == ([1], "order", "order")


def test_orders_set_at_a_table_are_kept_and_changed_on_the_account_page(site, visitor):
    [player] = stage(site, [visitor(size=PHONE)], "identity/five_seats", clock=A_DAY)
    page = player.page
    player.give_order(wants="dodge", action="use")
    page.get_by_role("button", name="Orders 1").tap()
    page.get_by_label("Save my life without asking").tap()
    page.get_by_text("Discards", exact=True).tap()
    for card in ("Dodge", "Peach"):
        page.get_by_role("combobox", name="Keep, dearest first").select_option(label=card)
    player.button("Move Peach up").tap()
    check_axe(page)
    player.button("Keep for my next matches").tap()
    expect(page.get_by_text("Kept.")).to_be_visible()

    page.goto("/account")
    expect(page.get_by_label("Save my life without asking")).to_be_checked()
    expect(page.get_by_text("Use Dodge")).to_be_visible()
    page.get_by_text("Favourite characters").tap()
    with page.expect_response(lambda reply: reply.request.method == "PUT") as saved:
        page.get_by_role("combobox", name="Best first").select_option(label="Cao Cao")
    check_axe(page)
    assert saved.value.json()["orders"]["sanguosha"] == {
        "rules": [{"wants": "dodge", "action": "use"}],
        "save_me": True,
        "favourites": ["caocao"],
        "keep": ["peach", "dodge"],
    }
