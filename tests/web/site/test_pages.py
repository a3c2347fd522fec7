"""Every page, in both languages, both themes and both sizes."""

import httpx
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from domain.games import families
from infra.migrate import migrate
from tests.support.processes import Service
from tests.web.browsing import DESKTOP, NARROW_PHONE, PHONE, check_axe, close_page, forgive
from tests.web.geometry import out_of_sight
from tests.web.people import Person


@pytest.mark.parametrize(
    "manner",
    [
        {"language": "zh", "theme": "light", "size": DESKTOP},
        {"language": "en", "theme": "dark", "size": PHONE},
    ],
    ids=["zh light desktop", "en dark phone"],
)
def test_every_page_fits_is_accessible_and_keeps_names_as_text(visitor, past, manner):
    page = past.me.enter(visitor(**manner))
    drawn = {
        "/": ".slip, .empty",
        "/login": "form",
        "/account": "#notices .note",
        "/learn": ".roles",
        "/learn?game=soul_sync": ".lesson",
        "/rules": ".plaque",
        "/rules?game=soul_sync&part=cards": ".plaque",
        "/lab": ".ruling-slip",
        past.rival.history: ".slip",
        "/stats": ".tallies",
        "/leaderboard": ".standings",
        "/upload": ".drop",
        f"/matches/{past.crowded}/summary": ".ridge",
        f"/matches/{past.soul}/summary": ".ridge",
        f"/matches/{past.crowded}/audit": ".decisions",
    }
    for path, sign in drawn.items():
        page.goto(path)
        expect(page.locator(sign).first).to_be_visible()
        assert page.locator("main").evaluate("main => main.scrollWidth <= innerWidth"), path
        assert page.locator("img[src=x]").count() == 0, path
        check_axe(page)


@pytest.mark.parametrize("game", families().values(), ids=families())
def test_the_reference_has_every_character_and_card(visitor, game):
    catalog = game.catalog(None)
    page = visitor()
    page.goto(f"/rules?game={game.id}")
    expect(page.locator(".plaque")).to_have_count(len(catalog.characters))
    page.get_by_label("Cards", exact=True).check()
    expect(page.locator(".plaque")).to_have_count(len(catalog.cards))


@pytest.mark.parametrize("path", ["/no/such/page", "/matches/unknown"])
def test_a_wrong_address_gets_a_page_with_a_way_home(visitor, path):
    page = visitor()
    assert page.goto(path).status == 404
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing is recorded here")
    check_axe(page)
    page.get_by_role("link", name="Back to the lobby").click()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    forgive(page, "404")


def test_a_page_opened_while_the_database_is_down_comes_back_by_itself(
    visitor, settings, own_postgres
):
    migrate(own_postgres.url)
    with Service("api", settings=replace(settings, database_url=own_postgres.url)) as service:
        match = Person(service.url).host(seats=2)
        page = visitor(service.url)
        own_postgres.stop()
        assert page.goto(f"/matches/{match}").status == 503
        expect(page.get_by_role("heading", level=1)).to_have_text("Back in a moment")
        own_postgres.start()
        expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
        close_page(page)
    forgive(page, "503")


def test_pages_have_a_strict_policy_and_only_current_files_are_kept(site):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        lobby = client.get("/")
        policy = lobby.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy

        current = lobby.text.split('<script src="')[1].split('"')[0]
        assert "immutable" in client.get(current).headers["cache-control"]
        assert client.get("/static/older/js/theme.js").headers["cache-control"] == "no-store"
        assert client.get("/static/older/%2e%2e/routes.py").status_code == 404


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_narrow_phone_reaches_play_now_and_the_account_while_a_match_waits(
    site, visitor, language
):
    page = visitor(size=NARROW_PHONE, language=language)
    page.goto("/")
    expect(page.locator(".calls")).to_be_visible()
    assert out_of_sight(page, ".calls .button") == []

    person = Person(site.url)
    person.prompt_in(person.host(bots=1))
    person.enter(page).goto("/learn")
    expect(page.locator(".waiting")).to_be_visible()
    assert out_of_sight(page, "#tools .button, .brand img") == []
