"""Reading the table: the board, playback, texts, guesses, watching and conceding."""

import pytest
from playwright.sync_api import expect

from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import DESKTOP, FIRST_LOAD_BYTES, PHONE, check_axe, first_load
from tests.web.table.player import Player
from tests.web.table.staging import set_up, stage

CROWDING = """() => {
  const boxes = [...document.querySelectorAll(".seat .general, .prompt button, .hand")]
    .map((part) => part.getBoundingClientRect());
  const off = boxes.filter(
    (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight);
  const overlapping = boxes.filter((a, i) => boxes.slice(0, i).some(
    (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
  return [off.length, overlapping.length];
}"""

OVERFULL_CARDS = """async () => {
  const root = document.querySelector("script[src$='theme.js']").src;
  const { Card } = await import(new URL("games/sanguosha/card.js", root));
  const { html, render } = await import(new URL("lib/view.js", root));
  const catalog = await (await fetch("/api/games/identity/catalog")).json();
  const shelf = document.querySelector(".board").appendChild(document.createElement("div"));
  const drawn = ({ id }) => html`<${Card} card=${{ name: id }} catalog=${catalog} />`;
  render(catalog.cards.map(drawn), shelf);
  const overfull = [...shelf.children].filter((card) => card.scrollHeight > card.clientHeight + 2);
  shelf.remove();
  return overfull.map((card) => card.textContent);
}"""


@pytest.mark.parametrize(
    ("size", "language", "theme"),
    [(PHONE, "en", "dark"), (DESKTOP, "zh", "light"), (DESKTOP, "en", "dark")],
)
def test_ten_seats_fit_the_screen_and_the_first_load_is_small(site, visitor, size, language, theme):
    page = visitor(size=size, language=language, theme=theme)
    [player] = stage(site, [page], "identity/ten_seats")
    player.shown_prompt()
    assert first_load(page) < FIRST_LOAD_BYTES
    expect(page.locator(".seat")).to_have_count(10)
    assert page.evaluate(CROWDING) == [0, 0]
    assert page.evaluate(OVERFULL_CARDS) == []
    check_axe(page)


def test_names_are_shown_in_full_at_ten_seats_on_a_phone(site, visitor):
    stems = ("NamelessScholar", "NorthernCourier", "江东弓手", "常山真定赵子龙")
    [player] = stage(site, [visitor(size=PHONE)], "identity/ten_seats", company=stems)
    names = player.page.locator(".arena .sitter > span")
    cut = names.evaluate_all(
        "all => all.map(name => name.scrollWidth > name.clientWidth"
        " || name.scrollHeight > name.clientHeight + 5)"
    )
    assert cut == [False] * 9


def test_the_bots_turns_are_played_back_step_by_step_and_can_be_skipped(site, visitor):
    [player] = stage(site, [visitor(motion=True)], "identity/bots_to_attack")
    page = player.page
    player.freeze_time()
    player.sent_by(player.button("End play").click)
    # Or playback could overtake a slow server, and have nothing to skip.
    wait_for(lambda: player.get()["prompt"], "the bots to finish")
    player.run_time_until(player.button("Skip ahead").is_visible)
    lines = page.locator(".log p").count()

    player.run_time_until(lambda: page.locator(".lines path").count())
    player.run_time_until(page.locator(".laid .sanguosha-card").count)
    assert page.locator(".log p").count() > lines
    expect(player.bar).to_have_count(0)

    player.button("Skip ahead").click()
    page.clock.resume()
    expect(player.bar).to_be_visible()


def test_a_card_shows_its_text_on_hover(site, visitor):
    [player] = stage(site, [visitor()], "identity/slashed", asked("respond"))
    dodge = player.card(player.shown_prompt()["options"][0]["cards"]["among"][0])
    catalog = player.page.request.get("/api/games/identity/catalog").json()
    dodge.hover()
    expect(player.page.get_by_role("tooltip")).to_contain_text(catalog["texts"]["text.dodge"]["en"])


def test_a_long_press_shows_the_text_and_picks_nothing(site, visitor):
    [player] = stage(site, [visitor(size=PHONE)], "identity/slashed", asked("respond"))
    dodge = player.card(player.shown_prompt()["options"][0]["cards"]["among"][0])
    box, screen = dodge.bounding_box(), player.page.context.new_cdp_session(player.page)
    finger = {"x": box["x"] + 20, "y": box["y"] + 40}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(player.page.get_by_role("tooltip")).to_contain_text("Dodge")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    dodge.tap()
    expect(dodge).to_have_attribute("aria-pressed", "true")
    expect(player.page.get_by_role("tooltip")).to_have_count(0)


def test_a_guess_at_a_role_is_kept(site, visitor):
    [player] = stage(site, [visitor()], "identity/five_seats")
    seat = next(each["seat"] for each in player.get()["seats"] if each["role"] is None)
    card = player.page.locator(f'[data-seat="{seat}"]')
    card.get_by_role("button").click()
    player.page.get_by_label("Renegade").click()
    expect(card.locator(".role")).to_have_text("Renegade?")
    check_axe(player.page)
    player.page.reload()
    expect(card.locator(".role")).to_have_text("Renegade?")


def test_a_spectator_sees_what_is_public_and_then_a_concession_end_the_match(site, visitor):
    [player] = stage(site, [visitor()], "identity/two_seats")
    watcher = Player(visitor()).open(player.match_id)
    expect(watcher.page.get_by_text("You are watching")).to_be_visible()
    expect(watcher.page.locator(".hand .back").first).to_be_visible()
    expect(watcher.page.locator(".hand .sanguosha-card:not(.back), .open-hand")).to_have_count(0)
    expect(watcher.page.locator(".role:not(.unknown)")).to_have_text(["Lord"])
    check_axe(watcher.page)

    for each in (player, watcher):
        each.set_speed("instant")
    player.choose_in_menu("Concede")
    player.button("Concede").click()
    expect(player.page.get_by_text("You lost")).to_be_visible()
    expect(watcher.page.get_by_role("dialog")).to_contain_text("Conceded")


def test_a_chime_sounds_at_my_move_once_the_page_was_touched(site, visitor):
    pages = [visitor(), visitor()]
    pages[1].add_init_script(
        "window.notes = 0; OscillatorNode.prototype.start = () => notes++;"
        "OscillatorNode.prototype.stop = () => {};"
    )
    lord, other = set_up(site, pages, asked("general"), seats=2)
    other.button("Menu").click()
    assert other.page.evaluate("notes") == 0

    lord.answer(lord.shown_prompt(), 0)
    other.shown_prompt()
    wait_for(lambda: other.page.evaluate("notes") > 0, "the chime")


def test_marks_do_not_cover_my_own_seat_from_a_tap(site, visitor):
    [player] = stage(site, [visitor(size=PHONE)], "identity/qixing", asked("play"))
    token = player.page.locator(".dock .token").first.bounding_box()
    seat = player.page.locator(".seat.near .general").bounding_box()
    assert token["x"] >= seat["x"] + seat["width"]


def test_a_line_to_me_ends_above_the_prompt_bar_as_the_window_changes(site, visitor):
    [player] = stage(site, [visitor()], "identity/slashed", asked("respond"))
    player.shown_prompt()

    def reaches_the_bar():
        line, bar = player.page.locator(".lines path").bounding_box(), player.bar.bounding_box()
        return 0 <= bar["y"] - (line["y"] + line["height"]) < 8

    for size in (DESKTOP, PHONE):
        player.page.set_viewport_size(size)
        wait_for(reaches_the_bar, "the line to end at the bar")
