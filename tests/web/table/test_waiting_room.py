from playwright.sync_api import expect

from tests.support.processes import serve
from tests.web.browsing import LAN_HOST, PHONE, check_axe, close_page
from tests.web.people import HOSTILE, Person
from tests.web.table.player import Player


def hosting(site, visitor, stem="Host", **terms):
    """The host at a new table's page, and its invitation link."""
    person = Person(site.url, stem)
    host = Player(person.enter(visitor()))
    host.page.goto(f"/matches/{person.host(**terms)}")
    return host, host.page.get_by_label("Send this link to your friends").input_value()


def joining(visitor, link, **manner):
    guest = Player(visitor(**manner))
    guest.page.goto(link)
    return guest


def test_a_friend_joins_in_one_tap_over_plain_http_and_the_host_adds_bots(site, visitor):
    host, link = hosting(site, visitor, seats=4)
    expect(host.page.get_by_text("opens on this computer only")).to_be_visible()
    check_axe(host.page)
    guest = joining(visitor, link.replace("127.0.0.1", LAN_HOST), size=PHONE, theme="dark")
    expect(guest.button("Join as a guest")).to_be_visible()
    assert not guest.page.evaluate("isSecureContext")
    assert len(host.get()["seats"]) == 1, "opening the link must seat nobody"
    check_axe(guest.page)

    guest.button("Join as a guest").tap()
    expect(host.page.get_by_text("Waiting for 2 more players")).to_be_visible()
    host.page.get_by_label("Random").check()
    host.button("Add a bot").click()
    expect(guest.page.get_by_text("Bot (Random)")).to_be_visible()
    host.page.get_by_label("Basic").check()
    host.button("Fill with bots and start").click()

    for player in (host, guest):
        expect(player.page.locator(".seat.near .role:not(.unknown)")).to_have_count(1)
    levels = [member["bot"] for member in host.get()["room"]["members"] if member["bot"]]
    assert sorted(levels) == ["basic", "random"]


def test_an_invitation_starts_with_the_public_url(site, visitor):
    with serve(site.settings, "--public-url", f"http://{LAN_HOST}:8000/") as service:
        host, link = hosting(service, lambda: visitor(service.url), seats=4)
        invite = host.get()["room"]["invite"]
        assert link == f"http://{LAN_HOST}:8000/matches/{host.match_id}?invite={invite}"
        expect(host.page.get_by_text("opens on this computer only")).to_have_count(0)
        close_page(host.page)


def test_a_held_table_starts_when_all_are_ready(site, visitor):
    host, link = hosting(site, visitor, seats=2, hold=True)
    guest = joining(visitor, link)
    guest.button("Join as a guest").click()
    guest.button("I am ready").click()
    expect(host.page.locator(".places .ready")).to_have_count(1)
    assert host.get()["status"] == "open"

    host.button("I am ready").click()
    expect(guest.page.locator(".table")).to_be_visible()


def confirm(player, name):
    player.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_removing_and_cancelling_ask_first_and_are_told_to_those_concerned(site, visitor):
    host, link = hosting(site, visitor, seats=4)
    guest, other = joining(visitor, link), joining(visitor, link)
    for player in (guest, other):
        player.button("Join as a guest").click()
        expect(player.button("Leave")).to_be_visible()
    expect(host.button("Fill with bots and start")).to_be_visible()
    # It would start the match without saying so.
    expect(host.button("Add a bot")).to_have_count(0)

    host.page.get_by_role("button", name="Remove").first.click()
    check_axe(host.page)
    assert len(host.get()["seats"]) == 3
    confirm(host, "Remove")
    for _ in range(2):
        expect(guest.page.get_by_text("The host removed you from this table.")).to_be_visible()
        expect(guest.page.get_by_role("button", name="Join as")).to_have_count(0)
        guest.page.reload()

    host.button("Cancel the table").click()
    confirm(host, "Keep the table")
    assert host.get()["status"] == "open"
    other.page.goto("/")
    host.button("Cancel the table").click()
    confirm(host, "Cancel the table")
    expect(guest.page.get_by_text("This table was cancelled.")).to_be_visible()
    other.page.reload()
    word = "A table that you waited at was cancelled"
    expect(other.page.get_by_text(word)).to_be_visible()
    other.button("Got it").click()
    expect(other.page.get_by_text(word)).to_have_count(0)


def test_leaving_asks_first_and_says_what_follows(site, visitor):
    host, _ = hosting(site, visitor, seats=3)
    match = host.match_id
    host.button("Leave").click()
    expect(host.page.get_by_role("dialog")).to_contain_text("the table will close")
    assert host.get()["status"] == "open"
    confirm(host, "Leave")
    expect(host.page).to_have_url(f"{site.url}/")
    assert host.page.request.get(f"/api/matches/{match}").json()["result"] == "cancelled"


def test_joining_a_slow_table_offers_the_preset(site, visitor):
    host, link = hosting(site, visitor, seats=2, clock_seconds=86400)
    guest = joining(visitor, link)
    expect(guest.page.get_by_label("Answer for me outside my turn")).to_be_checked()
    guest.button("Join as a guest").click()
    expect(guest.page.locator(".table")).to_be_visible()
    assert guest.get()["room"]["orders"] == {"outside_turn": "bot_unless_vital"}
    assert host.get()["room"]["orders"] == {}


def test_names_and_chat_stay_text_and_a_message_can_be_deleted(site, visitor):
    host, link = hosting(site, visitor, HOSTILE, seats=2)
    host.page.get_by_label("Say to the table…").fill(HOSTILE)
    host.button("Send").click()
    expect(host.page.locator(".message")).to_have_count(1)
    guest = joining(visitor, link, size=PHONE)
    expect(guest.page.locator(".places")).to_contain_text(HOSTILE)
    guest.button("Join as a guest").tap()
    expect(guest.page.locator(".table")).to_contain_text(HOSTILE)
    # What a page finds in the chat when it first loads it does not count as unread.
    messages = guest.page.locator(".message")
    guest.button("Chat").tap()
    expect(messages).to_contain_text([HOSTILE])
    guest.button("Close").tap()

    # The waiting room has a field of its own, which goes with it.
    expect(host.page.locator(".table")).to_be_visible()
    host.page.get_by_label("Say to the table…").fill("<b>hello</b>")
    host.button("Send").click()
    guest.page.get_by_role("button", name="Chat 1").tap()
    expect(messages).to_contain_text([HOSTILE, "<b>hello</b>"])
    assert guest.page.locator("img").count() == host.page.locator("img").count() == 0

    host.button("Delete this message").first.click()
    expect(messages).to_have_count(1)
