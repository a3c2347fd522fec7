"""A second tab, a lost connection, a restart, a stalled stream and a phone that slept."""

import re
import time

from playwright.sync_api import expect

from domain.match.header import Clock
from tests.support.processes import serve
from tests.support.staging import asked
from tests.web.browsing import forgive
from tests.web.table.player import Player
from tests.web.table.staging import set_up

LORD_TO_CHOOSE = asked("general")
RECONNECTING = "Reconnecting; your match is safe"

SILENT_STREAMS = """window.streams = 0;
window.EventSource = class extends EventTarget {
  constructor() { super(); streams++; }
  close() {}
};"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def take_a_general(player):
    """Returns the general's name."""
    prompt = player.shown_prompt()
    player.answer(prompt, 0)
    texts = player.page.request.get("/api/games/identity/catalog").json()["texts"]
    return texts[f"character.{prompt['options'][0]['mode']}"]["en"]


def test_a_second_tab_follows_the_first_and_a_reload_loses_nothing(site, visitor):
    first, _ = set_up(site, [visitor(), visitor()], LORD_TO_CHOOSE, seats=2)
    second = Player(first.page.context.new_page()).open(first.match_id)
    first.page.reload()
    second.shown_prompt()
    general = take_a_general(first)
    expect(second.page.locator(".seat.near .latin")).to_have_text(general)
    expect(second.bar).to_have_count(0)


def test_a_restart_is_announced_and_survived(settings, visitor):
    with serve(settings) as service:
        service.settings = settings
        pages = [visitor(service.url), visitor(service.url)]
        lord, other = set_up(service, pages, LORD_TO_CHOOSE, seats=2)
        prompt = lord.shown_prompt()
        service.kill()
        expect(other.page.get_by_text(RECONNECTING)).to_be_visible()
        lord.click_answer(prompt, 0)
        expect(lord.bar.get_by_role("alert")).to_contain_text("cannot be reached")

        service.start()
        expect(other.page.get_by_text(RECONNECTING)).to_have_count(0)
        expect(lord.bar).to_have_count(0)
        other.shown_prompt()
        for page in pages:
            page.goto("about:blank")
            forgive(page, "net::ERR_")


def test_a_stream_that_never_delivers_gives_way_to_polling(site, visitor):
    pages = [visitor(), visitor()]
    pages[1].add_init_script(SILENT_STREAMS)
    lord, other = set_up(site, pages, LORD_TO_CHOOSE, seats=2)
    other.freeze_time()
    lord.answer(lord.shown_prompt(), 0)
    lord.page.get_by_label("Say to the table…").fill("Your pick")
    lord.button("Send").click()

    other.run_time_until(other.bar.is_visible)
    other.shown_prompt()
    other.run_time_until(other.page.locator(".message", has_text="Your pick").is_visible)
    assert other.page.evaluate("streams") > 0


def test_a_phone_that_slept_catches_up_as_it_wakes(site, visitor):
    pages = [visitor(), visitor()]
    pages[1].add_init_script(SILENT_STREAMS)
    lord, sleeper = set_up(site, pages, LORD_TO_CHOOSE, seats=2, clock=Clock(600))
    sleeper.freeze_time()
    sleeper.page.evaluate(SET_HIDDEN, True)
    general = take_a_general(lord)
    expect(sleeper.page.locator(".latin")).to_have_count(0)

    # No timer runs, so waking brought the news, and none of a live clock went on playing it back.
    sleeper.page.evaluate(SET_HIDDEN, False)
    expect(sleeper.page.locator(".latin").first).to_have_text(general)
    sleeper.shown_prompt()


def test_a_countdown_is_by_the_servers_clock_after_the_devices_has_jumped(site, visitor):
    lord, other = set_up(site, [visitor(), visitor()], LORD_TO_CHOOSE, seats=2, clock=Clock(600))
    expect(other.page.get_by_role("timer").first).to_be_visible()
    other.page.clock.set_system_time(time.time() + 3600)
    lord.answer(lord.shown_prompt(), 0)
    expect(other.bar.get_by_role("timer")).to_contain_text(re.compile(r"\b([7-9]|10):\d\d"))
