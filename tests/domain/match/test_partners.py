from collections import Counter

import pytest

from domain.audit.audit import audit
from domain.kernel.errors import BadInput
from domain.match import allowances, lobby
from domain.match.errors import Refused
from domain.match.events import ANYONE, Started
from domain.match.seating import draw_seating
from tests.support.records import bodies_of, rechained, seqs_of
from tests.support.tables import Table


def waiting(people=3, **terms):
    return Table(people, seats=4, game="doubles", kind="random", **terms)


def choose(table, player, number):
    return table.do(lobby.choose_partner, player, number)


def shown(table, field):
    """For each member who has one."""
    members = table.view()["room"].members
    return {each.member: getattr(each, field) for each in members if getattr(each, field)}


def refusal(table, player, number):
    with pytest.raises((Refused, BadInput)) as caught:
        choose(table, player, number)
    return caught.value.code if caught.type is not BadInput else caught.value.cause.code


def test_two_people_are_a_pair_only_while_both_want_it():
    table = waiting()
    choose(table, "p1", 2)
    assert (shown(table, "partner"), shown(table, "asks")) == ({}, {1: 2})
    choose(table, "p2", 1)
    assert (shown(table, "partner"), shown(table, "asks")) == ({1: 2, 2: 1}, {})
    assert refusal(table, "p3", 1) == "partner_taken"
    choose(table, "p2", None)
    assert (shown(table, "partner"), shown(table, "asks")) == ({}, {1: 2})
    table.do(lobby.leave, "p2")
    assert shown(table, "asks") == {}


def test_a_bot_goes_with_the_first_to_choose_it_until_it_is_removed():
    table = waiting(2)
    table.do(lobby.add_bots, "p1", 1, "random")
    choose(table, "p2", 3)
    assert shown(table, "partner") == {2: 3, 3: 2}
    assert refusal(table, "p1", 3) == "partner_taken"
    table.do(lobby.remove, "p1", 3)
    assert shown(table, "partner") == shown(table, "asks") == {}


def test_a_choice_that_cannot_be_made_is_refused():
    table = waiting()
    assert refusal(table, "p1", 1) == "own_partner"
    assert refusal(table, "p1", 9) == "unknown_member"
    assert refusal(table, "stranger", 1) == "not_seated"
    assert refusal(Table(2, seats=4), "p1", 2) == "no_partners"
    table.join("p4")
    assert refusal(table, "p1", 2) == "already_started"


def test_choices_are_counted_but_repeating_or_parting_is_free():
    table = waiting()
    assert choose(table, "p1", None) == []
    for count in range(allowances.PARTNERS.most):
        assert len(choose(table, "p1", 2 + count % 2)) == 1
        assert choose(table, "p1", 2 + count % 2) == []
    assert refusal(table, "p1", 2) == "allowance_used"
    assert choose(table, "p2", 1) and choose(table, "p1", None)


def test_together_waits_for_a_person_who_stays_and_ends_with_a_choice():
    table = waiting(1, bots=1, pairs_with=ANYONE)
    assert shown(table, "together") == {1: True}
    table.join("stranger")
    assert (shown(table, "partner"), shown(table, "together")) == ({1: 3, 3: 1}, {})
    table.do(lobby.remove, "p1", 3)
    table.join("friend")
    assert shown(table, "partner") == {1: 4, 4: 1}
    choose(table, "p1", None)
    table.do(lobby.leave, "friend")
    table.join("friend")
    assert shown(table, "partner") == shown(table, "together") == {}


def test_the_draw_keeps_a_pair_together_and_leaves_the_rest_to_the_seed():
    table = waiting(4, hold=True)
    partners, seeds = table.match.game.partners, [n.to_bytes(32) for n in range(800)]
    choose(table, "p1", 3)
    for seed in seeds[:20]:
        assert draw_seating(seed, table.room, partners) == draw_seating(seed, table.room, ())
    choose(table, "p3", 1)
    drawn = Counter(draw_seating(seed, table.room, partners) for seed in seeds)
    assert all({seating[0], seating[3]} in ({1, 3}, {2, 4}) for seating in drawn)
    assert len(drawn) == 8 and min(drawn.values()) > 70
    expected = draw_seating(table.seed, table.room, partners)
    assert Started(expected) in table.do(lobby.start, "p1")
    assert shown(table, "partner") == {1: 3, 3: 1, 2: 4, 4: 2}


def test_the_audit_holds_the_seating_to_the_choices():
    table = waiting(3)
    choose(table, "p1", 3)
    choose(table, "p3", 1)
    table.do(lobby.add_bots, "p1", 1, "random")
    table.play_until(lambda _: False)
    sealed = table.sealed()
    assert audit(sealed).ok
    asked, accepted = seqs_of(sealed, "partner_chosen")
    (started,) = seqs_of(sealed, "started")

    def found(changes):
        bodies = [body | changes.get(seq, {}) for seq, body in enumerate(bodies_of(sealed), 1)]
        first = audit(rechained(sealed, bodies)).problems[0]
        return first.seq, first.cause.code

    other_pair = {asked: {"partner": 2}, accepted: {"member": 2}}
    assert found(other_pair) == (started, "seating_not_from_seed")
    for forged in ({"partner": 1}, {"partner": 9}, {"member": 9}):
        assert found({asked: forged}) == (asked, "partner_not_allowed")
    late = {"type": "partner_chosen", "member": 1}
    bodies = bodies_of(sealed)
    bodies.insert(started, late)
    assert audit(rechained(sealed, bodies)).problems[0].cause.code == "after_the_start"
