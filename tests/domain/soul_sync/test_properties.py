"""Invariants, twins and secrets, over seeded random play."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from domain.bots.seated import SeatedBot
from domain.bots.soul_sync import POLICIES
from domain.kernel.cards import OMNISCIENT, SPECTATOR
from domain.kernel.events import Checkpoint, Event
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.soul_sync import events as ev
from domain.soul_sync.game import SOUL_SYNC
from tests.domain.properties import (
    any_answer,
    check_invariants,
    check_no_leak,
    check_twin,
    substituted,
)

ASKING = ("holders", "everyone")
WATCHER = 1


def table_setup(number):
    return SOUL_SYNC.settle(1 + number % 6, {"asking": ASKING[number // 6 % 2]}, None)


@pytest.mark.parametrize("number", range(24))
def test_the_invariants_hold_at_every_prompt(number):
    events = check_invariants(SOUL_SYNC, table_setup(number), number)

    table = SOUL_SYNC.empty_table(table_setup(number))
    for event in events:
        if type(event) is ev.TurnBegan and table.current:
            ended = table.player(table.current)
            assert not table.resolving and all(len(p.equipment) <= 2 for p in table.players)
            assert len(ended.hand) <= 6
            assert not ended.alive or (ended.ap <= ended.max_ap and not ended.drained)
        if type(event) is ev.Sprung:
            assert event.seat != table.current
        if type(event) in SOUL_SYNC.event_types:
            table = SOUL_SYNC.evolve(table, event)


@pytest.mark.parametrize("number", range(12))
def test_a_match_rebuilt_at_every_prompt_plays_the_same(number):
    check_twin(SOUL_SYNC, table_setup(number), 100 + number)


def test_the_invariants_notice_a_lost_card_and_stale_distances():
    table = Play(SOUL_SYNC, SOUL_SYNC.settle(3, {"characters": "dm"}, None), b"seed").table
    assert SOUL_SYNC.violations(msgspec.structs.replace(table, deck=table.deck[1:]))
    assert "distances" in SOUL_SYNC.violations(SOUL_SYNC.evolve(table, ev.Lost(2)))[0]


def test_an_event_that_is_not_listed_shows_nothing():
    class Unlisted(Event, frozen=True, tag="unlisted"):
        pass

    assert SOUL_SYNC.see(Unlisted(), OMNISCIENT) is None


def opening(setup, seed, rng):
    """A random match's events, up to a checkpoint some way in."""
    play = Play(SOUL_SYNC, setup, seed, strict=True)
    for _ in range(rng.randint(15, 45)):
        if prompts := play.flow.prompts:
            play.answer(prompts[0].seat, any_answer(prompts[0], rng))
    events = play.take_events()
    return events[: max(at for at, event in enumerate(events) if type(event) is Checkpoint) + 1]


def shown_to_watcher(events):
    moves = (event for event in events if type(event) is ev.Moved)
    return {
        card
        for move in moves
        if move.seat == WATCHER or move.to in ("graveyard", "resolving", "equipment")
        for card in move.cards
    }


def secret_swaps(table, events, rng):
    """Trades others' set traps, and some of their hand cards, for different cards of the deck."""
    seen = shown_to_watcher(events)

    def kind(card):
        return table.designs[card.name].kind

    def tradable(cards):
        # Which equipment the deck holds is no secret from a search.
        return [card for card in cards if card not in seen and kind(card) != "equipment"]

    spare, swaps = tradable(table.deck)[::-1], []
    for player in table.others(WATCHER):
        for card in tradable(player.traps) + tradable(player.hand)[: rng.randint(0, 2)]:
            fitting = [c for c in spare if kind(c) == "trap" or card not in player.traps]
            if other := next((c for c in fitting if c.name != card.name), None):
                spare.remove(other)
                swaps += [(card, other), (other, card)]
    return swaps


def twin_logs(number):
    rng, seed = Random(number), simulation_seed(number)
    setup = SOUL_SYNC.settle(4, {"asking": ASKING[number % 2]}, None)
    log = opening(setup, seed, rng)
    swaps = secret_swaps(Play(SOUL_SYNC, setup, seed, log).table, log, rng)
    keys = {old.key: new.key for old, new in swaps}
    twin = [
        msgspec.structs.replace(event, keys=tuple(keys.get(key, key) for key in event.keys))
        if type(event) is ev.Shuffled
        else substituted(event, swaps)
        for event in log
    ]
    return setup, seed, (log, twin), [old for old, _ in swaps]


def comparisons(game, number):
    setup, seed, logs, swapped = twin_logs(number)
    return check_no_leak(
        game,
        setup,
        seed,
        logs,
        (WATCHER, SPECTATOR),
        Random(number),
        off_limits=lambda table: set(table.labels.of(swapped)),
        exposed=lambda _, events: not shown_to_watcher(events).isdisjoint(swapped),
    )


def test_hidden_hands_traps_and_deck_change_no_byte_that_others_get():
    assert sum(comparisons(SOUL_SYNC, number) for number in range(40)) > 500


@pytest.mark.parametrize("part", ["see", "view"])
def test_that_check_notices_a_leak(part):
    honest = getattr(SOUL_SYNC, part)
    leaky = replace(SOUL_SYNC, **{part: lambda subject, _: honest(subject, OMNISCIENT)})
    with pytest.raises(AssertionError):
        comparisons(leaky, 0)


@pytest.mark.parametrize("kind", POLICIES)
def test_nothing_hidden_changes_a_bots_decision(kind):
    decisions = 0
    for number in range(60):
        setup, seed, logs, swapped = twin_logs(number)
        plays = [Play(SOUL_SYNC, setup, seed, log, strict=True) for log in logs]
        prompts = [play.flow.prompt_of(WATCHER) for play in plays]
        if (
            swapped
            and all(prompts)
            and shown_to_watcher(plays[0].take_events()).isdisjoint(swapped)
        ):
            first, second = (
                SeatedBot(POLICIES[kind], SOUL_SYNC, setup, seed, WATCHER).advise(
                    log, play.table, prompt
                )
                for log, play, prompt in zip(logs, plays, prompts, strict=True)
            )
            assert first == second
            decisions += 1
    assert decisions >= 8
