"""What is done at a table besides answering, when the request arrives and its reply does not."""

from playwright.sync_api import expect

from domain.match.header import Clock
from tests.support.waiting import wait_for
from tests.web.browsing import forgive
from tests.web.people import Person
from tests.web.table.player import Player
from tests.web.table.staging import stage


def lose_the_reply(page, route):
    page.route(f"**/{route}", lambda request: (request.fetch(), request.abort()), times=1)


def test_a_vote_and_a_concession_end_as_if_they_had_been_answered(site, visitor):
    one, other = stage(site, [visitor(), visitor()], "identity/five_seats", clock=Clock(86400))
    one.choose_in_menu("Propose a pause")
    lose_the_reply(other.page, "vote")
    with other.page.expect_response("**/vote"):
        other.button("Agree").click()
    other.button("Resume").click()
    expect(other.button("Resume")).to_have_count(0)

    lose_the_reply(other.page, "concede")
    other.choose_in_menu("Concede")
    expect(other.button("Play on")).to_be_visible()
    other.button("Concede").click()
    expect(other.button("Play on")).to_have_count(0)
    expect(other.page.locator(".toast, [role=alert]")).to_have_count(0)
    forgive(other.page, "ERR_FAILED")
    forgive(other.page, "409")


def test_one_tap_adds_one_bot(site, visitor):
    person = Person(site.url)
    host = Player(person.enter(visitor()))
    host.page.goto(f"/matches/{person.host(seats=5)}")
    lose_the_reply(host.page, "bots")
    host.button("Add a bot").click()
    expect(host.page.get_by_text("Waiting for 3 more players")).to_be_visible()

    # A tap counts again only once the first has been settled.
    def is_taken():
        host.button("Fill with bots and start").evaluate_all("all => all[0]?.click()")
        return host.get()["status"] == "playing"

    sent = []
    host.page.on("request", lambda r: r.url.endswith("/bots") and sent.append(r.post_data_json))
    wait_for(is_taken, "the table to be filled")
    assert [body.get("count") for body in sent] == [None]
    forgive(host.page, "ERR_FAILED")


def test_a_late_vote_does_not_count_for_the_next_proposal(site, visitor):
    one, other = stage(site, [visitor(), visitor()], "identity/five_seats", clock=Clock(86400))
    one.post("/proposal", kind="pause")
    slow = []
    other.page.route("**/vote", lambda request: slow.append(request), times=1)
    with other.page.expect_request("**/vote"):
        other.button("Agree").click()
    one.post("/vote", agree=False)
    one.post("/proposal", kind="clock", clock_seconds=10)
    wait_for(lambda: other.page.evaluate("0") or slow, "the vote")[0].continue_()

    expect(other.page.locator(".toast")).to_contain_text("already settled")
    assert one.get()["room"]["clock_seconds"] == 86400
    forgive(other.page, "409")
