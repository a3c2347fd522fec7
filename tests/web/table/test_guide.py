"""The pointer that leads a newcomer through their first match."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE, SHORT_PHONE, check_axe
from tests.web.people import Person, play_out
from tests.web.table.player import PATIENT_FETCH, Player, fullest_pick
from tests.web.table.staging import set_up, stage
from tests.web.table.test_steps import option_for

POINTED_AT = """async () => {
  // The ring follows its control just before each frame is drawn: until then it is out of date.
  await new Promise(requestAnimationFrame);
  const [ring, note] = [".guide-ring", ".guide-note"].map((part) => document.querySelector(part));
  const bar = document.querySelector(".prompt.asking[aria-busy=false]");
  if (!ring || !bar) return null;
  document.getAnimations().forEach((each) => each.id === "hold" && each.finish());
  const [a, b] = [ring, note].map((each) => each.getBoundingClientRect());
  const [x, y] = [a.left + a.width / 2, a.top + a.height / 2];
  const control = document.elementFromPoint(x, y)?.closest("button:enabled");
  if (!control || control.closest(".guide")) return null;
  const under = document.elementFromPoint(b.left + 12, b.top + 12);
  return {
    x, y, kind: bar.dataset.kind, prompt: bar.dataset.prompt, words: note.innerText.trim(),
    what: ["data-card", "data-target", "data-options"].find((mark) => control.hasAttribute(mark))
      ?? (control.innerText === "Next" ? "next" : null)
      ?? ["confirm", "pass"].find((mark) => control.classList.contains(mark)),
    covered: a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    intercepts: note.contains(under),
  };
}"""


def pointed_at(page, unlike=None):
    def moved_on():
        step = page.evaluate(POINTED_AT)
        return step != unlike and step

    step = wait_for(moved_on, "the pointer")
    assert not step["covered"] and not step["intercepts"], step
    return step


def follow(player, last="confirm"):
    """Taps only where the pointer is, up to a tap on `last`. Returns what each tap fell on."""
    step, taps = None, []
    while last not in taps:
        step = pointed_at(player.page, unlike=step)
        tap = partial(player.page.touchscreen.tap, step["x"], step["y"])
        player.sent_by(tap) if step["what"] in ("confirm", "pass") else tap()
        taps.append(step["what"])
    return taps


def turn_on(player):
    player.set_speed("instant")
    player.button("Menu").click()
    player.page.get_by_label("Guide me").check()
    player.page.keyboard.press("Escape")
    return player


@pytest.mark.parametrize(
    ("game", "first", "size"),
    [("identity", "general", NARROW_PHONE), ("soul_sync", "character", SHORT_PHONE)],
)
def test_the_pointer_leads_through_a_first_turn_and_a_discard(site, visitor, game, first, size):
    page = visitor(size=size)
    player = turn_on(*set_up(site, [page], asked(first), game=game, seats=4))
    assert pointed_at(page)["words"].startswith(f"First tap a {first}")
    check_axe(page)
    assert follow(player) == ["data-options", "confirm"]

    player = turn_on(*stage(site, [visitor(size=size)], f"{game}/first_turn"))
    taps = follow(player, "data-target") + follow(player, "pass")
    assert {"data-card", "data-target", "confirm", "pass"} <= set(taps)

    page = visitor(size=size)
    player = turn_on(*stage(site, [page], f"{game}/discarding", asked("discard")))
    assert pointed_at(page)["words"].startswith("You must discard")
    assert set(follow(player)) == {"data-card", "confirm"}


def test_the_guide_says_why_and_goes_along_with_another_choice(site, visitor):
    page = visitor(size=NARROW_PHONE)
    player = turn_on(*stage(site, [page], "identity/slashed", asked("respond")))
    texts = page.request.get("/api/games/identity/catalog").json()["texts"]
    reason = texts[player.get("/hint")["reason"]["key"]]["en"].split("}")[-1]
    words = pointed_at(page)["words"]
    assert words.startswith("You can respond") and words.endswith(reason)
    assert follow(player) == ["data-card", "confirm"]

    page = visitor(size=SHORT_PHONE)
    player = turn_on(*stage(site, [page], "identity/five_seats"))
    advised, prompt = pointed_at(page), player.shown_prompt()
    slash = next(each for each in prompt["options"] if each["do"] == "slash")
    player.card(slash["cards"]["among"][-1]).tap()
    astray = pointed_at(page, unlike=advised)
    assert astray["what"] == "data-target" and astray["words"].startswith("One more pick")
    player.target(slash["targets"]["among"][-1]).tap()
    assert pointed_at(page, unlike=astray)["words"] == "That works too: tap “Confirm”."


def test_a_hint_that_a_concession_overtakes_passes_without_a_word(site, visitor):
    page, held = visitor(size=SHORT_PHONE), []
    page.route("**/hint", lambda route: held.append(route))
    player = turn_on(*stage(site, [page], "identity/five_seats"))
    wait_for(lambda: page.evaluate("0") or held, "the guide to ask")
    player.post("/concede")
    with page.expect_response("**/hint") as refused:
        held[0].continue_()
    assert refused.value.json()["code"] == "no_prompt"
    expect(page.get_by_role("dialog", name="The match is over")).to_be_visible()
    expect(page.locator(".guide-note")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_pointer_leads_through_both_steps_of_an_action(site, visitor):
    page = visitor(size=SHORT_PHONE)
    player = turn_on(*stage(site, [page], "soul_sync/twin_reap"))
    prompt = player.shown_prompt()
    index, option = option_for(prompt, "twin_reap")
    player.click_answer(prompt, index, *fullest_pick(option))
    expect(player.bar).to_have_attribute("data-kind", "follow_up")
    assert follow(player) == ["data-card", "confirm"]


def play(page, button, path="/"):
    page.goto(path)
    page.get_by_role("button", name=button).first.click()
    expect(page.locator(".prompt.asking")).to_be_visible()
    return Player(page)


def is_guided(player):
    """By the menu, once the page has had its answers."""
    player.wait_for_replies()
    player.button("Menu").click()
    return player.page.get_by_label("Guide me").is_checked()


def test_a_newcomer_is_guided_until_they_decline_and_a_regular_when_they_ask(site, visitor):
    page = visitor()
    page.add_init_script(PATIENT_FETCH)
    play(page, "Play now")
    pointed_at(page)
    page.get_by_role("button", name="Stop guiding me").click()
    expect(page.locator(".guide-ring")).to_have_count(0)
    assert not is_guided(play(page, "Play now"))

    regular = Person(site.url)
    play_out(regular.host(bots=1), regular)
    page.evaluate("localStorage.clear()")
    assert not is_guided(play(regular.enter(page), "Play now"))
    play(page, "Learn by playing", "/learn?game=soul_sync")
    assert "character" in pointed_at(page)["words"]


def test_a_rated_match_has_no_guide(site, visitor):
    host, guest = Person(site.url), Person(site.url)
    match = host.host(guest)
    page = host.enter(visitor())
    page.add_init_script(f"localStorage.setItem('shiguan.guide', '\"{match}\"')")
    player = Player(page).open(match)
    player.button("Menu").click()
    expect(page.get_by_text("Rated", exact=True)).to_be_visible()
    expect(page.get_by_label("Guide me")).to_have_count(0)
    expect(page.locator(".guide > *")).to_have_count(0)
