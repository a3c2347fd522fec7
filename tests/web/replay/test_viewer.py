import re

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from domain.replay.why import explain
from services.web.offline import replay_html
from tests.support.replays import record_of, replay_file
from tests.web.browsing import DESKTOP, PHONE, check_axe
from tests.web.people import Person
from tests.web.table.staging import ONE_OF_EACH_FAMILY


@pytest.fixture(scope="module")
def address(site):
    return f"/matches/{Person(site.url).upload(replay_file('identity'))}/replay"


def position(page):
    return int(page.get_by_role("slider").input_value())


def expect_position(page, index):
    expect(page.get_by_role("slider")).to_have_value(str(index))


def seqs_of(landmark):
    record = record_of("identity")
    own = (pair for pair in record.played if type(pair[1]) in record.game.event_types)
    return [seq for seq, event in own if record.game.landmark(event) == landmark]


def expect_moment(page, seq):
    expect(page).to_have_url(re.compile(rf"#at={seq}\b"))


def test_it_plays_pauses_and_steps_both_ways(visitor, address):
    page = visitor()
    page.clock.install()
    page.goto(address)
    start, board = position(page), page.locator(".replay-stage").inner_text()
    for _ in range(3):
        page.get_by_role("button", name="Step forward").click()
    expect_position(page, start + 3)
    assert page.locator(".replay-stage").inner_text() != board
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".replay-stage")).to_have_text(board, use_inner_text=True)

    page.get_by_role("button", name="Play (Space)").click()
    expect(page.get_by_role("slider")).not_to_have_value(str(start))
    page.get_by_role("button", name="Pause").click()
    paused = position(page)
    page.clock.run_for(10_000)
    assert position(page) == paused


def test_it_jumps_to_turns_deaths_and_the_end(visitor, address):
    page = visitor()
    page.goto(address)
    turns = seqs_of("turn")
    expect_moment(page, turns[0])
    expect(page.locator(".replay-stage .turn")).to_contain_text("Round 1")
    page.locator(".replay-chronicle h2:text-is('Round 2') + button").click()
    expect(page.locator(".replay-stage .turn")).to_contain_text("Round 2")
    page.locator(".replay-chronicle .is-turn").first.click()
    page.get_by_role("button", name="Next turn").click()
    expect_moment(page, turns[1])
    page.locator(".replay-chronicle .is-turn").nth(4).click()
    expect_moment(page, turns[4])
    page.keyboard.press("Shift+ArrowLeft")
    expect_moment(page, turns[3])
    page.locator(".replay-chronicle .is-death").first.click()
    expect_moment(page, seqs_of("death")[0])
    page.get_by_role("slider").press("End")
    expect(page.locator(".replay-caption")).to_contain_text("The end. Victory:")


def test_a_link_keeps_the_moment_and_the_seat_which_sees_only_its_own_secrets(visitor, address):
    moment = seqs_of("turn")[1]
    page = visitor()
    page.goto(f"{address}#at={moment}")

    def roles_shown(page):
        board = page.locator(".replay-stage").inner_text()
        return set(re.findall("Lord|Loyalist|Rebel|Renegade", board))

    expect(page.get_by_role("slider")).to_be_visible()
    assert roles_shown(page) == {"Lord", "Loyalist", "Rebel", "Renegade"}
    page.get_by_label("See it as").select_option("1")
    expect(page).to_have_url(re.compile(rf"#at={moment}&seat=1$"))

    friend = visitor()
    friend.goto(page.url)
    expect(friend.get_by_label("See it as")).to_have_value("1")
    assert position(friend) == position(page)
    assert roles_shown(friend) == {"Lord"}


@pytest.mark.parametrize(
    "manner",
    [{"size": DESKTOP, "theme": "dark"}, {"size": PHONE, "theme": "light"}],
    ids=["desktop", "phone"],
)
def test_why_and_beliefs_explain_the_step_on_the_screen(visitor, address, manner):
    page = visitor(**manner)
    page.goto(f"{address}#at={seqs_of('death')[0]}")
    expect(page.get_by_role("slider")).to_be_visible()
    check_axe(page)

    def open_panel(name):
        page.keyboard.press("Escape")
        page.get_by_role("radio" if manner["size"] == DESKTOP else "button", name=name).click()

    open_panel("Why?")
    expect(page.locator(".replay-trace [aria-current]")).to_contain_text("revealed as")
    trace = explain(record_of("identity"), seqs_of("death")[0], "en")
    expect(page.locator(".replay-trace li")).to_have_text([line.text for line in trace.lines])
    check_axe(page)
    open_panel("beliefs")
    expect(page.locator(".replay-bands")).to_have_count(4)
    expect(page.locator(".replay-beliefs li").first).to_contain_text(re.compile(r"\d+%"))
    check_axe(page)


