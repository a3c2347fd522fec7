"""The table at every size: nothing hidden, nothing on top of anything else."""

import pytest
from playwright.sync_api import expect

from domain.match.header import Clock
from tests.support.staging import asked
from tests.support.waiting import wait_for
from tests.web.browsing import DESKTOP, NARROW_PHONE, SHORT_PHONE, TURNED_PHONE, check_axe
from tests.web.geometry import out_of_sight, overlaps, resize, spills
from tests.web.table.staging import ONE_OF_EACH_FAMILY, set_up, stage

SIZES = (DESKTOP, TURNED_PHONE, SHORT_PHONE, NARROW_PHONE)
SEATS = ".general, .vitals, .distance, .delayed, .frame, .meter, .range"
ALWAYS_IN_SIGHT = f"{SEATS}, .prompt button, .top-bar .button, .hand-row, .tray-head"
PARTS = "[data-seat], .tray, .prompt, .phase-track, .hand-row, .turn, .laid, .whose, .clash"


def faults(page):
    return [
        *out_of_sight(page, ALWAYS_IN_SIGHT),
        *overlaps(page, PARTS, PARTS),
        *overlaps(page, ".prompt button", ".prompt button"),
        *spills(page, ".prompt, .top-bar, .vitals, .readings"),
    ]


def check_every_size(page):
    for size in SIZES:
        resize(page, size)
        assert faults(page) == [], size


def seat_after(player, steps):
    view = player.get()
    return (view["you"] + steps - 1) % len(view["seats"]) + 1


@pytest.mark.parametrize(
    ("language", "scenario", "seats"),
    [
        ("zh", "identity/armed_duel", 2),
        ("en", "identity/ten_seats", 10),
        ("en", "soul_sync/six_seats", 6),
    ],
    ids=["two", "ten", "soul sync"],
)
def test_every_seat_is_in_sight_and_tells_its_skills(site, visitor, language, scenario, seats):
    page = visitor(size=SHORT_PHONE, language=language)
    [player] = stage(site, [page], scenario)
    player.shown_prompt()
    check_every_size(page)

    resize(page, DESKTOP)
    opponent, chip = "[data-seat]:not(.near)", ":is(.skill, .abilities span)"
    skills = f"{opponent} {chip}"
    expect(page.locator(f"{opponent}:has({chip})")).to_have_count(seats - 1)
    assert out_of_sight(page, skills) == []
    skill = page.locator(skills).first
    skill.tap()
    expect(page.get_by_role("tooltip").locator("b")).to_have_text(skill.inner_text())
    expect(page.get_by_role("tooltip").locator("p")).to_have_count(2)


@pytest.mark.parametrize(
    ("language", "scenario", "kind"),
    [
        ("en", "identity/guanxing", "arrange"),
        ("zh", "identity/harvest", "pick"),
        ("zh", "soul_sync/rearm", "pick"),
    ],
    ids=["stargazing", "harvest", "rearm"],
)
def test_a_tray_covers_no_seat_and_folds(site, visitor, language, scenario, kind):
    page = visitor(size=SHORT_PHONE, language=language)
    [player] = stage(site, [page], scenario, asked(kind))
    player.shown_prompt()
    check_every_size(page)
    second, third = (page.locator(f'[data-seat="{seat_after(player, n)}"]') for n in (1, 2))
    assert second.bounding_box()["x"] > third.bounding_box()["x"], "rows run as the ring does"
    first = page.locator(".tray [data-card]").first
    expect(first).to_be_in_viewport(ratio=0.9)
    first.tap()
    picked = page.locator('.tray [aria-pressed="true"]').all_text_contents()

    page.locator(".tray").get_by_role("button", expanded=True).tap()
    expect(first).to_be_hidden()
    assert faults(page) == []
    page.locator(".tray").get_by_role("button", expanded=False).tap()
    expect(page.locator('.tray [aria-pressed="true"]:visible')).to_have_text(picked)


