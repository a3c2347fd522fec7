from playwright.sync_api import expect

from tests.support.processes import serve
from tests.web.browsing import LAN_HOST, PHONE, check_axe, close_page, forgive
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


def test_the_host_removes_someone_and_cancels(site, visitor):
    host, link = hosting(site, visitor, seats=3)
    guest = joining(visitor, link)
    guest.button("Join as a guest").click()
    host.page.get_by_role("button", name="Remove").click()
    guest.page.get_by_role("button", name="Join as").click()
    expect(guest.page.get_by_role("alert")).to_have_text("The host removed you from this table.")
    forgive(guest.page, "403")

    host.button("Cancel the table").click()
    expect(guest.page.get_by_text("This table was cancelled.")).to_be_visible()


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
