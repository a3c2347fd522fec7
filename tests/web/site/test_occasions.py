"""Tables with a name, a time and guests; watching them; and the spectators' chat."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, check_axe, forgive
from tests.web.people import HOSTILE, Person, fresh_name


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_organiser_sets_a_table_and_the_invited_answer_from_their_lobbies(site, visitor):
    organiser, keen, busy = (Person(site.url, stem) for stem in ("Org", "Keen", "Busy"))
    page, name = organiser.enter(visitor(size=PHONE)), fresh_name(HOSTILE)
    page.goto("/")
    button(page, "Create a table").tap()
    page.get_by_role("group", name="Seats").get_by_label("3", exact=True).check()
    page.get_by_role("group", name="Time for each decision").get_by_label("1 day").check()
    page.get_by_text("Name, time and invitations").tap()
    page.get_by_label("Table name").fill(name)
    page.get_by_label("At a set time").check()
    page.get_by_label("Invite by name").fill(keen.name)
    page.get_by_label("Invite by name").press("Enter")
    page.get_by_label("Invite by name").fill(busy.name)
    for choice in ("Players and invitees only", "I only organise"):
        page.get_by_label(choice).check()
    page.get_by_label("Count it for ratings").uncheck()
    check_axe(page)
    button(page, "Create").tap()
    expect(page.get_by_role("heading", name=name, level=2)).to_be_visible()
    expect(page).to_have_title(re.compile(re.escape(name)))
    expect(page.locator(".start-time")).to_contain_text("20:00")

    declining = busy.enter(visitor())
    declining.goto("/")
    expect(declining.get_by_text(f"{organiser.name} invites you")).to_be_visible()
    check_axe(declining)
    button(declining, "Decline").click()
    expect(declining.get_by_text(name)).to_have_count(0)

    guest = keen.enter(visitor())
    guest.goto("/")
    guest.get_by_text(name).click()
    for term in ("Unrated", "No spectators", "7 vacation days each", f"{busy.name} · declined"):
        expect(guest.get_by_text(term)).to_be_visible()
    check_axe(guest)
    button(guest, f"Join as {keen.name}").click()
    expect(page.get_by_text(f"{keen.name} · seated")).to_be_visible()
    expect(guest.get_by_text("1 of 1 added randomness")).to_be_visible()
    button(page, "Fill with bots").tap()
    button(page, "Start without waiting").tap()
    for each in (page, guest):
        expect(each.locator(".table")).to_be_visible()


def test_a_closed_table_opens_only_by_its_link_and_shuts_at_the_start(site, visitor):
    host, page = Person(site.url), visitor()
    table = host.post("/matches", game="identity", seats=2, watchers="players")
    page.goto(f"/matches/{table['id']}")
    closed = page.get_by_role("heading", name="This table is not open to everyone")
    expect(closed).to_be_visible()
    check_axe(page)
    page.goto(f"/matches/{table['id']}?invite={table['invite']}")
    expect(button(page, "Join as a guest")).to_be_visible()
    host.post(f"/matches/{table['id']}/bots")
    expect(closed).to_be_visible()
    forgive(page, "403")


def test_a_spectator_finds_a_match_and_chats_mutes_and_reports_there(site, visitor):
    host, rival, fan, heckler = (Person(site.url) for _ in range(4))
    name = fresh_name("Final ")
    match = host.host(rival, public=True, name=name)
    page = fan.enter(visitor())
    page.goto("/")
    page.locator(".section", has_text="Watch").get_by_text(name).click()
    page.get_by_label("To spectators").fill("Go!")
    button(page, "Send").click()
    heckler.post(f"/matches/{match}/chat/spectators", text="Boo")
    expect(page.locator(".message.aside")).to_have_count(2)
    assert host.get(f"/matches/{match}/chat")["messages"] == []

    button(page, f"Mute or report {heckler.name}").click()
    check_axe(page)
    button(page, "Report").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Rude")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, f"Mute or report {heckler.name}").click()
    button(page, "Mute player").click()
    expect(button(page, f"Unmute {heckler.name}")).to_be_visible()
    expect(page.locator(".message")).to_have_count(1)

    page.goto("/account")
    button(page, f"Unmute {heckler.name}").click()
    expect(page.get_by_text("Muted players")).to_have_count(0)
    assert fan.get("/me/mutes") == {"names": []}


def test_a_tab_without_a_stream_finds_on_its_return_that_its_seat_has_gone(site, visitor):
    owner, rival, substitute = (Person(site.url) for _ in range(3))
    path = f"/matches/{owner.host(rival)}"
    page = owner.enter(visitor())
    page.route("**/stream?*", lambda route: route.fulfill(status=204))
    page.goto(path)
    expect(page.get_by_label("Say to the table")).to_be_visible()
    substitute.post(
        f"{path}/join", **owner.post(f"{path}/substitutes", seat=owner.get(path)["you"])
    )
    with page.expect_event("load"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("You know a seat's secrets")).to_be_visible()
    # The old page still says that its player is at the table.
    forgive(page, "403")