@pytest.mark.parametrize("game_id", ONE_OF_EACH_FAMILY)
def test_why_shows_a_seat_only_its_own_hand_and_no_codes(site, visitor, game_id):
    record = record_of(game_id)
    dealt = next(seq for seq, event in record.played if "Moved" in type(event).__name__)
    page = visitor()
    page.goto(f"/matches/{Person(site.url).upload(replay_file(game_id))}/replay#at={dealt}")
    page.get_by_role("radio", name="Why?").click()
    trace = page.locator(".replay-trace")
    hands = trace.get_by_text(re.compile(r"draws \D"))
    expect(hands.filter(has_text="[5]")).to_have_count(1)
    expect(trace).not_to_contain_text(re.compile(r"\b[SE]\d\b"))

    page.get_by_label("See it as").select_option("2")
    expect(trace).to_contain_text(re.compile(r"\[5\] draws \d cards"))
    expect(hands).to_have_text([re.compile(r"\[2\] draws")])


def test_a_bots_beliefs_are_shown_from_its_own_seat_alone(visitor, address):
    page = visitor()
    page.goto(f"{address}#seat=2")
    page.get_by_role("radio", name="beliefs").click()
    expect(page.get_by_label("Whose beliefs").locator("option")).to_have_count(1)
    page.get_by_label("See it as").select_option("0")
    expect(page.get_by_text("would give its role away")).to_be_visible()


@pytest.mark.parametrize("game_id", GAMES)
def test_one_file_plays_offline_and_names_in_it_stay_text(visitor, tmp_path, game_id):
    names = ("</script><img src=x>", "<!--<script>", "${alert()} packed:js/x.js", "\u2028'\"&amp;")
    names = names[: GAMES[game_id].max_seats]
    file, record = tmp_path / "replay.html", record_of(game_id, len(names), names)
    file.write_text(replay_html(record), encoding="utf-8")
    page = visitor(file.as_uri(), language="zh")
    page.context.set_offline(True)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())

    page.get_by_label("视角").select_option("2")
    for seat, name in enumerate(names, 1):
        assert page.locator(f"option[value='{seat}']").text_content().endswith(f"{name} {seat}")
    page.get_by_role("slider").press("End")
    expect(page.locator(".replay-caption")).to_contain_text("终局")
    expect(page).to_have_url(re.compile(rf"#at={len(record.events)}&seat=2"))
    page.get_by_role("button", name="Switch to English").click()
    expect(page.locator(".replay-caption")).to_contain_text("The end")
    assert page.locator("img[src=x]").count() == 0
    assert {url for url in fetched if not url.startswith(("blob:", "data:"))} == {file.as_uri()}


def test_a_file_changes_its_language_where_nothing_can_be_stored(visitor, tmp_path):
    file = tmp_path / "replay.html"
    file.write_text(replay_html(record_of("identity")), encoding="utf-8")
    page = visitor(file.as_uri(), language="zh")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('refused'); }")
    page.goto(file.as_uri())
    page.get_by_role("button", name="Switch to English").click()
    page.get_by_label("See it as").select_option("2")
    expect(page).to_have_url(re.compile("seat=2"))
    page.reload()
    expect(page.get_by_label("See it as")).to_have_value("2")


def test_the_same_file_plays_from_the_server(visitor, address):
    page = visitor()
    page.goto(f"/api{address}.html")
    page.get_by_role("radio", name="beliefs").click()
    expect(page.locator(".replay-bands")).to_have_count(4)
    expect(page.get_by_role("radio", name="Why?")).to_have_count(0)
    expect(page.get_by_text(re.compile("Open in the lab|Play on from here"))).to_have_count(0)


@pytest.mark.parametrize(
    ("game_id", "moment", "secret", "counts"),
    [
        ("landlord", "Bid", ".candidate, .tile", (9, 0, 3)),
        ("doubles", "TurnBegan", ".hand .pips, .open-hand span, .slip .pips", (17, 0, 9)),
        ("one_on_one", "TurnBegan", ".benched:not(.unknown)", (4, 0, 2)),
    ],
)
def test_a_mode_shows_each_viewer_their_own_secrets_and_no_beliefs(
    site, visitor, game_id, moment, secret, counts
):
    seats = GAMES[game_id].default_seats
    seq = next(n for n, event in record_of(game_id, seats).played if type(event).__name__ == moment)
    page = visitor(size=PHONE)
    page.goto(f"/matches/{Person(site.url).upload(replay_file(game_id, seats))}/replay#at={seq}")
    for viewer, count in zip(("-1", "0", "1"), counts, strict=True):
        page.get_by_label("See it as").select_option(viewer)
        expect(page.locator(secret)).to_have_count(count)
    expect(page.locator(".replay-panels button")).to_have_text(["Turns", "Why?", "Chances"])
