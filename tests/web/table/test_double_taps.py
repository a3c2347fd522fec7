"""A control that has just changed its meaning takes no tap."""

import pytest
from playwright.sync_api import expect

from tests.support.staging import asked
from tests.web.browsing import DESKTOP, SHORT_PHONE
from tests.web.table.staging import stage


class Finger:
    """Taps where a control was, whatever is there by then. No time passes between its taps."""

    def __init__(self, player):
        self.page, self.sent = player.page, []
        player.set_speed("instant")
        self.page.on("request", lambda r: r.url.endswith("/answers") and self.sent.append(r))
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def tap(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.again()

    def again(self):
        touch = self.page.viewport_size == SHORT_PHONE
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.at)

    def is_over(self, control):
        script = "(control, [x, y]) => control.contains(document.elementFromPoint(x, y))"
        return control.evaluate(script, self.at)

    def let_time_pass(self):
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})


@pytest.mark.parametrize("size", [SHORT_PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_double_tap_answers_one_prompt_however_fast_the_server_is(site, visitor, size):
    [player] = stage(site, [visitor(size=size)], "identity/keji")
    player.shown_prompt()
    finger, slow = Finger(player), []
    player.page.route("**/answers", lambda route: slow.append(route), times=1)

    with player.page.expect_request("**/answers"):
        finger.tap(player.button("End play"))
    finger.again()
    expect(player.bar).to_have_attribute("aria-busy", "true")
    slow[0].continue_()
    expect(player.bar).to_have_attribute("data-kind", "invoke")
    finger.tap(player.button("Not now"))
    expect(player.button("Not now")).to_be_disabled()

    finger.let_time_pass()
    sent = player.sent_by(player.bar.locator(".action").click)
    assert (len(finger.sent), sent["option"]) == (2, 0)


@pytest.mark.parametrize(
    ("scenario", "until"),
    [("identity/barbarians", asked("respond")), ("soul_sync/four_seats", None)],
    ids=["identity", "soul_sync"],
)
def test_a_double_tap_passes_once(site, visitor, scenario, until):
    [player] = stage(site, [visitor(size=SHORT_PHONE)], scenario, until)
    first, finger = player.shown_prompt(), Finger(player)
    player.sent_by(lambda: finger.tap(player.bar.locator(".pass")))
    expect(player.bar).not_to_have_attribute("data-prompt", first["id"])
    assert finger.is_over(player.bar.locator(".pass"))
    finger.again()
    finger.let_time_pass()
    expect(player.bar.locator(".pass")).to_be_enabled()
    assert len(finger.sent) == 1


def test_cancel_does_not_end_the_turn_nor_a_dialog_take_the_tap_that_opened_it(site, visitor):
    [player] = stage(site, [visitor(size=SHORT_PHONE)], "identity/five_seats")
    slash = next(o for o in player.shown_prompt()["options"] if o["do"] == "slash")
    card, target = slash["cards"]["among"][0], slash["targets"]["among"][0]
    finger, keys = Finger(player), player.page.keyboard
    end_play, dialog = player.button("End play"), player.page.get_by_role("dialog")

    player.card(card).tap()
    finger.tap(player.button("Cancel"))
    assert finger.is_over(end_play)
    finger.again()

    player.card(card).tap()
    player.take_a_moment()
    player.button("Cancel").focus()
    keys.down("Enter")
    expect(player.bar).to_be_focused()
    end_play.focus()
    player.take_a_moment()
    keys.down("Enter")
    keys.up("Enter")

    finger.tap(player.button("Menu"))
    expect(dialog).to_be_visible()
    finger.again()
    player.take_a_moment()
    finger.tap(dialog.get_by_role("button", name="Concede"))
    expect(player.button("Play on")).to_be_visible()
    finger.again()
    expect(player.button("Play on")).to_be_visible()
    keys.press("Escape")
    assert finger.sent == []

    # Deliberate taps need no pause between them.
    player.take_a_moment()
    player.card(card).tap()
    player.target(target).tap()
    sent = player.sent_by(lambda: finger.tap(player.button("Confirm")))
    assert (sent["cards"], sent["targets"]) == ([card], [target])


def test_what_turns_up_by_itself_takes_no_tap_that_was_on_its_way(site, visitor):
    [player] = stage(site, [visitor(size=SHORT_PHONE)], "identity/keji")
    prompt = player.shown_prompt()
    finger = Finger(player)

    player.post("/answers", prompt=prompt["id"], option=len(prompt["options"]) - 1)
    expect(player.bar).to_have_attribute("data-kind", "invoke")
    finger.tap(player.button("Not now"))
    player.take_a_moment()

    player.post("/concede")
    ending = player.page.get_by_role("dialog", name="The match is over")
    finger.tap(ending.get_by_role("button", name="Close"))
    player.page.touchscreen.tap(5, 5)
    expect(ending).to_be_visible()
    assert finger.sent == []
