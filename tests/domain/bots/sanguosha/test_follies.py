"""Moves that a regular would wince at, by kind, each beside the case in which it is right.

Seat 1 is the lord, 2 and 5 are rebels, 3 is the loyalist and 4 the renegade, unless a test says.
"""

import pytest

from domain.bots.sanguosha.smart.bot import SmartBot
from domain.kernel.texts import Phrase
from domain.sanguosha.state.events import CardPlayed, CardsMoved, Damaged
from tests.domain.bots.sanguosha.expansions import holding, names, seat, step
from tests.domain.bots.sanguosha.positions import ROLES, play

EIGHT = ("lord", "rebel", "rebel", "renegade", "rebel", "loyalist", "loyalist", "rebel")
TEAMS = {"game": "doubles", "roles": ("dragon", "tiger", "tiger", "dragon")}
LANDLORD = {"game": "landlord", "roles": ("landlord", "peasant", "peasant")}
LAST_TWO = {"roles": ("lord", "rebel")}
ONE_ON_ONE = {"game": "one_on_one", "roles": ("first", "second")}
VINE, FAR = ["vine_armor"], ["dilu"]


def turn(me, seats, *steps, game="identity", roles=ROLES, deck=(), **rest):
    """From seat 1's play phase. Only 闪 are drawn."""
    top = f"game = '{game}'\ndeck = {[*deck, *['dodge'] * 12]}"
    return play(me, seats, ", ".join(steps), top=top, roles=roles, **rest)


def events(played, kind):
    return [event for event in played.position.events if type(event) is kind]


def answered(played):
    return any(event.seat == played.bot.seat for event in events(played, CardPlayed))


def given(played):
    moves = [x for x in events(played, CardsMoved) if x.reason == "give"]
    return names(card for move in moves for card in move.cards)


def wounds(played):
    return {event.seat: event.amount for event in events(played, Damaged)}


def estrange(challenger, rival):
    return step(2, "lijian", challenger, rival, cards=["wine"])


DIAOCHAN = seat("diaochan", "wine")


@pytest.mark.parametrize(
    ("me", "challenger", "seats", "table", "fights"),
    [
        (3, 1, {3: holding("slash")}, {}, False),
        (3, 1, {3: holding("slash", hp=2)}, {"knows": False}, False),
        (3, 1, {1: seat("caocao"), 3: holding("slash", hp=3)}, {}, False),
        (3, 1, {3: seat("guanyu", "peach heart", hp=2)}, {}, False),
        (3, 1, {3: seat("guanyu", "peach heart", hp=1)}, {}, False),
        (3, 1, {3: holding("slash", "peach", hp=1)}, {}, False),
        (3, 1, {1: "hp = 1", 3: holding("slash", hp=1)}, {}, False),
        (4, 1, {1: "hp = 2", 4: holding("slash")}, {}, False),
        (6, 7, {6: holding("slash"), 7: "hp = 3"}, {"roles": EIGHT}, False),
        (4, 1, {4: holding("slash"), 1: "hp = 3"}, TEAMS, False),
        (3, 1, {3: holding("slash", hp=1)}, {}, True),
        (1, 3, {1: holding("slash", hp=2)}, {}, True),
        (3, 5, {3: holding("slash")}, {}, True),
    ],
)
def test_a_duel_with_a_friend_is_fought_only_by_the_one_who_has_more_to_lose(
    me, challenger, seats, table, fights
):
    played = turn(me, {2: DIAOCHAN, **seats}, estrange(challenger, me), **table)
    assert answered(played) == fights


def test_the_hint_says_why_a_duel_is_yielded():
    reasons = []

    class Hinted(SmartBot):
        def decide(self, *asked):
            answer, reason = self.advise(*asked)
            reasons.append(reason)
            return answer

    turn(3, {2: DIAOCHAN, 3: holding("slash")}, estrange(1, 3), policy=Hinted())
    assert reasons == [Phrase("hint.pass.duel", on=1)]


