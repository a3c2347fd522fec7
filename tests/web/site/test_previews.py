"""What a chat app, which has no cookies and runs no script, reads from a pasted link."""

import re

import httpx
from playwright.sync_api import expect

from tests.web.people import HOSTILE, Person, play_out

HEAD = """() => Object.fromEntries([
  ["title", document.title],
  ...[...document.querySelectorAll("meta[name=description], meta[property]")].map(
    (meta) => [meta.name || meta.getAttribute("property"), meta.content]),
])"""


def preview(page, address):
    page.goto(address)
    found = page.evaluate(HEAD)
    assert (found["og:title"], found["og:description"]) == (found["title"], found["description"])
    return found


def test_a_link_says_what_it_leads_to_and_is_the_same_whoever_played_or_won(site, browser):
    ann, bob = Person(site.url, HOSTILE), Person(site.url, "Bob")
    invitation = ann.post("/matches", game="soul_sync", seats=3)
    running = ann.host(bob, bots=3)
    one, other = (play_out(each.host(bots=4), each) for each in (ann, bob))
    with browser.new_context(base_url=site.url, java_script_enabled=False) as context:
        page = context.new_page()
        home = preview(page, "/")
        assert "Sanguosha and Soul Sync" in home["description"]

        waiting = preview(page, f"/matches/{invitation['id']}?invite={invitation['invite']}")
        assert waiting["title"] == "Table · Soul Sync · 3 seats · Shiguan"
        assert "waiting to start" in waiting["description"]
        assert invitation["invite"] not in str(waiting)

        for part, title in [("", "Table"), ("/replay", "Replay"), ("/summary", "Summary")]:
            assert "under way" in preview(page, f"/matches/{running}{part}")["description"]
            over = preview(page, f"/matches/{one}{part}")
            assert over["title"] == f"{title} · Sanguosha: Identity · 5 seats · Shiguan"
            assert over["description"] != home["description"]
            assert over == preview(page, f"/matches/{other}{part}")

        assert preview(page, "/matches/nothing/replay")["title"] == "Replay · Shiguan"
        page.goto(home["og:image"])
        size = page.evaluate("[document.images[0].naturalWidth, document.images[0].naturalHeight]")
        assert size == [int(home["og:image:width"]), int(home["og:image:height"])]


def test_a_preview_is_in_the_readers_language(site, visitor):
    page = visitor(language="zh")
    page.goto(f"/matches/{Person(site.url).host(bots=4)}")
    expect(page).to_have_title(re.compile("牌桌 · 三国杀 · 身份局 · 5 人 · 史官$"))


def test_a_host_header_stays_text_and_reaches_no_cache(site):
    reply = httpx.get(site.url, headers={"Host": 'a"><b'}, trust_env=False)
    assert 'a"><b' not in reply.text
    assert reply.headers["cache-control"] == "no-store"
