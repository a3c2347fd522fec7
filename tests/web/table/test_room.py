"""The room around a game: time to return, who has a say, names, and logging in at a table."""

import re

import pytest
from playwright.sync_api import expect

from domain.kernel.prompts import timeout_answer
from domain.match import upkeep
from domain.match.header import Clock
from infra.database import connect
from tests.support.waiting import wait_for
from tests.web.browsing import SHORT_PHONE, check_axe
from tests.web.people import PASSWORD, Person, fresh_name
from tests.web.table.player import Player
from tests.web.table.staging import ONE_OF_EACH_FAMILY, happen, stage


def seconds_open(site, match):
    """For how long the server takes the lone player to have the table open."""
    query = "select (open_until - open_at) / 1000 from match_players where match_id = %s"
    with connect(site.settings.database_url) as connection:
        return connection.execute(query, [match]).fetchone()[0]


def time_out_twice(draft):
    """Up to the takeover, and no further."""
    while not any(member.away for member in draft.room.members):
        if prompts := draft.state.prompts_for("ask"):
            draft.answer(prompts[0].seat, timeout_answer(prompts[0]), "clock")
        else:
            upkeep.run_bots(draft)


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_the_bots_wait_for_a_lone_player_whose_table_is_open(site, visitor, game):
    page = visitor(size=SHORT_PHONE)
    [player] = stage(site, [page], f"{game}/three_seats", clock=Clock(60))
    match = player.match_id
    wait_for(lambda: seconds_open(site, match), "the page to say that it is open")
    happen(site, match, time_out_twice)

    for _ in range(2):
        banner = page.locator(".banner", has_text="Come back in time")
        expect(banner.get_by_role("timer")).to_have_text(re.compile(r"[45]:\d\d"))
        expect(page.locator(".prompt")).to_contain_text("waiting for you to come back")
        expect(page.get_by_text("Thinking")).to_have_count(0)
        page.reload()
    player.button("I am back").tap()
    expect(banner).to_have_count(0)
    assert wait_for(lambda: player.get()["prompt"], "the player's next move")["deadline"]

    page.goto("/")
    wait_for(lambda: seconds_open(site, match) == 10, "the page to say that it has closed")


def test_a_table_that_nobody_had_open_is_finished_and_says_by_whom(site, visitor):
    person = Person(site.url)
    match = person.host(bots=2, clock_seconds=60)
    happen(site, match, time_out_twice)
    wait_for(lambda: person.get(f"/matches/{match}")["status"] == "finished", "the bots")
    player = Player(person.enter(visitor())).open(match)
    expect(player.page.get_by_role("dialog")).to_contain_text("a bot played your seat to the end")


def test_only_the_living_have_a_say_and_are_told_how_a_proposal_ended(site, visitor):
    pages = [visitor(), visitor(), visitor()]
    one, dead, other = stage(site, pages, "identity/second_seat_dead", clock=Clock(86400))
    one_name, other_name = (name_of(player.page) for player in (one, other))
    one.choose_in_menu("Propose a pause")
    expect(dead.page.locator(".banner", has_text="proposes a pause")).to_be_visible()
    expect(dead.page.locator(".banner", has_text="proposes").get_by_role("button")).to_have_count(0)
    dead.button("Menu").click()
    other.button("Decline").click()

    declined = one.page.locator(".banner", has_text=f"{other_name} declined the pause.")
    expect(declined).to_be_visible()
    one.page.reload()
    check_axe(one.page)
    declined.get_by_role("button", name="Got it").click()
    one.page.reload()
    expect(one.page.get_by_role("log").first).to_contain_text("declined the proposal")
    expect(declined).to_have_count(0)
    expect(dead.button("Concede")).to_be_visible()
    expect(dead.button("Change the clock")).to_have_count(0)

    one.choose_in_menu("Propose a pause")
    one.button("Withdraw").click()
    expect(other.page.get_by_text(f"{one_name} no longer proposes the pause.")).to_be_visible()


def name_of(page):
    return page.request.get("/api/me").json()["name"]


def test_a_new_name_reaches_waiting_and_running_tables(site, visitor):
    guest, other = stage(site, [visitor(), visitor()], "identity/two_seats")
    host = Person(site.url)
    waiting = host.host(seats=3, public=True)
    guest.page.goto(f"/matches/{waiting}")
    guest.page.get_by_role("button", name="Join as").click()
    expect(guest.button("Leave")).to_be_visible()
    watcher = other.page.context.new_page()
    watcher.goto(f"/matches/{waiting}")

    name = fresh_name("Renamed")
    guest.page.goto("/account")
    guest.page.get_by_label("Name", exact=True).fill(name)
    guest.button("Save the name").click()
    expect(watcher.locator(".places")).to_contain_text(name)
    expect(other.page.locator(".board-box")).to_contain_text(name)


@pytest.mark.parametrize("terms", [{"seats": 2}, {"bots": 1}], ids=["waiting", "playing"])
def test_a_signed_out_player_logs_in_at_their_table_and_returns_to_it(site, visitor, terms):
    person = Person(site.url)
    match = person.host(**terms)
    player = Player(visitor(size=SHORT_PHONE))
    page = player.page
    page.goto(f"/matches/{match}")
    page.get_by_role("link", name="Log in").tap()
    page.get_by_label("Name", exact=True).fill(person.name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    player.button("Log in").tap()
    expect(player.bar.or_(player.button("Leave"))).to_be_visible()
    expect(page).to_have_url(f"{site.url}/matches/{match}")
    expect(page.get_by_role("link", name="Log in")).to_have_count(0)
