"""Whole matches in WebKit and Firefox. Only `make browsers` collects this file, by its name."""

import shutil
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from services.web.routes import PAGES
from services.web.texts import LANGUAGE_COOKIE
from tests.browsers import drivers
from tests.browsers.visitor import Visitor
from tests.support.processes import Service
from tests.web.browsing import DESKTOP, SHORT_PHONE
from tests.web.table.player import follow_up_of

HERE = Path(__file__).parent
PICTURES = HERE.parents[1] / "build" / "browsers"
MATCH_SECONDS = 1800
WATCHED_ANSWERS = 12
"""After these, playback is instant."""


@pytest.fixture(scope="module")
def site(stores):
    program = (sys.executable, "-P", str(HERE / "watched.py"))
    with (
        stores.fresh() as settings,
        Service("serve", settings=settings, program=program) as service,
    ):
        yield service


@pytest.fixture(params=[drivers.webkit, drivers.firefox])
def visitor(site, request):
    """Any error on one of its pages fails the test."""
    pictures = PICTURES / request.node.callspec.id
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir(parents=True)
    with request.param() as driver:
        visitor = Visitor(driver, site.url, pictures)
        visitor.open("/")
        driver.execute_script("console.error('the watch works')")
        assert visitor.errors() == "/: the watch works\n"
        driver.execute_script("localStorage.clear()")
        yield visitor
        visitor.photograph("last")
        assert visitor.errors() == ""


@pytest.mark.parametrize(
    ("game", "size", "language"),
    [("identity", SHORT_PHONE, "zh"), ("soul_sync", DESKTOP, "en")],
    ids=["identity", "soul_sync"],
)
def test_a_newcomer_plays_a_whole_match_and_looks_around(visitor, game, size, language):
    visitor.resize(size)
    visitor.driver.add_cookie({"name": LANGUAGE_COOKIE, "value": language})
    remember(visitor, game=game, speed="fast")
    visitor.open("/")
    visitor.click(".calls .primary")
    visitor.see(".table")
    match = urlsplit(visitor.driver.current_url).path
    assert visitor.get(match)["game"] == game

    answered = play_to_the_end(visitor, match)

    visitor.see(".ending")
    visitor.photograph("ending")
    assert answered > 0 and visitor.get(match)["result"] in ("victory", "draw")
    name = visitor.get("/me")["name"]
    for path, page in PAGES.items():
        address = path.replace("/matches/{match:str}", match).replace("{name:str}", name)
        visitor.open(address)
        visitor.see("#app > *")
        visitor.wait(visitor.has_loaded, f"{address} to load")
        visitor.photograph(page.title.removeprefix("title."))


def remember(visitor, **choices):
    for name, value in choices.items():
        script = "localStorage[`shiguan.${arguments[0]}`] = JSON.stringify(arguments[1])"
        visitor.driver.execute_script(script, name, value)


def play_to_the_end(visitor, match):
    """Clicks together what the hint advises, and gives the number of answers."""
    give_up_at = time.monotonic() + MATCH_SECONDS
    answered, kinds = 0, set()

    def is_over_or_asked():
        view = visitor.get(match)
        return view if view["prompt"] or view["status"] == "finished" else None

    while prompt := visitor.wait(is_over_or_asked, "the bots")["prompt"]:
        assert time.monotonic() < give_up_at, "the match does not end"
        visitor.see(f'[data-prompt="{prompt["id"]}"]')
        if prompt["kind"] not in kinds:
            kinds.add(prompt["kind"])
            visitor.photograph(f"prompt-{prompt['kind']}")
        answer(visitor, match, prompt)
        answered += 1
        if answered == WATCHED_ANSWERS:
            remember(visitor, speed="instant")
    return answered


def answer(visitor, match, prompt):
    advice = visitor.get(f"{match}/hint")["answer"]
    cards, targets = advice.get("cards", ()), advice.get("targets", ())
    visitor.answer(prompt, advice["option"], cards, targets)
    if follow_up := follow_up_of(prompt["options"][advice["option"]], cards, targets):
        visitor.answer_follow_up()

    def is_answered():
        now = visitor.get(match)["prompt"]
        is_second_step = now and follow_up and now.get("say") == follow_up["say"]
        return not (now and now["id"] == prompt["id"]) and not is_second_step

    visitor.wait(is_answered, f"{advice} to answer {prompt}")
