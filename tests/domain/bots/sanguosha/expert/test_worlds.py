"""What `expert` knows of a table, and the worlds that it makes of that."""

from collections import Counter
from random import Random

import pytest

from domain.bots.sanguosha.expert.bot import ExpertBot
from domain.bots.sanguosha.expert.staging import Stage
from domain.bots.sanguosha.expert.worlds import Dealer
from domain.kernel.cards import faces
from domain.sanguosha.invariants import every_card
from domain.sanguosha.state.events import SPENT
from tests.domain.bots.sanguosha.expert.moments import EXPERT, moments, with_all_packs
from tests.domain.bots.sanguosha.positions import play
from tests.support.sanguosha import IDENTITY, SMALL_MODES

MODES = pytest.mark.parametrize("game", [IDENTITY, *SMALL_MODES], ids=lambda game: game.id)


def dealer_of(mind):
    return Dealer(mind.known, mind.known.start, mind.memory)


def worlds(played, count=200):
    dealer, rng = dealer_of(played.memory()), Random(1)
    return [dealer.deal(rng) for _ in range(count)]


def names(cards):
    return [card.name for card in cards]


def share_holding(tables, seat, name):
    return sum(name in names(table[seat].hand) for table in tables) / len(tables)


@MODES
def test_all_that_it_knows_is_true(game):
    known_elsewhere = 0
    for moment in (x for n in range(2) for x in moments(game, with_all_packs(game), n, 200)):
        known, table = moment.bot.memory.known.table, moment.play.table
        assert (known.turn, faces(known.discard)) == (table.turn, faces(table.discard))
        assert len(known.deck) == len(table.deck)
        for believed, true in zip(faces(known.deck), faces(table.deck), strict=True):
            assert not believed.name or believed == true
        for believed, true in zip(known.players, table.players, strict=True):
            seen = Counter(card for card in faces(believed.hand) if card.name)
            assert seen <= Counter(faces(true.hand))
            assert (len(believed.hand), believed.hp) == (len(true.hand), true.hp)
            assert (believed.skills, believed.judging_as) == (true.skills, true.judging_as)
            assert believed.role in (None, true.role)
            known_elsewhere += seen.total() * (true.seat != moment.prompt.seat)
    assert known_elsewhere


def test_it_works_out_the_limits_that_no_view_shows():
    spent = 0
    for moment in (x for n in range(2) for x in moments(IDENTITY, IDENTITY.settle(8, {}, None), n)):
        believed, true = (
            {key for key in table.marks if key[1].startswith(SPENT)}
            for table in (moment.bot.memory.known.table, moment.play.table)
        )
        assert believed == true
        spent += len(true)
    assert spent


@MODES
def test_a_world_is_a_lawful_table_that_reaches_nearly_any_prompt(game):
    reached, missed, rng = Counter(), 0, Random(1)
    for moment in (x for n in range(3) for x in moments(game, with_all_packs(game), n, 80)):
        mind, seat = moment.bot.memory, moment.prompt.seat
        world = dealer_of(mind).deal(rng)
        assert Counter(x.role for x in world.players) == Counter(
            x.role for x in moment.play.table.players
        )
        stage = Stage(mind.known, moment.prompt)
        if (scene := stage.set(world, 1)) is None:
            missed += 1
            continue
        there, here = stage.enter(scene).table, moment.play.table
        assert Counter(faces(every_card(there))) == Counter(faces(every_card(here)))
        assert Counter(faces(there[seat].hand)) == Counter(faces(here[seat].hand))
        assert [(x.hp, len(x.hand), len(x.reserves)) for x in there.players] == [
            (x.hp, len(x.hand), len(x.reserves)) for x in here.players
        ]
        assert [set(faces(x.equipment + x.judging)) for x in there.players] == [
            set(faces(x.equipment + x.judging)) for x in here.players
        ]
        reached[moment.prompt.kind, seat == here.turn.current] += 1
    assert missed < 0.05 * reached.total()
    assert reached["play", True] and reached["respond", False] and reached["invoke", True]


def test_a_world_has_lost_the_same_piece_of_equipment_as_the_table():
    left = []

    class Staging(ExpertBot):
        def decide(self, mind, view, prompt, rng):
            if prompt.wants == "fankui":
                stage = Stage(mind.known, prompt)
                scene = stage.set(dealer_of(mind).deal(rng), 1)
                left.append(names(stage.enter(scene).table[1].equipment))
            return super().decide(mind, view, prompt, rng)

    seats = {1: 'general = "guanyu", equipment = ["kylin_bow", "zixing"]', 2: 'general = "simayi"'}
    # Out of reach without the bow, so that the two cards are offered apart.
    seats[3] = 'equipment = ["dilu"]'
    for spent in ("kylin_bow", "zixing"):
        step = (
            f'{{ seat = 1, do = "slash", skill = "wusheng", cards = ["{spent}"], targets = [2] }}'
        )
        play(2, seats, step, policy=Staging(strict=True))
    assert left == [["zixing"], ["kylin_bow"]]


FOUR = 'hand = ["slash", "slash", "slash", "slash"]'
NO_ATTACKS = f"deck = {['nullification'] * 6}"


def test_a_hand_that_was_kept_is_richer_in_peaches_and_dodges_than_one_just_dealt():
    tables = worlds(play(3, {1: FOUR, 4: FOUR}, top=NO_ATTACKS, policy=EXPERT))
    for name in ("peach", "dodge"):
        kept, dealt = (
            sum(names(table[seat].hand).count(name) / len(table[seat].hand) for table in tables)
            for seat in (1, 4)
        )
        assert kept > 1.5 * dealt


def test_who_took_a_slash_is_seldom_dealt_a_dodge():
    seats = {1: 'hand = ["slash"]', 4: FOUR, 5: FOUR}
    tables = worlds(play(3, seats, '{ seat = 1, do = "slash", targets = [5] }', policy=EXPERT))
    assert share_holding(tables, 5, "dodge") < 0.2 < share_holding(tables, 4, "dodge")


def test_a_card_that_was_seen_stays_in_its_hand():
    seats = {1: 'hand = ["snatch"]', 2: 'equipment = ["kylin_bow"]'}
    tables = worlds(play(3, seats, '{ seat = 1, do = "snatch", targets = [2] }', policy=EXPERT), 9)
    assert share_holding(tables, 1, "kylin_bow") == 1


def test_roles_are_dealt_as_they_are_believed():
    steps = '{ seat = 2, do = "slash", targets = [1] }'
    played = play(3, {2: 'hand = ["slash"]'}, steps, policy=EXPERT)
    tables, beliefs = worlds(played, 400), EXPERT.beliefs(played.memory())
    assert beliefs[2]["rebel"] > beliefs[4]["rebel"] + 0.2
    for seat in (2, 3, 4):
        rebels = sum(table[seat].role == "rebel" for table in tables) / len(tables)
        assert rebels == pytest.approx(beliefs[seat]["rebel"], abs=0.07)
