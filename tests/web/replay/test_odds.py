import re

from playwright.sync_api import expect

from domain.replay.film import odds_of
from services.web.offline import replay_html
from tests.support.replays import record_of, replay_file
from tests.web.browsing import PHONE, check_axe
from tests.web.people import Person


def test_the_chart_follows_the_match_and_leads_to_its_decisions(site, visitor, tmp_path):
    record = record_of("identity")
    odds = odds_of(record)
    file = tmp_path / "replay.html"
    page = visitor()
    page.goto(f"/matches/{Person(site.url).upload(replay_file('identity'))}/replay")
    page.get_by_role("radio", name="Chances").click()
    legend, decisions = page.locator(".replay-odds ul li"), page.locator(".replay-odds ol button")
    expect(legend).to_contain_text(["Lord's side", "Rebel", "Renegade"])
    expect(legend.locator("b")).to_have_text([re.compile(r"^[1-9]\d?%$")] * 3)
    expect(decisions).to_contain_text([f"{x.before}% → {x.after}%" for x in odds.swings])
    check_axe(page)

    decisions.last.click()
    expect(decisions.last).to_have_attribute("aria-current", "step")
    expect(decisions.last).to_contain_text(page.locator(".replay-caption").inner_text())
    chart = page.locator(".replay-plot svg")
    chart.click(position={"x": 1, "y": 1}, force=True)
    expect(page.locator(".replay-buttons > span")).to_have_text("Round 1")
    page.get_by_role("slider").press("End")
    expect(legend.locator("b")).to_have_text([f"{side.chances[-1]}%" for side in odds.sides])

    file.write_text(replay_html(record), encoding="utf-8")
    page = visitor(file.as_uri(), language="zh", size=PHONE, theme="dark")
    page.goto(file.as_uri())
    page.get_by_role("button", name="胜率").click()
    expect(page.locator(".replay-odds ol button")).to_have_count(len(odds.swings))
    check_axe(page)
    page.locator(".replay-odds ol button").first.click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="胜率").click()
    expect(page.locator(".replay-odds ol button").first).to_have_attribute("aria-current", "step")
