"""Two matches that differ only in what a viewer may not know give that viewer the same bytes."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.kernel.cards import SPECTATOR
from domain.kernel.events import Checkpoint, Event
from domain.kernel.play import Play, fold
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.sanguosha.state import events as ev
from domain.sanguosha.state import secrets
from tests.domain.properties import any_answer, check_no_leak, substituted
from tests.domain.sanguosha.tables import cast_tables, varied_setups
from tests.support.sanguosha import IDENTITY

RESPONSES = ("nullification", "dodge", "peach", "slash")


def dealt(setup, seed, rng, game=IDENTITY, decide=any_answer):
    play = Play(game, setup, seed, strict=True)
    events = play.take_events()
    while not play.table.dealt:
        prompt = play.flow.prompts[0]
        play.answer(prompt.seat, decide(prompt, rng))
        events += play.take_events()
    return [*events[: events.index(ev.HandsDealt()) + 1], Checkpoint(game.revision)]


def compare_twins(number, setup, game=IDENTITY, decide=any_answer):
    """One seat holds another card in each twin, and any two hidden roles change places."""
    rng, seed = Random(number), simulation_seed(number)
    log = dealt(setup, seed, rng, game, decide)
    table, _ = fold(game, setup, log)
    holder = rng.randrange(2, setup.seats + 1)
    # After a redraw, a card may have passed through someone else's hand.
    seen = [x for e in log if type(e) is ev.CardsMoved and e.to.zone == "deck" for x in e.cards]
    held = rng.choice([card for card in table[holder].hand if card not in seen])
    wanted = rng.choice([name for name in RESPONSES if name != held.name])
    buried = next(card for card in reversed(table.deck) if card.name == wanted and card not in seen)
    swaps = [(held, buried), (buried, held)]

    roles = [player.role for player in table.players]
    hidden = [player.seat for player in table.players if not player.revealed]
    other = next((seat for seat in hidden if roles[seat - 1] != roles[holder - 1]), holder)
    other_roles = list(roles)
    other_roles[holder - 1], other_roles[other - 1] = roles[other - 1], roles[holder - 1]
    swaps.append((ev.RolesDealt(tuple(roles)), ev.RolesDealt(tuple(other_roles))))
    viewers = {SPECTATOR, *range(1, setup.seats + 1)} - {holder, other, *game.partners_of(holder)}

    def exposed(play, events):
        table = play.table
        shown = [x for y in events if type(y) in (ev.CardsShown, ev.CardsSeen) for x in y.cards]
        return (
            sum(card in table[holder].hand for card in (held, buried)) != 1
            or sum(card in table.deck for card in (held, buried)) != 1
            or held in shown
            or buried in shown
            or any(table[seat].revealed for seat in (holder, other) if seat in hidden)
            # By its rule, 天运 shows how many suits a hand has.
            or ev.SkillFired(holder, "tianyun") in events
        )

    return check_no_leak(
        game,
        setup,
        seed,
        [log, substituted(log, swaps)],
        viewers,
        rng,
        off_limits=lambda table: table.labels.of([held, buried]),
        exposed=exposed,
    )


def test_hidden_cards_and_roles_change_nothing_that_others_see():
    compared = [compare_twins(number, setup) for number, setup in varied_setups(63)]

    assert sum(compared) > 2000


def test_nor_do_they_with_all_packs_whoever_is_seated():
    compared = [compare_twins(n, setup, decide=players) for n, setup, players in cast_tables(3)]

    assert sum(compared) > 1500


def test_the_comparison_notices_a_leak(monkeypatch):
    monkeypatch.setattr(secrets, "_move", lambda event, *_: event)

    with pytest.raises(AssertionError):
        compare_twins(*next(varied_setups(1)))


def test_an_event_type_shows_nothing_until_it_is_listed():
    class Whispered(Event, frozen=True, tag="whispered"):
        pass

    assert see(IDENTITY, Whispered(), 1) is None


def test_the_order_of_the_deck_is_in_nobodys_events():
    _, setup = next(varied_setups(1))
    log = dealt(setup, simulation_seed(0), Random(0))
    laid = next(event for event in log if type(event) is ev.DeckLaid)

    assert len(laid.cards) == 108
    assert see(IDENTITY, laid, 1) == replace(laid, cards=())
