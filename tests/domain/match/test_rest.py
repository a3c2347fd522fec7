"""Quiet hours and vacations: clocks stand still, by the log alone, and nothing shows."""

from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from domain.audit.audit import audit
from domain.match import actions, lobby, upkeep
from domain.match.allowances import HOURS
from domain.match.chain import first_digest
from domain.match.clocks import Outage
from domain.match.events import HoursSet, TakenOver, VacationSet
from domain.match.head import reminder_due
from domain.match.header import Terms
from domain.match.log import seal
from domain.match.rest import Rest, Span
from domain.match.times import DAY, MINUTE, iso, millis, moment
from services.players.zones import hours_in_utc
from tests.support.staging import table_at
from tests.support.tables import START, Table

HOUR = 60 * MINUTE
MIDNIGHT = (START // DAY + 1) * DAY


def at(hour):
    return MIDNIGHT + round(hour * HOUR)


def table_asking(hour, clock=(4 * 3600,), quiet=(23, 8), days=3):
    """Both have these quiet hours, and the first prompt opens at this hour. Gives who is asked."""
    table = Table(2, clock=clock, hold=True, terms=Terms(vacation_days=days))
    for player in ("p1", "p2"):
        table.rest(player, quiet)
    table.now = at(hour)
    table.do(lobby.start, "p1")
    return table, table.player(table.prompts[0].seat)


@pytest.mark.parametrize(
    "zone", ["Asia/Shanghai", "Europe/London", "America/Havana", "Australia/Lord_Howe"]
)
def test_a_clock_runs_exactly_while_the_wall_clock_there_is_outside_the_hours(zone):
    rng, step, new_year = Random(zone), 15 * MINUTE, datetime(2030, 1, 1, tzinfo=UTC)
    changes = [each.since for each in hours_in_utc(zone, (0, 1), new_year)[1:]]
    for _ in range(40):
        begins, length = rng.randrange(96) * 15, rng.randint(1, 48) * 15
        since = rng.choice(changes or [millis(new_year)]) - rng.randrange(150) * step
        vacation = rng.choice([None, Span(since + 5 * step, since + rng.randint(6, 200) * step)])
        rest = Rest(hours_in_utc(zone, (begins, (begins + length) % 1440), new_year), vacation)
        allowed = left = rng.randint(1, 120) * step
        now = since
        while True:
            local = moment(now).astimezone(ZoneInfo(zone))
            is_quiet = (local.hour * 60 + local.minute - begins) % 1440 < length
            if not (is_quiet or (vacation and vacation.began <= now < vacation.until)):
                if not left:
                    break
                left -= step
            now += step
        assert (rest.after(since, allowed), rest.running(since, now)) == (now, allowed)


@pytest.mark.parametrize(("hour", "deadline"), [(12, 16), (19, 32), (21, 34), (26, 36)])
def test_a_slow_clock_stands_still_in_the_night(hour, deadline):
    table, asked = table_asking(hour)
    assert table.view(asked)["prompt"]["deadline"] == iso(at(deadline))
    assert table.wait(at(deadline) - table.now - 1) == []
    assert table.wait(1)[0].by == "clock"
    assert table.rebuilt().room == table.room


def test_a_live_clock_runs_through_nights_and_vacations():
    table, asked = table_asking(26, clock=(600,))
    table.rest(asked, (23, 8), vacation_until=at(48))
    assert table.head.due_at < at(26.2)


def test_the_reminder_comes_before_the_night_and_others_see_why_the_clock_stands():
    table, asked = table_asking(19.5)
    assert reminder_due(table.match.state, asked, at(32.5)) == at(22.7)
    (awaited,) = table.view()["room"].awaited
    assert (awaited.deadline, awaited.stops) == (iso(at(32.5)), [(iso(at(23)), iso(at(32)))])


def test_neither_an_outage_nor_a_pause_moves_a_deadline_into_the_night():
    table, asked = table_asking(18)
    table.outages.append(Outage(at(19), at(21)))
    assert table.head.due_at == at(33)
    table.outages.append(Outage(at(24), at(30)))
    table.wait(at(32.5) - table.now)
    assert table.head.due_at == at(33)
    for player in ("p1", "p2"):
        table.do(actions.propose if player == "p1" else vote_yes, player, None)
    table.now = at(46.75)
    table.do(actions.resume, asked)
    assert table.head.due_at == at(56.25)


def vote_yes(draft, player, _):
    actions.vote(draft, player, agree=True)


def test_new_hours_move_no_running_clock_and_hold_for_a_day():
    table, asked = table_asking(12, quiet=None)
    table.rest(asked, (12, 0))
    assert table.head.due_at == at(16)
    table.now = at(13)
    table.rest(asked, (0, 12))
    table.rest(asked, (2, 14))
    granted = table.room.at(table.room.viewer(asked)).leave.granted
    assert list(granted.stops(at(13), at(60))) == [
        (at(13), at(24)),
        (at(36), at(38)),
        (at(50), at(62)),
    ]


def test_however_the_hours_are_moved_a_clock_runs_for_half_of_each_day():
    table, asked = table_asking(12, quiet=None)
    seat, running = table.room.viewer(asked), 0
    for hour in range(12, 12 + 48):
        table.now = at(hour)
        table.rest(asked, (hour % 24, (hour + 12) % 24))
        running += table.room.at(seat).leave.granted.running(at(hour), at(hour + 1))
    assert running >= 24 * HOUR
    for hour in range(HOURS.most):
        table.rest(asked, (1, 2 + hour % 2))
    assert sum(type(event) is HoursSet for event in table.match.events) == HOURS.most


def test_a_vacation_stops_a_running_clock_for_no_more_than_the_tables_days():
    table, asked = table_asking(12, quiet=None)
    table.now = at(13)
    table.rest(asked, vacation_until=at(13) + 10 * DAY)
    assert table.head.due_at == at(16) + 3 * DAY
    assert table.view()["room"].awaited[0].vacation_until == iso(at(13) + 3 * DAY)
    table.now = at(14)
    table.rest(asked, vacation_until=at(14))
    assert (table.head.due_at, table.view(asked)["room"].vacation.days_left) == (at(17), 2)
    table.rest(asked, vacation_until=at(14) + 10 * DAY)
    assert table.head.due_at == at(17) + 2 * DAY
    table.now = at(15) + 2 * DAY
    table.rest(asked, vacation_until=at(15) + 20 * DAY)
    assert (table.head.due_at, table.view(asked)["room"].vacation.days_left) == (at(65), 0)


def test_a_vacation_needs_consent_comes_too_late_after_the_deadline_and_counts_from_the_start():
    table, asked = table_asking(12, quiet=None, days=0)
    assert table.rest(asked, vacation_until=at(99)) == []
    table, asked = table_asking(12, quiet=None)
    table.now = at(16)
    table.rest(asked, vacation_until=at(99))
    assert table.head.due_at == at(16)

    table = Table(2, clock=(3600,), hold=True, terms=Terms(vacation_days=2))
    for player in ("p1", "p2"):
        table.rest(player, vacation_until=at(240))
    table.now = at(48)
    table.do(lobby.start, "p1")
    assert table.head.due_at == at(97)


def test_a_change_shows_nobody_anything_whoever_is_asked_in_secret():
    table, _ = table_at(
        "identity/slashed",
        lambda prompt: prompt.secret,
        people=3,
        clock=(3600,),
        terms=Terms(vacation_days=5),
    )
    (prompt,) = table.prompts
    for player in ("p1", "p2", "p3"):
        others = [None, *(each for each in ("p1", "p2", "p3") if each != player)]
        before = [(table.view(each), table.feed(each)) for each in others]
        events = table.rest(player, (1, 9), vacation_until=table.now + DAY)
        assert [type(event) for event in events] == [HoursSet, VacationSet]
        assert [(table.view(each), table.feed(each)) for each in others] == before
    assert prompt.secret and table.head.due_at > table.now + DAY


def test_the_audit_refuses_a_timeout_in_the_night():
    table, _ = table_asking(21)
    table.time_out()
    first_timeout = table.now
    table.do(actions.dissolve)
    sealed = table.sealed()
    assert audit(sealed).problems == []

    entries, digest = [], first_digest(sealed.seed, sealed.header)
    for entry, event in zip(sealed.entries, table.match.events, strict=True):
        when = at(25) if entry.at == first_timeout else entry.at
        entries += seal(sealed.seed, len(entries), digest, when, [replace(event)])
        digest = entries[-1].digest
    (problem,) = audit(sealed._replace(entries=entries)).problems
    assert problem.cause.code == "early_timeout"


def test_the_bots_wait_through_the_night_for_the_last_person():
    table = Table(1, 1, clock=(4 * 3600,))
    table.rest("p1", (23, 8))
    table.now = at(21)
    table.do(lambda draft: draft.emit(TakenOver(table.room.viewer("p1"))))
    table.do(upkeep.run_bots, ["p1"])
    assert table.room.grace.timer.deadline == at(34)