def test_a_late_banner_pushes_the_hand_off_the_screen_for_no_frame(site, visitor):
    page, recaps = visitor(size=SHORT_PHONE, language="zh"), []
    page.route("**/since?*", lambda route: recaps.append(route))
    [player] = stage(site, [page], "identity/armed_duel")
    player.shown_prompt()
    wait_for(lambda: page.evaluate("1") and recaps, "the page to ask what it missed")
    page.evaluate("""() => {
      const bottom = () => document.querySelector(".hand-row").getBoundingClientRect().bottom;
      window.firstDrawn = new Promise((resolve) => new MutationObserver(
        () => requestAnimationFrame(() => resolve(bottom())),
      ).observe(document.querySelector(".banners"), { childList: true }));
    }""")
    recaps[0].continue_()
    expect(page.locator(".banner")).to_be_visible()
    assert page.evaluate("firstDrawn") <= SHORT_PHONE["height"]


def test_the_choice_of_generals_folds_to_show_the_seats(site, visitor):
    [player] = set_up(site, [visitor(size=NARROW_PHONE)], asked("general"), seats=8)
    player.shown_prompt()
    assert out_of_sight(player.page, ".tray") == []
    player.button("Fold").tap()
    assert out_of_sight(player.page, SEATS) == []


def test_recast_and_rally_are_in_sight(site, visitor):
    page = visitor(size=NARROW_PHONE)
    [player] = stage(site, [page], "identity/recast_and_rally")
    recast = next(o for o in player.shown_prompt()["options"] if o["do"] == "recast")
    card = player.card(recast["cards"]["among"][0])
    place = card.bounding_box()["x"]
    card.tap()
    expect(player.bar.locator(".action").filter(has_text="Recast")).to_be_visible()
    expect(player.bar.locator(".action").filter(has_text="Rally")).to_be_visible()
    assert card.bounding_box()["x"] == place
    check_every_size(page)


def test_the_clock_shows_above_every_dialog_and_leads_back(site, visitor):
    page = visitor(size=NARROW_PHONE)
    [player] = stage(site, [page], "identity/slashed", asked("respond"), clock=Clock(seconds=1800))
    player.shown_prompt()
    reminder = page.get_by_role("dialog").get_by_role("button", name="Your move")
    openers = [
        *map(player.button, ("Chat", "Log", "Orders", "Menu")),
        page.locator(".general").first,
    ]
    for opener, size in zip(openers, [*SIZES[:0:-1], TURNED_PHONE, DESKTOP], strict=True):
        resize(page, size)
        opener.tap()
        expect(reminder.get_by_role("timer")).to_contain_text(":")
        assert out_of_sight(page, ".reminder, .dialog-head") == []
        assert spills(page, ".dialog") == []
        if size is DESKTOP:
            check_axe(page)
        reminder.tap()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_chat_toast_covers_no_seat_or_control(site, visitor):
    page, friend = visitor(size=SHORT_PHONE), visitor()
    player, _ = stage(site, [page, friend], "identity/guanxing", asked("arrange"))
    player.shown_prompt()
    # The toast must outlast the measuring, however slow that is.
    page.evaluate("""() => {
      const wait = setTimeout;
      window.setTimeout = (then, ms, ...more) => (ms === 3500 ? 0 : wait(then, ms, ...more));
    }""")
    friend.get_by_role("textbox").fill("The flowers that I was waiting for have withered. " * 5)
    friend.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("The flowers")

    for _ in ("with the tray open", "and folded"):
        for size in SIZES[1:]:
            resize(page, size)
            expect(page.locator(".toast")).to_be_in_viewport(ratio=0.99)
            assert overlaps(page, ".toast", "[data-seat], button, a, .countdown") == [], size
        page.locator(".tray-head button").tap()
    expect(page.locator(".toast")).to_have_css("pointer-events", "none")


def test_a_stroke_at_me_points_my_way_on_a_turned_phone(site, visitor):
    page = visitor(size=TURNED_PHONE)
    [player] = stage(site, [page], "identity/slashed", asked("respond"))
    player.shown_prompt()
    stroke, bar = page.locator(".lines path").bounding_box(), player.bar.bounding_box()
    assert abs(stroke["x"] + stroke["width"] - bar["x"]) < 12


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_the_ending_has_room_for_names_on_a_narrow_phone(site, visitor, game):
    [player] = stage(site, [visitor(size=NARROW_PHONE)], f"{game}/three_seats")
    player.set_speed("instant")
    player.post("/concede")
    expect(player.page.locator(".standings li")).to_have_count(3)
    for name in player.page.locator(".standings .player").all():
        assert name.bounding_box()["width"] > 90
