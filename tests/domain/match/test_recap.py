"""Catch up, held against the seat's own feed over whole matches."""

import json
from random import Random

import pytest
from msgspec import to_builtins

from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.match import actions, recap, upkeep
from domain.match.orders import Order, Orders
from domain.match.recap import recap_for
from tests.support.staging import table_at
from tests.support.tables import ONE_OF_EACH_FAMILY, Table

SEEDS = range(5)


def visits(game, seed):
    """The table and its recap each time that p1, who delegates, is asked; then at the end."""
    table, rng = Table.fitted(1, 3, game=game, seed=seed, preset=True), Random(seed)
    while True:
        table.run_bots()
        yield table, recap_for(table.match, "p1")
        if table.match.is_over:
            return
        table.answer(table.prompts[0], RandomBot().decide(None, None, table.prompts[0], rng))


def feed_after(table, after):
    feed = table.match.feed(table.room.place_of("p1"))
    return {event["seq"]: event for event in map(json.loads, feed.page(after, 10**6))}


def names(event, seat):
    say = event.get("say", {})
    return seat in (say.get("source"), say.get("on"), *say.get("targets", ()))


def in_the_wake(feed, seat):
    """What is said between a line that names the seat and the next free move, as by 贯石斧."""
    touched = False
    for seq, event in feed.items():
        kind = event["prompt"]["kind"] if event["type"] == "asked" else event.get("kind")
        if event["type"] == "turn_began" or kind == "play":
            touched = False
        touched = touched or names(event, seat)
        if touched and "say" in event:
            yield seq


@pytest.mark.parametrize("game", GAMES)
def test_the_story_has_all_that_touched_the_seat_and_only_what_its_feed_has(game, monkeypatch):
    monkeypatch.setattr(recap, "STORY_LINES", 10**6)
    kinds = set()
    for seed in SEEDS:
        for table, told in visits(game, seed):
            seat, feed = table.room.place_of("p1"), feed_after(table, told.after)
            seqs = [line.seq for line in told.story]
            assert seqs == sorted(set(seqs)) and told.left_out == 0
            for line in told.story:
                event = feed[line.seq]
                if line.answer:
                    assert line.answer.prompt.id == event["answer"]["prompt"]
                else:
                    assert json.loads(json.dumps(to_builtins(line.say))) == event["say"]
            choices = {
                event["prompt"]["id"]
                for event in feed.values()
                if event["type"] == "asked" and len(event["prompt"]["options"]) > 1
            }
            assert set(seqs) >= set(in_the_wake(feed, seat)) | {
                seq
                for seq, event in feed.items()
                if event["type"] in ("died", "lost")
                or (event["type"] == "answered" and event["answer"]["prompt"] in choices)
            }
            assert told.highlights == [line.say for line in told.story if line.say]
            if told.last_move:
                last = feed_after(table, told.after - 1)[told.after]["answer"]
                assert told.last_move.prompt.id == last["prompt"]
                assert told.last_move.option == last.get("option", 0)
            kinds |= {line.kind for line in told.story}
    assert kinds == {"turn", "yours", "death", "context", "answer"}


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_hp_is_first_counted_from_where_play_began(game):
    changed = 0
    for seed in SEEDS:
        table = Table(1, 4, game=game, seed=seed, preset=True)
        table.run_bots()
        if not table.view("p1")["round"]:
            assert recap_for(table.match, "p1").changes == []
            table.answer(table.prompts[0])
            table.run_bots()
        told = recap_for(table.match, "p1")
        assert told.view["round"] == 0
        began = table.match.game.summarize(table.match.header.setup, table.match.played)
        assert {each.seat: (each.hp_before, each.hp) for each in told.changes} == {
            now["seat"]: (hp, now["hp"])
            for hp, now in zip(began.hp_by_round[0], table.view("p1")["seats"], strict=True)
            if hp != now["hp"]
        }
        changed += len(told.changes)
    assert changed


def can_dodge(prompt):
    return prompt.wants == "dodge" and prompt.about == "slash" and prompt.options[0].do == "dodge"


def by_rule(table, player):
    table.do(actions.set_orders, player, Orders((Order("dodge", "use"),), "bot"))
    # It is judged by the orders of its time.
    table.do(actions.set_orders, player, Orders())


def by_delegate(table, player):
    table.do(actions.set_orders, player, Orders((Order("peach", "pass"),), "bot"))
    table.do(upkeep.run_bots)
    table.do(actions.set_orders, player, Orders((Order("dodge", "use"),)))


def by_takeover(table, player):
    table.do(actions.concede, player)
    table.do(upkeep.run_bots)


@pytest.mark.parametrize(
    ("leave_it", "chooser", "by"),
    [
        (by_rule, "rule", "order"),
        (by_delegate, "delegate", "order"),
        (by_takeover, "takeover", "bot"),
        (lambda table, _: table.time_out(), "clock", "clock"),
    ],
)
def test_each_answer_says_who_chose(leave_it, chooser, by):
    table, prompt = table_at("identity/slashed", can_dodge, clock=(60,))
    player = table.player(prompt.seat)
    leave_it(table, player)
    told = recap_for(table.match, player)
    [answer] = [ln.answer for ln in told.story if ln.answer and ln.answer.prompt.id == prompt.id]
    assert (answer.chooser, answer.by) == (chooser, by)
    assert answer in told.answered_for_you


@pytest.mark.parametrize("game", GAMES)
def test_a_story_too_long_keeps_its_end_and_counts_the_rest(game, monkeypatch):
    table = Table.fitted(2, 2, game=game)
    table.do(actions.concede, "p1")
    table.play_until(lambda _: table.view()["round"] > 3)
    monkeypatch.setattr(recap, "STORY_LINES", 10**6)
    whole = [line for line in recap_for(table.match, "p1").story if line.kind != "turn"]
    monkeypatch.setattr(recap, "STORY_LINES", 12)
    told = recap_for(table.match, "p1")
    assert told.left_out > 0 and told.story[0].kind == "turn"
    assert [line for line in told.story if line.kind != "turn"] == whole[told.left_out :]
