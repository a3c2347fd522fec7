"""Two matches that differ only in what a viewer may not know give that viewer the same bytes."""

import re
from random import Random

import msgspec
import pytest

from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel import script
from domain.kernel.events import Event
from domain.kernel.prompts import PASS
from domain.kernel.randomness import permutation
from domain.match import actions
from domain.match.events import TakenOver
from domain.match.feed import see_in_match
from domain.match.orders import Guess, Order
from tests.support.staging import asked, table_at
from tests.support.tables import Table

TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")


def shown(table, player=None, after=0):
    page = table.match.feed(table.room.viewer(player)).page(after, 10**6)
    lines = [*page, msgspec.json.encode(table.view(player))]
    return [TIME.sub(b"", line).replace(b"everyone", b"holders") for line in lines]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_secret_prompts_their_timeouts_and_the_takeovers_they_cause_show_to_nobody(game, seed):
    """In one twin, seats that cannot respond are asked all the same, and let the clock run out."""
    quiet, busy = (
        Table.fitted(4, game=game, seed=seed, clock=(30,), options={"asking": asking})
        for asking in ("holders", "everyone")
    )
    rng, seen = Random(seed), 0
    while True:
        while idle := [p for p in busy.prompts if p.secret and p.options == (PASS,)]:
            if len(idle) == len(busy.prompts):
                busy.time_out()
            else:
                busy.answer(idle[0])
            for member in busy.room.members:
                if member.away and not busy.match.is_over:
                    assert not any(each.away for each in busy.view()["room"].members)
                    busy.do(actions.come_back, member.player)
        assert shown(quiet, after=seen) == shown(busy, after=seen)
        if quiet.match.is_over:
            break
        seen = quiet.view()["seq"]
        prompt = quiet.prompts[0]
        answer = RandomBot().decide(None, None, prompt, rng)
        quiet.answer(prompt, answer)
        twin = busy.match.state.flow.prompt_of(prompt.seat)
        busy.answer(twin, msgspec.structs.replace(answer, prompt=twin.id))
    assert any(type(event) is TakenOver for event in busy.match.events)


def test_a_secret_prompt_and_its_deadline_are_in_no_other_view():
    table, prompt = table_at("identity/snatched", lambda p: p.secret, clock=(30,))
    assert table.view(table.player(prompt.seat))["prompt"]["deadline"]
    for player in (None, *(m.player for m in table.room.members)):
        known = {each.seat for each in table.view(player)["room"].awaited}
        assert known <= {table.room.viewer(player)}


def test_orders_and_guesses_show_to_nobody_else_and_an_order_looks_like_any_answer():
    by_hand, prompt = table_at("identity/slashed", asked("respond"))
    by_order, _ = table_at("identity/slashed", asked("respond"))
    player = by_hand.player(prompt.seat)
    by_hand.answer(prompt)
    by_order.do(actions.guess, player, [Guess(2, "rebel")])
    by_order.do(actions.add_order, player, Order("dodge", "pass"))
    for viewer in (None, "p1", "p2", "p3"):
        assert (shown(by_hand, viewer) == shown(by_order, viewer)) is (viewer != player)


def test_other_hands_hidden_roles_and_the_deck_show_to_nobody(monkeypatch):
    def dealt():
        table = Table(5, seed=2)
        table.first_turn()
        return table

    def disturbed(seed, counter, size):
        """The first seat is dealt the same, and everything after it is dealt backwards."""
        order = permutation(seed, counter, size)
        if size > 100:
            return order[:4] + order[19:3:-1] + order[20:22] + order[:21:-1]
        return order[::-1] if size == 4 else order

    first = dealt()
    monkeypatch.setattr(script, "permutation", disturbed)
    second = dealt()
    for viewer in (None, first.player(1)):
        assert shown(first, viewer) == shown(second, viewer)
    for hidden in ("role", "hand"):
        assert any(
            first.view(first.player(seat))["seats"][seat - 1][hidden]
            != second.view(first.player(seat))["seats"][seat - 1][hidden]
            for seat in range(2, 6)
        )


@pytest.mark.parametrize("game", GAMES)
def test_a_feed_holds_exactly_what_the_allow_list_lets_through(game):
    table = Table.fitted(2, 2, game=game, clock=(30,), preset=True)
    table.play_until(lambda _: False)
    match = table.match
    for viewer in (2, 0, 1, 3, 4, -1):
        assert list(match.feed(viewer).positions()) == [
            position
            for position, event in enumerate(match.events)
            if see_in_match(match.game, event, viewer) is not None
        ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_new_type_of_event_shows_nothing(game):
    class Whispered(Event, frozen=True, tag="whispered"):
        seat: int

    assert [see_in_match(game, Whispered(1), viewer) for viewer in (0, 1, 2)] == [None] * 3