@pytest.mark.parametrize(("challenger", "helps"), [(3, False), (5, True)])
def test_the_lord_is_not_lent_a_slash_against_the_lender(challenger, helps):
    seats = {1: seat("liubei"), 2: DIAOCHAN, 3: seat("zhangfei", "slash", hp=2)}
    played = turn(3, seats, estrange(challenger, 1), step(1, "slash", skill="jijiang"))
    assert answered(played) == helps


@pytest.mark.parametrize(("chained", "strikes"), [(True, False), (False, True)])
def test_a_borrowed_sword_is_yielded_before_it_burns_the_lord(chained, strikes):
    seats = {
        1: holding(hp=1, chained=chained),
        2: holding("borrowed_sword"),
        3: holding("fire_slash", equipment=["kylin_bow"]),
        5: holding(chained=True),
    }
    played = turn(3, seats, step(2, "borrowed_sword", 3, 5))
    assert ("fire_slash" in played.names) == strikes


def test_a_card_that_must_be_used_is_not_taken_up_to_hurt_a_partner():
    armed = holding("slash", "slash", "slash", "slash", "slash", "slash")
    seats = {1: holding("dismantle", *["slash"] * 5), 2: seat("fengfangnv", "duel", hp=1), 4: armed}
    played = turn(2, seats, step(1, "dismantle", 2), **TEAMS)
    assert "chuiti" in played.offered
    assert ("duel", 3) not in played.acts


@pytest.mark.parametrize("knows", [True, False])
@pytest.mark.parametrize("trick", ["dismantle", "snatch"])
def test_the_lord_lets_his_curse_be_lifted(trick, knows):
    roles, user = ("lord", "loyalist", "rebel", "renegade", "rebel"), 2
    seats = {
        1: holding("nullification", "slash", "dodge", judging=["indulgence"], equipment=VINE),
        user: holding(trick),
    }
    played = turn(1, seats, step(user, trick, 1), roles=roles, knows=knows)
    assert "nullification" in played.offered
    assert played.acts == []


CURSED = {"judging": ["indulgence", "lightning"], "equipment": ["eight_trigrams"]}


@pytest.mark.parametrize(
    ("me", "user", "target", "keys", "table", "nullifies"),
    [
        (7, 6, 1, CURSED, {"roles": EIGHT, "knows": False}, False),
        (3, 4, 1, CURSED, {}, False),
        (4, 1, 4, {"hp": 2, "equipment": ["silver_lion"]}, TEAMS, False),
        (5, 3, 1, CURSED, {}, True),
        (3, 2, 1, CURSED, {}, True),
        (2, 1, 4, CURSED, TEAMS, True),
    ],
)
def test_a_dismantling_is_judged_by_the_card_that_its_user_will_pick(
    me, user, target, keys, table, nullifies
):
    seats = {target: holding("slash", "slash", "slash", **keys), user: holding("dismantle")}
    seats[me] = holding("nullification", **(keys if me == target else {}))
    played = turn(me, seats, step(user, "dismantle", target), **table)
    assert ("nullification" in played.names) == nullifies


@pytest.mark.parametrize(("victim", "nullifies"), [(1, True), (5, False)])
def test_a_borrowed_sword_is_judged_by_its_victim(victim, nullifies):
    seats = {
        1: "hp = 1",
        2: holding("borrowed_sword"),
        3: holding("nullification"),
        4: holding("slash", "slash", "slash", equipment=["kylin_bow"]),
    }
    roles = ("lord", "rebel", "loyalist", "rebel", "renegade")
    played = turn(3, seats, step(2, "borrowed_sword", 4, victim), roles=roles)
    assert ("nullification" in played.names) == nullifies


