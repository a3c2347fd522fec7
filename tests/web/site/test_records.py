import csv
import gzip
import io
import re
from datetime import date, timedelta

from playwright.sync_api import expect

from domain.games import GAMES
from tests.web.browsing import NARROW_PHONE, SHORT_PHONE, forgive
from tests.web.people import Person, fresh_name, play_out


def saved(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value


def download(page, link):
    return saved(page, link).path().read_bytes()


def keep_receipts(page, match, receipts):
    page.evaluate(
        """async ([match, receipts]) => {
          const theme = document.querySelector("script[src$='theme.js']").src;
          const { keepReceipt } = await import(new URL("lib/receipts.js", theme));
          for (const receipt of receipts) keepReceipt(match, receipt);
        }""",
        [match, receipts],
    )
    page.reload()


def listed(page, *matches):
    expect(page.locator(".slip")).to_have_count(len(matches))
    for slip, match in zip(page.locator(".slip").all(), matches, strict=True):
        expect(slip).to_have_attribute("href", f"/matches/{match}/summary")


def test_history_is_filtered_and_exported_as_it_is_shown(visitor, past):
    page = past.me.enter(visitor())
    page.goto("/")
    page.get_by_role("link", name="Records").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(past.me.name)
    listed(page, past.soul, past.rated, past.crowded)

    page.get_by_label("Played with").fill(past.rival.name)
    page.keyboard.press("Enter")
    listed(page, past.rated, past.crowded)
    expect(page).to_have_url(re.compile("with="))
    page.reload()
    listed(page, past.rated, past.crowded)
    assert len(list(csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig"))))) == 2

    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Game").select_option("soul_sync")
    listed(page, past.soul)
    page.get_by_label("From").fill(str(date.today() + timedelta(days=1)))
    expect(page.get_by_text("No match fits these filters.")).to_be_visible()


def test_earlier_matches_are_fetched_a_page_at_a_time(visitor, past):
    page = past.me.enter(visitor())
    page.route(
        "**/api/players/*/matches*",
        lambda route: route.continue_(
            url=route.request.url + ("&" if "?" in route.request.url else "?") + "limit=2"
        ),
    )
    page.goto(past.me.history)
    listed(page, past.soul, past.rated)
    page.get_by_role("button", name="Earlier matches").click()
    listed(page, past.soul, past.rated, past.crowded)
    expect(page.get_by_role("button", name="Earlier matches")).to_be_hidden()


def test_the_summary_draws_the_matchs_own_figures(visitor, past):
    summary = past.me.get(f"/matches/{past.crowded}/summary")
    page = visitor()
    page.goto(f"/matches/{past.crowded}/summary")
    expect(page.locator(".ridge")).to_have_count(10)

    cells = page.locator(".matrix tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => cell.textContent))"
    )
    drawn = {
        (source, victim): int(damage)
        for source, row in enumerate(cells, 1)
        for victim, damage in enumerate(row, 1)
        if damage
    }
    assert drawn == {(hurt["source"], hurt["victim"]): hurt["damage"] for hurt in summary["hurts"]}
    survivor = next(seat["seat"] for seat in summary["seats"] if seat["alive"])
    label = page.locator(".ridge").nth(survivor - 1).get_attribute("aria-label")
    assert label.endswith(", ".join(str(hps[survivor - 1]) for hps in summary["hp_by_round"]))


def test_a_duel_that_both_left_is_won_by_whoever_stayed_longer(visitor, past):
    page = visitor()
    page.goto(f"/matches/{past.rated}/summary")
    for person, verdict in ((past.me, "Conceded"), (past.rival, "Won")):
        row = page.locator(".roster tr", has_text=person.name)
        expect(row.locator("td .verdict")).to_have_text(verdict)


def test_the_leaderboard_leads_to_a_players_history_and_statistics(visitor, past):
    page = visitor()
    page.goto("/leaderboard")
    page.get_by_role("link", name=past.rival.name).click()
    listed(page, past.rated, past.crowded)
    page.get_by_role("link", name="Win rates").click()
    expect(page.locator(".figures dd").first).to_have_text("2")
    page.get_by_label("Table size").select_option("10")
    expect(page.locator(".figures dd").first).to_have_text("1")


def test_the_audit_checks_this_browsers_receipts_and_lists_who_decided(site, visitor):
    me = Person(site.url)
    match = me.host(bots=1)
    page = visitor()
    page.goto(f"/matches/{match}/audit")
    expect(page.get_by_role("alert")).to_contain_text("not been played to its end")
    forgive(page, "409")
    # Only now: once I have a general, the bot may win without ever asking me.
    answered = me.post(f"/matches/{match}/answers", prompt=me.prompt_in(match)["id"], option=0)
    receipt = answered["receipt"]
    play_out(match, me)

    keep_receipts(page, match, [receipt])
    expect(page.get_by_role("heading", level=1)).to_have_text("The record holds")
    expect(page.get_by_text("kept 1 receipt; the record agrees with 1")).to_be_visible()
    page.get_by_label("Made by").select_option("player")
    expect(page.locator(".decisions tbody tr")).to_have_count(1)
    expect(page.locator(".decisions tbody tr")).to_contain_text(me.name)

    keep_receipts(page, match, [receipt[:-1] + ("1" if receipt.endswith("0") else "0")])
    expect(page.get_by_role("heading", level=1)).to_have_text("The record does not hold")
    expect(page.get_by_text("kept 2 receipts; the record agrees with 1")).to_be_visible()


def test_a_downloaded_replay_uploads_once_is_listed_and_a_cut_one_is_explained(visitor, past):
    page = visitor(size=NARROW_PHONE)
    page.goto(f"/matches/{past.soul}/summary")
    replay = download(page, "Full record")
    page.goto("/upload")

    def upload(content):
        file = {"name": "replay.jsonl", "mimeType": "application/octet-stream", "buffer": content}
        page.locator("[type=file]").set_input_files(file)

    upload(replay[:-20])
    expect(page.get_by_role("alert")).to_contain_text(f"line {len(replay.splitlines())}")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    forgive(page, "422")
    upload(replay)
    expect(page.get_by_text("and is stored")).to_be_in_viewport(ratio=1)
    upload(gzip.compress(replay))
    expect(page.get_by_text("It was here already")).to_be_visible()

    summary = page.get_by_role("link", name="Summary").get_attribute("href")
    expect(page.locator(".slip")).to_have_attribute("href", summary)
    page.reload()
    expect(page.locator(".slip")).to_contain_text(past.me.name)
    other = past.me.enter(visitor())
    other.goto("/upload")
    expect(other.get_by_text("listed here, for you alone")).to_be_visible()

    page.goto(summary.removesuffix("/summary"))
    expect(page).to_have_url(summary)
    expect(page.locator(".heading")).to_contain_text("Imported")
    page.get_by_role("link", name="Audit").click()
    expect(page.locator(".decisions")).to_be_visible()
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.get_by_role("slider")).to_be_visible()


def test_everyones_statistics_count_a_match_once(visitor, past):
    page = visitor()
    with page.expect_response("**/api/stats?*") as asked:
        page.goto("/stats?seats=10")
    seats = asked.value.json()["overall"]["played"]
    expect(page.locator(".figures dt")).to_have_text(
        ["Played", "Seats", "Damage per seat", "Kills per seat"]
    )
    figures = page.locator(".figures dd").all_text_contents()
    assert figures[:2] == [str(seats // 10), str(seats)]
    rebels = page.locator(".tallies tr", has_text="Rebel")
    expect(rebels.get_by_role("cell").nth(1)).to_have_text(str(seats // 10))


def test_the_filters_offer_all_that_can_match_and_nothing_else(visitor, past):
    page = past.me.enter(visitor())
    page.goto(f"{past.me.history}?game=soul_sync")
    characters = page.get_by_label("Character")
    expect(characters.locator("option")).to_have_text(
        ["Any", "Kazami Shu", "Mito Yumi", "Nao Sora", "Chiba Ayane"]
    )
    entry = past.me.get(f"{past.me.history}/matches?game=soul_sync")["matches"][0]
    characters.select_option(entry["character"])
    listed(page, past.soul)

    page.goto("/stats?game=soul_sync")
    sizes = page.get_by_label("Table size").locator("option")
    expect(sizes).to_have_text(["Any", "1 seat", *(f"{n} seats" for n in range(2, 7))])


def test_every_download_is_saved_under_its_own_name(visitor, past):
    page, match = visitor(), past.soul
    for path, link, name in (
        (f"/matches/{match}/summary", "Offline replay", f"{match}.html"),
        (None, "Transcript", f"{match}.txt"),
        (None, "Full record", f"{match}.jsonl"),
        ("/stats", "CSV", "identity-stats.csv"),
        ("/leaderboard", "CSV", "identity-leaderboard.csv"),
    ):
        if path:
            page.goto(path)
        assert saved(page, link).suggested_filename == name

    page.goto(past.me.history)
    # The browser takes out what a file system might refuse.
    assert re.fullmatch(r"青 100.+-matches\.csv", saved(page, "CSV").suggested_filename)
    page.goto(f"/matches/{match}/audit")
    name = saved(page, "Download the record").suggested_filename
    expect(page.locator(".command")).to_have_text(f"shiguan replay verify {name}")


def test_a_decision_names_the_pick_and_links_to_its_outcome(visitor, past):
    page = visitor()
    for match, game in ((past.crowded, "identity"), (past.soul, "soul_sync")):
        texts = GAMES[game].catalog(None).texts
        seat = past.me.get(f"/matches/{match}/summary")["seats"][2]
        picked = texts[f"character.{seat['character']}"].en
        page.goto(f"/matches/{match}/audit")
        page.get_by_label("Player").select_option("3")
        first = page.locator(".decisions tbody tr").first
        expect(first).to_contain_text(picked)
        first.get_by_role("link").click()
        outcome = f"chooses {picked}" if game == "identity" else "The characters are revealed"
        expect(page.locator(".replay-caption")).to_contain_text(outcome)


def test_a_decision_says_what_it_was_about(visitor, past):
    page = visitor()
    page.goto(f"/matches/{past.crowded}/audit")
    page.get_by_role("button", name="Show all").click()
    deeds = {text.split(" · ")[1] for text in page.locator(".decision > span").all_inner_texts()}
    assert "Pick" not in deeds and any(deed.startswith("Pick (") for deed in deeds)


def test_a_failed_audit_begins_with_the_check_that_failed(visitor, past):
    page = visitor(size=SHORT_PHONE)
    page.goto(f"/matches/{past.rated}/audit")
    keep_receipts(page, past.rated, [f"{number:064x}" for number in range(30)])
    expect(page.get_by_role("heading", level=1)).to_have_text("The record does not hold")
    failed = page.locator(".checks > li").first
    expect(failed).to_contain_text("Your receipts")
    expect(failed.get_by_text("Failed")).to_be_in_viewport()
    expect(page.locator(".note.bad:visible")).to_have_count(0)
    page.get_by_text("Details of 30 mismatches").click()
    expect(page.locator(".note.bad:visible")).to_have_count(30)


def test_an_old_name_leads_to_who_played_under_it(site, visitor):
    me, rival, newcomer = (Person(site.url, password=None) for _ in range(3))
    match, old_name = play_out(me.host(rival, public=True), me, rival), me.name
    board, summary = visitor(), visitor()
    board.goto("/leaderboard")
    expect(board.get_by_role("link", name=old_name, exact=True)).to_be_visible()
    me.rename(fresh_name("改名 50%?#"))
    newcomer.rename(old_name)

    summary.goto(f"/matches/{match}/summary")
    for page in (summary, board):
        page.get_by_role("link", name=old_name, exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(me.name)
        listed(page, match)
    assert board.request.get(f"{me.history}?id=nobody").status == 404
