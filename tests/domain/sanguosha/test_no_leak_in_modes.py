"""Partners share their hands and nothing more; offers, drafts and line-ups stay secret."""

from collections import Counter
from itertools import takewhile
from random import Random

import pytest
from msgspec.structs import replace

from domain.kernel.cards import SPECTATOR, faces
from domain.kernel.events import Asked, Checkpoint
from domain.kernel.play import Play
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.sanguosha.state import events as ev
from domain.sanguosha.state import secrets
from domain.sanguosha.state.places import HAND
from tests.domain.properties import bold_answer, bytes_for, substituted
from tests.domain.sanguosha.tables import casting, mode_tables
from tests.domain.sanguosha.test_no_leak import compare_twins
from tests.support.sanguosha import DOUBLES, IDENTITY, LANDLORD, ONE_ON_ONE, SMALL_MODES


@pytest.mark.parametrize("game", SMALL_MODES, ids=lambda game: game.id)
def test_a_hidden_card_changes_nothing_for_opponents_and_spectators(game):
    assert sum(compare_twins(*table, game) for table in mode_tables(game, 18)) > 300


def test_that_comparison_notices_sight_shared_with_an_opponent(monkeypatch):
    monkeypatch.setattr(secrets, "partners_of", lambda partners, viewer: (1, 2, 3, 4))

    with pytest.raises(AssertionError):
        compare_twins(*next(mode_tables(DOUBLES, 1)), DOUBLES)


@pytest.mark.parametrize("number", range(4))
def test_a_partner_sees_the_whole_hand_and_nothing_more(number):
    """These generals have hidden piles, forms and marks, and look at the draw pile and at hands."""
    cast = Random(number).sample(("shenzhugeliang", "zuoci", "wufan", "shenlvmeng", "guojia"), 4)
    setup = DOUBLES.settle(4, {"packs": list(DOUBLES.library.packs), "free_pick": True}, None)
    play, rng = Play(DOUBLES, setup, simulation_seed(number), strict=True), Random(number)
    followed = {seat: Counter() for seat in range(1, 5)}
    while play.flow.prompts:
        play.answer(play.flow.prompts[0].seat, casting(cast)(play.flow.prompts[0], rng))
        events = play.take_events()
        for viewer, hand in followed.items():
            partner = 5 - viewer
            for event in events:
                seen = see(DOUBLES, event, viewer)
                if type(event) is ev.CardsMoved and HAND[partner] in (event.source, event.to):
                    (hand.update if event.to == HAND[partner] else hand.subtract)(seen.cards)
                elif not (type(event) is ev.GeneralPicked and event.seat == partner):
                    assert seen == see(IDENTITY, event, viewer)
            seats = list(DOUBLES.view(play.table, viewer).seats)
            shown = seats[partner - 1]
            assert +hand == Counter(faces(shown.hand)) == Counter(faces(play.table[partner].hand))
            seats[partner - 1] = replace(shown, hand=None, picked=None, counts_as=())
            plain = list(IDENTITY.view(play.table, viewer).seats)
            plain[partner - 1] = replace(plain[partner - 1], counts_as=())
            assert seats == plain


def compare_generals(game, setup, number, swaps, viewers, choose, shown):
    """Twins whose set-ups differ by `swaps`, or in what `choose(prompt, twin)` answers.

    They are played until `shown(table)`. Returns how many times they were compared.
    """
    seed, rng = simulation_seed(number), Random(number)
    opening = Play(game, setup, seed).take_events()
    log = [*takewhile(lambda event: type(event) is not Asked, opening), Checkpoint(game.revision)]
    pairs = [pair for one, other in swaps(log) for pair in ((one, other), (other, one))]
    fresh, compared = [log, substituted(log, pairs)], 0
    plays = [Play(game, setup, seed, each, strict=True) for each in fresh]
    while plays[0].flow.prompts and not shown(plays[0].table):
        fresh = [old + play.take_events() for old, play in zip(fresh, plays, strict=True)]
        for viewer in viewers:
            one, other = (bytes_for(game, *pair, viewer) for pair in zip(plays, fresh, strict=True))
            assert one.decode() == other.decode()
        seat = rng.choice(plays[0].flow.prompts).seat
        usual = bold_answer(plays[0].flow.prompt_of(seat), rng)
        for twin, play in enumerate(plays):
            option = choose(play.flow.prompt_of(seat), twin)
            play.answer(seat, usual if option is None else Answer(usual.prompt, option))
        fresh, compared = [[], []], compared + 1
    return compared


@pytest.mark.parametrize(
    ("game", "holders"),
    [(DOUBLES, (1, 4)), (DOUBLES, (2, 3)), (LANDLORD, (1, 2)), (LANDLORD, (2, 3))],
)
def test_offers_and_sealed_picks_change_nothing_that_others_see(game, holders):
    def swaps(log):
        offers = [x.generals for x in log if type(x) is ev.GeneralsOffered and x.seat in holders]
        return zip(*offers, strict=True)

    def choose(prompt, twin):
        return twin if prompt.kind == "general" and prompt.seat in holders else None

    setup = game.settle(game.default_seats, {}, None)
    viewers = set(range(setup.seats + 1)) - set(holders)
    for number in range(3):
        rest = swaps, viewers, choose, lambda table: table[1].general
        assert compare_generals(game, setup, number, *rest) >= 4


def lining_up(holder):
    """The holder drafts all four face-down generals. Its other one enters first in both twins."""

    def choose(prompt, twin):
        if prompt.kind == "draft":
            return len(prompt.options) - 1 if prompt.seat == holder else 0
        if prompt.kind == "line_up" and prompt.seat == holder:
            return len(prompt.options) - 1 - 7 * twin
        return None

    return choose


@pytest.mark.parametrize("holder", [1, 2])
def test_face_down_generals_and_a_line_up_change_nothing_until_they_enter(holder):
    def swaps(log):
        (laid,) = [x for x in log if type(x) is ev.GeneralsLaid]
        pool = [x.id for x in ONE_ON_ONE.catalog(None).characters if x.pack == "standard"]
        spare = [x for x in pool if x not in laid.face_up + laid.face_down]
        return zip(laid.face_down, spare[:4], strict=True)

    setup, viewers = ONE_ON_ONE.settle(2, {}, None), (SPECTATOR, 3 - holder)
    rest = swaps, viewers, lining_up(holder), lambda table: table[holder].fallen

    assert sum(compare_generals(ONE_ON_ONE, setup, number, *rest) for number in range(4)) > 100


@pytest.mark.parametrize("holder", [1, 2])
def test_nor_does_a_line_up_with_all_packs(holder):
    viewers = SPECTATOR, 3 - holder
    rest = lambda log: (), viewers, lining_up(holder), lambda table: table[holder].fallen
    compared = [compare_generals(ONE_ON_ONE, x, n, *rest) for n, x in mode_tables(ONE_ON_ONE, 8)]

    assert sum(compared) > 200


@pytest.mark.parametrize("leaked", [ev.GeneralsLaid, ev.GeneralDrafted, ev.LinedUp])
def test_this_comparison_notices_a_leak(monkeypatch, leaked):
    monkeypatch.setattr(secrets, "_PUBLIC", secrets._PUBLIC | {leaked})

    with pytest.raises(AssertionError):
        test_face_down_generals_and_a_line_up_change_nothing_until_they_enter(1)