@pytest.mark.parametrize("table", [LAST_TWO, LANDLORD])
@pytest.mark.parametrize("hp", [1, 2, 3])
@pytest.mark.parametrize("gift", ["slash spade", "duel", "barbarian_invasion"])
def test_no_foe_is_armed_for_a_point_of_hp(table, hp, gift):
    foe = holding(equipment=["crossbow", "renwang_shield", "dilu"])
    liubei = seat("liubei", gift, gift, "dodge", hp=hp)
    played = turn(1, {1: liubei, 2: foe, 3: seat("zhangfei", equipment=["jueying"])}, **table)
    assert "rende" in played.offered
    assert gift.split()[0] not in given(played)


def test_a_foe_gets_only_what_is_of_no_use_to_them():
    liubei = seat("liubei", "slash spade", "lightning", "chitu", hp=2, equipment=["zixing"])
    foe = holding(equipment=["crossbow", "renwang_shield", "dayuan"])
    assert given(turn(1, {1: liubei, 2: foe}, **LAST_TWO)) == ["chitu", "lightning"]


def test_a_debt_to_a_foe_is_not_paid_with_a_slash_for_their_crossbow():
    seats = {1: holding("slash", "slash", "dodge", "dodge")}
    seats[2] = seat("fazheng", equipment=["crossbow"])
    assert given(turn(1, seats, step(1, "slash", 2), step(2, "enyuan"))) == ["dodge"]


@pytest.mark.parametrize("table", [{}, TEAMS, ONE_ON_ONE])
@pytest.mark.parametrize("strip", ["dismantle", "snatch"])
@pytest.mark.parametrize(
    ("hand", "gear"), [(["fire_slash"], []), (["slash"], ["vermilion_fan"])], ids=["card", "fan"]
)
def test_vine_is_left_on_until_the_fire_has_come(table, strip, hand, gear):
    seats = {1: holding(strip, *hand, equipment=gear), 2: holding(equipment=VINE)}
    assert wounds(turn(1, seats, **table)) == {2: 2}


def test_vine_is_stripped_for_a_plain_slash():
    seats = {1: holding("dismantle", "slash"), 2: holding("wine", equipment=VINE)}
    assert wounds(turn(1, seats, **LAST_TWO)) == {2: 1}


def test_vine_is_left_on_a_foe_down_the_chain():
    seats = {
        1: holding(chained=True),
        2: holding("dismantle", "fire_slash"),
        3: holding(hp=2, chained=True, equipment=VINE),
    }
    assert not turn(2, seats).position.table[3].alive


@pytest.mark.parametrize("card", ["fire_slash", "thunder_slash"])
@pytest.mark.parametrize(("me", "ally", "table"), [(2, 5, {}), (1, 3, {}), (1, 4, TEAMS)])
def test_foes_are_not_linked_to_my_own_side_before_the_fire(card, me, ally, table):
    seats = {me: holding("iron_chain", card, chained=True), ally: holding(chained=True)}
    hurt = wounds(turn(me, seats, **table))
    assert hurt
    assert hurt.keys().isdisjoint({me, ally})


def test_foes_are_linked_before_the_fire():
    assert wounds(turn(1, {1: holding("iron_chain", "fire_slash")})) == {2: 1, 5: 1}


def test_a_foe_is_not_trusted_to_dodge_what_would_hurt_my_side_more():
    seats = {
        1: holding("thunder_slash", chained=True),
        2: holding(*["dodge"] * 10, chained=True),
        5: holding(equipment=FAR),
    }
    assert ("thunder_slash", 2) not in turn(1, seats).acts


def test_a_fire_slash_is_not_deflected_into_my_own_chain():
    seats = {
        1: holding(hp=2, chained=True),
        2: holding("fire_slash"),
        3: seat("daqiao", "wine"),
        4: holding(chained=True),
    }
    roles = ("lord", "rebel", "loyalist", "rebel", "renegade")
    played = turn(3, seats, step(2, "fire_slash", 3), roles=roles)
    assert "liuli" in played.offered
    assert played.acts == []


