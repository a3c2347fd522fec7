"""A person at the match page, who answers by clicking."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.waiting import PATIENCE_SECONDS, wait_for

# A jump of the page's clock would otherwise time out whatever a slow server has yet to answer.
PATIENT_FETCH = """window.fetching = 0;
const send = fetch;
window.fetch = (address, options) => {
  fetching++;
  return send(address, { ...options, signal: null }).finally(() => fetching--);
};"""
# The time that passes for the page has passed for the server too, though its `Date` denies it.
UNDATED_REPLIES = """const header = Headers.prototype.get;
Headers.prototype.get = function (name) {
  return name === "Date" ? null : header.call(this, name);
};"""
UNPICKED = ':is([data-card], [data-target])[aria-pressed="false"]:not([aria-disabled="true"])'
MEANING = ("do", "skill", "mode", "character", "characters")
END_HOLDS = "document.getAnimations().forEach((each) => each.id === 'hold' && each.finish())"


class Player:
    def __init__(self, page):
        self.page = page
        self.bar = page.locator(".prompt.asking")

    def open(self, match_id):
        self.page.goto(f"/matches/{match_id}")
        expect(self.page.locator(".table")).to_be_visible()
        return self

    def set_speed(self, speed):
        self.page.evaluate("speed => localStorage.setItem('shiguan.speed', `\"${speed}\"`)", speed)

    def freeze_time(self):
        """Loads the page again, with timers that run only when the test lets them."""
        self.page.clock.install()
        self.page.add_init_script(PATIENT_FETCH + UNDATED_REPLIES)
        self.page.reload()
        expect(self.page.locator(".table")).to_be_visible()
        self.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=PATIENCE_SECONDS))
        self.wait_for_replies()

    def wait_for_replies(self):
        wait_for(lambda: self.page.evaluate("fetching === 0"), "the page's requests to end")

    def run_time_until(self, condition):
        wait_for(lambda: self.page.clock.run_for(300) or condition(), "playback to get there")

    @property
    def match_id(self):
        return self.page.url.split("/matches/")[1].split("?")[0]

    def get(self, route=""):
        response = self.page.request.get(f"/api/matches/{self.match_id}{route}")
        assert response.ok, response.text()
        return response.json()

    def post(self, route, **body):
        """As from another device."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        headers = {"X-CSRF-Token": cookies["shiguan_csrf"]}
        address = f"/api/matches/{self.match_id}{route}"
        response = self.page.request.post(address, data=body, headers=headers)
        assert response.ok, response.text()

    def give_order(self, **order):
        self.post("/orders", **order)

    def all_events(self):
        events, after = [], 0
        while after is not None:
            page = self.get(f"/events?after={after}")
            events, after = events + page["events"], page["next"]
        return events

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose_in_menu(self, name):
        self.button("Menu").click()
        self.button(name).click()

    def card(self, card_id):
        return self.page.locator(f'[data-card="{card_id}"]').last

    def target(self, seat):
        return self.page.locator(f'[data-target="{seat}"]').last

    def shown_prompt(self):
        """The server's prompt, once the page shows it."""
        prompt = self.get()["prompt"]
        expect(self.bar).to_have_attribute("data-prompt", prompt["id"])
        self.take_a_moment()
        return prompt

    def take_a_moment(self):
        """Skips the moment for which new controls take no tap, which a click would wait out."""
        self.page.evaluate(END_HOLDS)

    def sent_by(self, act):
        """The answer that `act` made the page send, which the server must accept."""
        with self.page.expect_response("**/answers") as sent:
            act()
        assert sent.value.ok, sent.value.text()
        return sent.value.request.post_data_json

    def answer(self, prompt, option, cards=(), targets=()):
        """Clicks the answer together, and checks that the page sent that very one."""
        follow_up = follow_up_of(prompt["options"][option], cards, targets)

        def click():
            self.click_answer(prompt, option, cards, targets)
            if follow_up:
                self.click_follow_up()

        sent = self.sent_by(click)
        if follow_up:
            wait_for(lambda: not self.is_asked(follow_up["say"]), "the page's second answer")
        meant, given = prompt["options"][option], prompt["options"][sent["option"]]
        assert [given.get(key) for key in MEANING] == [meant.get(key) for key in MEANING]
        assert (sent["cards"], sent["targets"]) == (list(cards), list(targets))

    def is_asked(self, say):
        return (self.get()["prompt"] or {}).get("say") == say

    def click_follow_up(self):
        """With the first picks on offer."""
        expect(self.bar).to_have_attribute("data-prompt", re.compile(r"\.then$"))
        self.take_a_moment()
        while self.bar.locator(".confirm:disabled").count():
            self.page.locator(UNPICKED).first.click()
        self.bar.locator(".confirm").click()

    def click_answer(self, prompt, option, cards=(), targets=()):
        self.take_a_moment()
        if prompt["options"][option]["do"] == "pass":
            self.bar.locator(".pass").click()
            return
        action = self.page.locator(f'[data-options~="{option}"]')
        if characters := prompt["options"][option].get("characters"):
            for _ in characters:
                action.click()
            self.take_a_moment()
            self.bar.locator(".confirm").click()
            return
        is_in_a_menu = action.count() and action.text_content().strip().endswith("…")
        if is_in_a_menu:
            action.click()
            self.page.locator(f'[data-options~="{option}"][aria-pressed="false"]').click()
        elif action.count():
            sends_at_once = action.get_attribute("aria-pressed") is None
            action.click()
            if sends_at_once:
                return
        while (picked := self.page.locator('[data-card][aria-pressed="true"]')).count():
            picked.first.click()
        if cards and self.card(cards[0]).get_attribute("aria-disabled") == "true":
            self.click_targets(targets)
        for card in cards:
            self.card(card).click()
        if action.count() and action.get_attribute("aria-pressed") == "false":
            action.click()
        self.click_targets(targets)
        self.take_a_moment()
        self.bar.locator(".confirm").click()

    def click_targets(self, seats):
        for seat in seats:
            if self.target(seat).get_attribute("aria-pressed") == "false":
                self.target(seat).click()


