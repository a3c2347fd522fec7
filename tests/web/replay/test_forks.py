"""Going on from a step of a replay: in a match of one's own, or in the lab."""

import re

from playwright.sync_api import expect

from domain.bots.kinds import best_kind
from domain.kernel.events import Asked
from tests.support.replays import record_of, replay_file
from tests.web.browsing import FIRST_LOAD_BYTES, PHONE, check_axe, first_load
from tests.web.people import Person
from tests.web.table.player import Player, give_way, play_to_the_end
from tests.web.table.staging import stage

NOTE_FIRST_SEQ = """new MutationObserver(() => {
  window.firstSeq ??= document.querySelector(".table")?.dataset.seq;
}).observe(document, { childList: true, subtree: true });"""


def first_play_of(seat):
    """The prompt in the identity replay, after its `seq`."""
    asked = ((seq, x.prompt) for seq, x in record_of("identity").played if type(x) is Asked)
    return next((seq, each) for seq, each in asked if (each.kind, each.seat) == ("play", seat))


def open_fork_dialog(page):
    page.get_by_role("button", name="Play on from here").click()
    return page.get_by_role("dialog", name="Play on from here")


def test_a_lost_match_is_forked_by_tapping_and_played_to_a_win(site, visitor):
    page = visitor(size=PHONE)
    [player] = stage(site, [page], "identity/one_slash_each")
    parent = player.match_id
    player.set_speed("instant")
    # Else the guide would come or not, by whether the first match has reached the history yet.
    page.evaluate("localStorage.setItem('shiguan.guide', '\"none\"')")
    play_to_the_end(player, step=give_way)
    ending = page.get_by_role("dialog", name="The match is over")
    expect(ending).to_contain_text("You lost")

    ending.get_by_role("link", name="Try it another way").click()
    expect(page.locator(".replay-caption")).to_contain_text("the moment that you would change")
    dialog = open_fork_dialog(page)
    expect(dialog).to_contain_text(re.compile(r"resumes \d steps? later"))
    expect(dialog).to_contain_text("Unrated")
    expect(dialog.get_by_role("radio", name=re.compile("Zhang Fei.*Lord.*HP.1"))).to_be_checked()
    check_axe(page)
    dialog.get_by_role("button", name="Play on in seat 1").click()

    expect(page.get_by_text("This is a fork, unrated.")).to_be_visible()
    fork = player.match_id
    assert fork != parent
    play_to_the_end(player)
    expect(ending).to_contain_text("You won")
    assert player.get()["room"]["rated"] is False

    ending.get_by_role("button", name="Try again from the same moment").click()
    expect(player.bar).to_be_visible()
    assert player.match_id not in (parent, fork)
    assert [seat["hp"] for seat in player.get()["seats"]] == [1, 1]
    assert {x["bot"] for x in player.get()["room"]["members"]} == {None, best_kind("identity")}

    for part in ("summary", "audit", "replay"):
        page.goto(f"/matches/{fork}/{part}")
        original = page.get_by_role("link", name="See the original")
        expect(original).to_have_attribute("href", re.compile(rf"/{parent}/replay#at=\d+$"))
    page.get_by_role("button", name="Step forward").click()
    expect(page.get_by_text("past where it branched")).to_be_visible()


def test_strangers_fork_an_imported_match_and_a_friend_picks_a_seat(site, visitor):
    at, _ = first_play_of(2)
    parent = Person(site.url).upload(replay_file("identity"))
    host, friend = Player(visitor()), Player(visitor(size=PHONE))
    host.page.goto(f"/matches/{parent}/replay#at={at}&seat=2")
    dialog = open_fork_dialog(host.page)
    expect(dialog).to_contain_text("right after this step")
    dialog.get_by_label("With friends").check()
    for seat in (3, 5):
        dialog.get_by_role("checkbox", name=f"Seat {seat}").check()
    dialog.get_by_label("Shuffle what is unseen").check()
    dialog.get_by_role("button", name="Open the table and invite").click()

    friend.page.goto(host.page.get_by_label("Send this link").input_value())
    expect(friend.page.get_by_role("radio")).to_have_count(2)
    friend.page.get_by_role("radio", name="Seat 5").check()
    check_axe(friend.page)
    friend.button("Join as a guest").click()
    expect(friend.page.get_by_text("2 of 2 added randomness")).to_be_visible()
    expect(host.page.locator(".places .empty")).to_have_text([re.compile("Seat 3")])
    host.button("Start now, with bots in the open seats").click()

    assert host.shown_prompt()["kind"] == "play"
    expect(host.page.locator(".log p").last).to_have_text("The fork begins here")
    expect(friend.page.locator(".table")).to_be_visible()
    assert (host.get()["you"], friend.get()["you"]) == (2, 5)
    room = friend.get()["room"]
    assert (room["fork"]["at"], room["fork"]["shuffled"], room["clock_seconds"]) == (at, True, 60)
    assert {member["bot"] for member in room["members"]} == {None, best_kind("identity")}


def test_a_table_opens_where_it_forked_although_its_bots_have_played_on(site, visitor):
    person = Person(site.url)
    at, _ = first_play_of(2)
    fork = person.post(f"/matches/{person.upload(replay_file('identity'))}/forks", at=at, seat=4)
    person.prompt_in(fork["id"])
    page = person.enter(visitor())
    page.add_init_script(NOTE_FIRST_SEQ)

    events = Player(page).open(fork["id"]).all_events()

    begins = next(event["seq"] for event in events if event["type"] == "forked")
    assert begins <= int(page.evaluate("firstSeq")) < events[-1]["seq"]
    assert first_load(page) < FIRST_LOAD_BYTES


def test_a_step_opens_in_the_lab_at_the_prompt_that_followed_it(site, visitor):
    at, prompt = first_play_of(3)
    page = visitor(size=PHONE)
    page.goto(f"/matches/{Person(site.url).upload(replay_file('identity'))}/replay#at={at}&seat=3")
    hand = page.locator(".hand .pips")
    expect(hand.first).to_be_visible()
    held = hand.all_text_contents()

    page.get_by_role("link", name="Open in the lab").click()

    expect(Player(page).bar).to_have_attribute("data-prompt", re.compile(rf"^{prompt.id}\b"))
    expect(hand).to_have_text(held)