@pytest.mark.parametrize("chained", [True, False])
def test_vine_is_not_put_on_in_a_chain(chained):
    seats = {1: holding("vine_armor", chained=chained), 2: holding(chained=True)}
    assert bool(turn(1, seats).acts) != chained


def test_a_harvest_waits_until_the_prey_has_been_struck():
    played = turn(1, {1: holding("harvest", "slash"), 2: "hp = 1"})
    assert played.names == ["slash", "harvest"]


def test_a_curse_is_not_buried_with_its_target():
    played = turn(1, {1: holding("indulgence", "slash"), 2: "hp = 1", 5: seat("luxun")})
    assert played.acts[0] == ("slash", 2)


def test_the_only_slash_is_used_before_a_skill_can_spend_it():
    played = turn(2, {2: seat("diaochan", "slash")})
    assert played.names[:2] == ["slash", "lijian"]


def test_a_cheap_cure_goes_before_a_peach():
    played = turn(1, {1: seat("huatuo", "peach", "lightning", hp=3, max_hp=4)})
    assert played.names == ["qingnang"]


def test_fire_attack_is_not_tried_again_on_a_suit_that_it_lacks():
    hand = ("fire_attack heart", "fire_attack heart", "dodge diamond", "dodge diamond")
    seats = {1: holding(*hand, "dodge heart"), 2: holding("slash spade", hp=2)}
    assert turn(1, seats).names.count("fire_attack") == 1


@pytest.mark.parametrize(
    ("me", "hps", "used"), [(1, (5, 2, 4, 1, 2), False), (2, (3, 2, 4, 2, 2), True)]
)
def test_lightning_is_for_the_side_that_is_behind(me, hps, used):
    seats = {x: holding(*["lightning"] * (x == me), hp=hp) for x, hp in enumerate(hps, 1)}
    seats[me] += ", equipment = ['silver_lion']"
    assert ("lightning" in turn(me, seats).names) == used


def test_no_hp_is_paid_for_cards_that_would_be_discarded():
    seats = {
        1: seat("huanggai", "dodge", "dodge", "dodge", hp=5, max_hp=5),
        2: f"equipment = {FAR}",
    }
    played = turn(1, seats, **LAST_TWO)
    assert "kurou" in played.offered
    assert "kurou" not in played.names


def test_a_card_is_not_converted_when_it_can_kill_as_it_is():
    seats = {1: seat("ganning", "duel spade"), 2: holding("dodge", hp=1, equipment=FAR)}
    assert turn(1, seats).names[0] == "duel"


def test_a_weapon_is_used_before_a_skill_spends_it():
    xuhuang = seat("xuhuang", "slash heart", equipment=["green_dragon_blade"])
    played = turn(1, {1: xuhuang, 2: holding(equipment=FAR)}, **LAST_TWO)
    assert played.names[0] == "slash"


@pytest.mark.parametrize(("card", "pays"), [("peach", False), ("wine", True)])
def test_a_peach_is_not_among_the_cards_that_are_paid_to_save_one_hp(card, pays):
    seats = {1: holding("slash", card, "lightning"), 2: seat("xiahoudun")}
    played = turn(1, seats, step(1, "slash", 2), step(2, "ganglie"), deck=["slash spade"])
    assert (1 not in wounds(played)) == pays


@pytest.mark.parametrize(("card", "pays"), [("peach heart", False), ("dodge heart", True)])
def test_a_peach_is_not_made_a_slash_to_save_one_hp(card, pays):
    seats = {1: holding("barbarian_invasion"), 2: seat("guanyu", card)}
    assert answered(turn(2, seats, step(1, "barbarian_invasion"))) == pays


def test_a_card_is_spent_more_freely_when_another_would_be_discarded():
    guojia = seat("guojia", *["slash"] * 4, equipment=["eight_trigrams"])
    hand = holding("fire_slash", "peach", "nullification", "wine", hp=3, max_hp=3)
    played = turn(1, {1: hand, 2: guojia}, **ONE_ON_ONE)
    assert "fire_slash" in played.names
