"""Outages move deadlines without any event, whether or not the page noticed them."""

import re
import time

import psycopg
import pytest
from playwright.sync_api import expect

from domain.match.header import Clock
from tests.support.processes import Service
from tests.support.staging import asked
from tests.web.browsing import close_page, forgive
from tests.web.table.staging import set_up

UNKNOWN = "\N{EN DASH}:\N{EN DASH}\N{EN DASH}"


@pytest.fixture
def service(settings):
    with Service("api", settings=settings) as service:
        service.settings = settings
        yield service


def give_back(service, minutes):
    """Records an outage that began just now, as the heartbeat does once one is over."""
    now = int(1000 * time.time())
    with psycopg.connect(service.settings.database_url) as db:
        query = """insert into outages (started, ended)
                   select at, at + %s from (select greatest(%s, max(ended)) as at from outages) o"""
        db.execute(query, [minutes * 60_000, now])


def test_open_tables_and_the_lobby_count_down_to_the_deadline_that_an_outage_moved(
    service, visitor
):
    pages = [visitor(service.url), visitor(service.url)]
    lord, other = set_up(service, pages, asked("general"), seats=2, clock=Clock(600))
    lobby = lord.page.context.new_page()
    lobby.goto("/")
    timers = [lord.bar.get_by_role("timer"), other.page.get_by_role("timer").first]
    for timer in timers:
        expect(timer).to_have_text(re.compile(r"^\s*([7-9]|10):\d\d"))

    # As when only Postgres was away: the streams stayed open.
    give_back(service, minutes=20)
    for timer in timers:
        expect(timer).to_have_text(re.compile(r"^\s*(2[7-9]|30):\d\d"))

    service.kill()
    for timer in timers:
        expect(timer).to_have_text(UNKNOWN)
    give_back(service, minutes=20)
    service.start()
    for timer in timers:
        expect(timer).to_have_text(re.compile(r"^\s*(4[5-9]|50):\d\d"))
    expect(lobby.locator(".slip")).to_contain_text(re.compile(r"(4[5-9]|50) minutes"))
    for page in (lobby, *pages):
        close_page(page)
    for page in pages:
        forgive(page, "net::ERR_")
