"""Clocks, agreements, standing orders and coming back."""

import re

from playwright.sync_api import expect

from domain.kernel.prompts import timeout_answer
from domain.match.header import Clock
from tests.support.sanguosha import IDENTITY
from tests.support.staging import asked
from tests.web.browsing import NARROW_PHONE, PHONE, SHORT_PHONE, check_axe
from tests.web.geometry import out_of_sight, resize
from tests.web.people import Person
from tests.web.table.player import Player
from tests.web.table.staging import happen, stage

A_DAY = Clock(86400)


def last_answer(player, prompt):
    events = player.all_events()
    return next(
        e for e in events if e["type"] == "answered" and e["answer"]["prompt"] == prompt["id"]
    )


def test_an_order_given_at_the_prompt_answers_it_and_can_be_revoked(site, visitor):
    # The second person keeps the match from running on to its end.
    pages = [visitor(size=PHONE), visitor()]
    player, _ = stage(site, pages, "identity/slashed", asked("respond"))
    prompt = player.shown_prompt()
    player.button("Always…").tap()
    check_axe(player.page)
    player.button("Always use Dodge").tap()
    expect(player.page.get_by_text("Order given.")).to_be_visible()
    answered = last_answer(player, prompt)
    assert (answered["by"], answered["answer"]["option"]) == ("order", 0)

    player.page.get_by_role("button", name="Orders 1").tap()
    expect(player.page.get_by_role("listitem").filter(has_text="Use Dodge")).to_be_visible()
    check_axe(player.page)
    player.button("Revoke").tap()
    expect(player.page.get_by_text("None yet.")).to_be_visible()
    assert player.get()["room"]["orders"] == {}


def test_nullification_is_waived_for_one_card(site, visitor):
    player, _ = stage(site, [visitor(), visitor()], "identity/snatched", asked("respond"))
    prompt = player.shown_prompt()
    player.button("Always…").click()
    player.button("No Nullification for this card").click()
    expect(player.page.get_by_text("Order given.")).to_be_visible()
    assert last_answer(player, prompt)["by"] == "order"
    [rule] = next(e for e in player.all_events() if e["type"] == "orders_set")["orders"]["rules"]
    assert (rule["action"], rule["occasion"]) == ("pass", prompt["occasion"])


def test_the_panel_sets_an_order_for_a_skill_before_it_is_offered(site, visitor):
    [player] = stage(site, [visitor()], "identity/five_seats")
    player.button("Orders").click()
    name = IDENTITY.catalog(None).texts["name.tiandu"].en
    player.page.get_by_role("dialog").get_by_text(name, exact=True).click()
    player.button(f"Always use {name}").click()
    expect(player.button("Revoke")).to_be_visible()
    assert player.get()["room"]["orders"] == {"rules": [{"wants": "tiandu", "action": "use"}]}


def test_the_panel_sets_peaches_for_chosen_seats_and_who_answers_out_of_turn(site, visitor):
    [player] = stage(site, [visitor()], "identity/five_seats")
    you = player.get()["you"]
    friend = you % 5 + 1
    player.button("Orders").click()
    panel = player.page.get_by_role("dialog")
    panel.get_by_text("Peach", exact=True).click()
    player.button("Use Peach on chosen seats only…").click()
    panel.locator(f'input[value="{friend}"]').check()
    player.button("Give the order").click()
    expect(player.button("Revoke")).to_have_count(2)
    panel.get_by_label("Ask if vital").click()
    expect(panel.get_by_text("You are still asked")).to_be_visible()

    assert player.get()["room"]["orders"] == {
        "outside_turn": "bot_unless_vital",
        "rules": [
            {"wants": "peach", "action": "use", "on": [you, friend]},
            {"wants": "peach", "action": "pass", "unless_on": [you, friend]},
        ],
    }


def test_a_pause_and_a_new_clock_need_agreement(site, visitor):
    one, other = stage(site, [visitor(), visitor()], "identity/two_seats", clock=A_DAY)
    expect(one.bar.get_by_role("timer")).to_contain_text(re.compile("2[34] hours"))
    expect(other.page.locator(".seat").get_by_role("timer")).to_be_visible()

    one.choose_in_menu("Propose a pause")
    other.button("Agree").click()
    expect(one.page.get_by_text("The match is paused")).to_be_visible()
    expect(one.page.get_by_role("timer")).to_have_count(0)
    other.button("Resume").click()

    one.choose_in_menu("Change the clock")
    one.page.get_by_role("group", name="Time for a decision").get_by_label("5 minutes").check()
    check_axe(one.page)
    one.button("Propose").click()
    expect(other.page.get_by_text("proposes a new clock: 5 minutes a decision")).to_be_visible()
    other.button("Agree").click()
    expect(one.bar.get_by_role("timer")).to_contain_text(re.compile(r"[45]:\d\d"))


def stay_away(draft):
    """Seat 1's time runs out until everyone knows that a bot has it."""
    while not draft.room.at(1).seems_away:
        prompt = draft.state.flow.prompts[0]
        draft.answer(prompt.seat, timeout_answer(prompt), "clock" if prompt.seat == 1 else "player")


def test_one_click_takes_the_seat_back_from_the_bot(site, visitor):
    pages = [visitor(), visitor()]
    player, other = stage(site, pages, "identity/two_seats", clock=A_DAY)
    happen(site, player.match_id, stay_away)
    expect(other.page.locator(".seat .absence")).to_have_text("Away")
    player.button("I am back").click()
    expect(player.page.get_by_text("a bot is playing for you")).to_have_count(0)
    expect(other.page.locator(".seat .absence")).to_have_count(0)


def test_since_your_last_move_sums_up_and_plays_back(site, visitor):
    [player] = stage(site, [visitor()], "identity/ten_seats")
    player.freeze_time()
    recap, seq = player.get("/since"), player.get()["seq"]
    player.run_time_until(
        player.page.get_by_text(re.compile(f"{recap['turns']} turns? ha")).is_visible
    )
    player.button("Catch up").click()
    player.run_time_until(player.button("Play it back").is_visible)
    player.button("Play it back").click()
    expect(player.button("Skip ahead")).to_be_visible()
    assert recap["after"] < int(player.page.locator(".table").get_attribute("data-seq")) < seq
    expect(player.bar).to_have_count(0)
    player.button("Skip ahead").click()
    player.shown_prompt()


def test_next_match_steps_through_those_that_wait_and_the_title_counts_them(site, visitor):
    person = Person(site.url)
    matches = [person.host(bots=1, clock_seconds=86400) for _ in range(3)]
    for match in matches:
        person.prompt_in(match)
    player = Player(person.enter(visitor())).open(matches[0])
    expect(player.page).to_have_title(re.compile(r"^\(3\) "))

    for size in (SHORT_PHONE, NARROW_PHONE):
        resize(player.page, size)
        assert out_of_sight(player.page, ".top-bar .button") == []

    visited = []
    for _ in matches:
        with player.page.expect_navigation():
            player.page.get_by_role("link", name="Next match (2)").click()
        visited.append(player.match_id)
    assert sorted(visited) == sorted(matches)
