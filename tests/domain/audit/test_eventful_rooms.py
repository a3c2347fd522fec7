"""Whatever the room lets people do, the log that it writes passes the audit."""

from contextlib import suppress
from random import Random

import pytest

from domain.audit.audit import audit
from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel.errors import PromptClosed
from domain.match import actions
from domain.match.clocks import Outage, extended
from domain.match.errors import Refused
from domain.match.header import Clock, Terms
from domain.match.orders import PRESET, Orders
from domain.match.times import DAY
from tests.support.records import bodies_of
from tests.support.tables import Table

HOUR = DAY // 24


def do_something(table, rng):
    player = rng.choice(("p1", "p2"))
    prompt = table.prompts[0]
    deeds = {
        lambda: table.answer(prompt, RandomBot().decide(None, None, prompt, rng)): 10,
        lambda: table.wait(rng.choice((1000, 200_000))): 8,
        lambda: table.do(actions.come_back, player): 2,
        lambda: table.do(actions.set_orders, player, rng.choice((PRESET, Orders()))): 3,
        lambda: table.do(actions.propose, player, rng.choice((None, Clock(30), Clock(90, 20)))): 2,
        lambda: table.do(actions.vote, player, agree=True): 3,
        lambda: table.do(actions.resume, player): 2,
    }
    with suppress(Refused, PromptClosed):
        rng.choices(list(deeds), list(deeds.values()))[0]()


def eventful_match(game_id, seed):
    table, rng = (
        Table.fitted(2, 2, game=game_id, seed=seed, clock=(60,), kind="random"),
        Random(seed),
    )
    for step in range(300):
        table.run_bots()
        if table.match.is_over:
            break
        if step == 150:
            table.do(actions.concede, "p2")
        else:
            do_something(table, rng)
    if not table.match.is_over:
        table.do(actions.resume, "p1")
        table.do(actions.concede, "p1")
        table.run_bots()
    return table.sealed()


@pytest.mark.parametrize("game_id", GAMES)
def test_timeouts_orders_pauses_and_takeovers_pass(game_id):
    unseen = {"player", "bot", "order", "clock", "resumed", "clock_changed", "returned"}
    for seed in range(30):
        sealed = eventful_match(game_id, seed)
        report = audit(sealed)
        assert (report.problems, report.caveats) == ([], [])
        unseen -= {decision.by for decision in report.decisions}
        unseen -= {body["type"] for body in bodies_of(sealed)}
        if seed >= 3 and not unseen:
            break
    assert not unseen


def live_a_little(table, rng):
    """Nights, vacations, outages, autopilot and substitutes, besides all the rest."""
    seat = rng.choice([n for n, member in enumerate(table.room.members, 1) if member.player])
    player, night = table.player(seat), rng.randrange(24)
    zone = rng.choice(("Asia/Kathmandu", "Europe/London"))
    until = table.now + rng.randint(0, 3) * DAY

    def go_down():
        table.outages.append(Outage(table.now, table.now + 5 * HOUR))
        table.now += 5 * HOUR

    deeds = {
        lambda: do_something(table, rng): 6,
        lambda: table.rest(player, (night, (night + 9) % 24), zone, until): 4,
        lambda: table.wait(rng.randrange(20 * HOUR)): 4,
        lambda: table.do(actions.start_autopilot, player): 1,
        lambda: table.do(actions.come_back, player): 4,
        lambda: table.substitute(seat, rng.choice(("p1", "p2", "p3", "p4"))): 1,
        go_down: 1,
    }
    with suppress(Refused):
        rng.choices(list(deeds), list(deeds.values()))[0]()


@pytest.mark.parametrize("game_id", GAMES)
def test_rest_autopilot_and_substitutes_pass_and_no_deadline_lies_in_a_stop(game_id):
    unseen = {"hours_set", "vacation_set", "substituted", "time_given_back", "dissolved"}
    for seed in range(4):
        terms, rng = Terms(vacation_days=4), Random(seed)
        table = Table.fitted(2, 2, game=game_id, seed=seed, clock=(6 * 3600,), terms=terms)
        for _ in range(60):
            table.run_bots()
            if table.match.is_over:
                break
            live_a_little(table, rng)
            for timer in filter(None, (member.timer for member in table.room.members)):
                due = extended(timer, table.outages).deadline
                assert due <= table.now or timer.rest.after(due, 0) == due
        if not table.match.is_over:
            table.do(actions.dissolve)
        report = audit(table.sealed())
        assert (report.problems, report.caveats) == ([], [])
        assert table.rebuilt().room == table.room
        unseen -= {body["type"] for body in bodies_of(table.sealed())}
    assert not unseen
