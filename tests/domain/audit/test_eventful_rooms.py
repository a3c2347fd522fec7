"""Whatever the room lets people do, the log that it writes passes the audit."""

from contextlib import suppress
from random import Random

import pytest

from domain.audit.audit import audit
from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel.errors import PromptClosed
from domain.match import actions
from domain.match.errors import Refused
from domain.match.header import Clock
from domain.match.orders import PRESET, Orders
from tests.support.records import bodies_of
from tests.support.tables import Table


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
