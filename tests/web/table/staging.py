"""Stores a staged match on the real server, and opens its table in the pages."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial

from domain.games import families, game_named
from domain.match.times import millis
from infra import event_store
from infra.database import Database
from services.context import open_context
from services.matches.changing import change
from tests.support.staging import being_set_up, staged
from tests.web.people import Person
from tests.web.table.player import Player

ONE_OF_EACH_FAMILY = [game.id for game in families().values()]
"""For tests of what the games of a family share."""


def stage(site, pages, scenario, until=None, **terms):
    """Seats a new guest for each page at the table of a scenario: see `staged`."""
    return _open(site, pages, partial(staged, scenario, until=until), **terms)


def set_up(site, pages, until, game="identity", seats=5, options=None, **terms):
    """The same for a match that has yet to be dealt: see `being_set_up`."""
    setup = game_named(game).settle(seats, options or {}, None)
    return _open(site, pages, partial(being_set_up, setup, until=until), **terms)


def happen(site, match_id, decide):
    """Adds to a stored match what `decide(draft)` makes happen."""

    async def append():
        async with open_context(site.settings) as context:
            await change(context, match_id, decide)

    _run(append())


def _open(site, pages, make_table, company=(), **terms):
    """`company` is how the names start of further people, who have no page."""
    guests = [_sign_up(page) for page in pages]
    guests += [Person(site.url, stem, password=None).get("/me") for stem in company]
    people = {guest["id"]: guest["name"] for guest in guests}
    table = make_table(people, now=millis(datetime.now(UTC)), id=secrets.token_hex(12), **terms)
    _run(_store(site.settings, table, guests[0]["id"]))
    return [Player(page).open(table.match.id) for page in pages]


def _run(coroutine):
    # Playwright's own event loop is running in this thread.
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(asyncio.run, coroutine).result()


def _sign_up(page):
    assert "/matches/" not in page.url, "a table reloads when its player changes: use a new page"
    language = "zh" if page.evaluate("navigator.language").startswith("zh") else "en"
    headers = {"X-Session": "cookie"}
    return page.request.post("/api/players", data={"language": language}, headers=headers).json()


async def _store(settings, table, creator):
    async with Database(settings) as db:
        await event_store.create(
            db, table.match.header, table.seed, table.entries, table.head, (), creator=creator
        )