def follow_up_of(option, cards, targets):
    """The preview of the second step that this answer leads to, if any."""
    for each in option.get("then", []):
        is_moot = each.get("orders_rest") and len(option["cards"]["among"]) - len(cards) < 2
        if each.get("on") in (None, *targets) and not is_moot:
            return each
    return None


def fullest_pick(option):
    """Cards and targets for an option: two if it allows them, from the end of the offer."""

    def some(pick):
        return pick["among"][::-1][: max(pick["min"], min(pick["max"], 2))] if pick else []

    return some(option.get("cards")), some(option.get("targets"))


def take_a_step(player):
    """Answers by clicking what the hint advises, if asked. True if it did."""
    prompt = player.get()["prompt"]
    if prompt:
        expect(player.bar).to_have_attribute("data-prompt", prompt["id"])
        advised = player.get("/hint")["answer"]
        player.answer(
            prompt, advised["option"], advised.get("cards", []), advised.get("targets", [])
        )
    return bool(prompt)


def give_way(player):
    """Passes by clicking, if asked, or else takes the first option. True if it did."""
    prompt = player.get()["prompt"]
    if prompt:
        expect(player.bar).to_have_attribute("data-prompt", prompt["id"])
        options = prompt["options"]
        at = next((at for at, option in enumerate(options) if option["do"] == "pass"), 0)
        player.answer(prompt, at, *fullest_pick(options[at]))
    return bool(prompt)


def play_to_the_end(*players, step=take_a_step):
    def is_over():
        while any(map(step, players)):
            pass
        return players[0].get()["status"] == "finished"

    wait_for(is_over, "the end", seconds=600)
