"""Positions of 1v1, 斗地主 and 2v2 in which any competent player agrees."""

import pytest

from domain.bots.kinds import policy_for
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.sanguosha.state import events as ev
from tests.domain.bots.sanguosha.positions import SMART, play

BASIC = policy_for("identity", "basic")
ROLES = {
    "one_on_one": ("first", "second"),
    "landlord": ("landlord", "peasant", "peasant"),
    "doubles": ("dragon", "tiger", "tiger", "dragon"),
}
SLASH_3 = '{ seat = 1, do = "slash", targets = [3] }'


def turn(game, me, seats, steps="", *, top="", deck=("dodge",) * 12, **rest):
    top = f'game = "{game}"\ndeck = {list(deck)}\n{top}'
    return play(me, seats, steps, top=top, roles=ROLES[game], knows=False, **rest)


def hand(played, seat):
    return sorted(card.name for card in played.position.table[seat].hand)


@pytest.mark.parametrize("policy", [SMART, BASIC])
@pytest.mark.parametrize(
    ("game", "me", "friend", "foe"), [("doubles", 1, 4, 2), ("landlord", 2, 3, 1)]
)
def test_the_first_slash_passes_over_a_weak_friend(policy, game, me, friend, foe):
    seats = {me: 'hand = ["slash"]', friend: "hp = 1"}
    assert turn(game, me, seats, policy=policy).acts == [("slash", foe)]


@pytest.mark.parametrize("policy", [SMART, BASIC])
def test_no_mass_attack_kills_a_friend(policy):
    seats = {2: 'hand = ["barbarian_invasion"]', 3: "hp = 1"}
    assert turn("landlord", 2, seats, policy=policy).acts == []


@pytest.mark.parametrize("policy", [SMART, BASIC])
@pytest.mark.parametrize(("me", "saves"), [(2, True), (4, False)])
def test_only_a_partner_saves(policy, me, saves):
    seats = {1: 'hand = ["slash"], equipment = ["chitu"]', 3: "hp = 1", me: 'hand = ["peach"]'}
    assert turn("doubles", me, seats, SLASH_3, policy=policy).position.table[3].alive == saves


@pytest.mark.parametrize("general", ["daqiao", "xiaoqiao"])
@pytest.mark.parametrize(("hp", "attacks"), [(4, True), (1, False)])
def test_no_slash_is_offered_to_be_passed_to_a_dying_friend(general, hp, attacks):
    seats = {
        1: f'general = "{general}", hand = ["duel", "snatch"]',
        2: 'hp = 2, hand = ["slash", "nullification", "nullification"]',
        3: f"hp = {hp}",
    }
    top = 'options = { packs = ["standard", "maneuvering", "wind"] }'
    assert bool(turn("landlord", 2, seats, top=top).acts) == attacks


def test_it_does_not_count_on_an_enemys_dodge_to_survive_its_own_fire():
    seats = {
        1: 'chained = true, hand = ["duel", "snatch", "wine"], equipment = ["eight_trigrams"]',
        2: 'general = "pangde", hp = 1, chained = true, hand = ["fire_slash"]',
    }
    top = 'options = { packs = ["standard", "maneuvering", "fire"] }'
    assert turn("landlord", 2, seats, top=top).acts == []


@pytest.mark.parametrize(("held", "obeys"), [("dodge", True), ("slash", False)])
def test_a_borrowed_sword_is_swung_only_at_a_partner_who_can_dodge(held, obeys):
    seats = {
        1: 'hand = ["borrowed_sword"]',
        2: 'hand = ["slash", "slash"], equipment = ["stone_axe"]',
        3: f'hp = 2, hand = ["{held}", "{held}", "{held}", "{held}"]',
    }
    step = '{ seat = 1, do = "borrowed_sword", targets = [2, 3] }'
    assert (("slash", 3) in turn("doubles", 2, seats, step).acts) == obeys


def test_a_skill_that_offers_a_choice_can_be_ordered_beside_bahu():
    top = 'start = "turn"\noptions = { packs = ["standard", "maneuvering", "mountain"] }'
    played = turn("landlord", 1, {1: 'general = "jiangwei"'}, top=top)
    assert played.names[:2] == ["zhiji", "bahu"]


def test_open_roles_leave_nothing_to_believe_or_guess():
    memory = turn("doubles", 1, {}).memory()
    assert SMART.beliefs(SMART.assuming(memory, {4: "rebel"})) == {}


@pytest.mark.parametrize(("held", "fires"), [("dodge", True), ("slash", False)])
def test_arrows_fly_only_if_a_frail_partner_can_dodge(held, fires):
    seats = {1: 'hand = ["arrow_barrage"]', 4: f'hp = 1, hand = ["{held}"]'}
    assert bool(turn("doubles", 1, seats).acts) == fires


@pytest.mark.parametrize(("held", "nullifies"), [("slash", False), ("dodge", True)])
def test_a_partner_who_can_answer_is_not_shielded(held, nullifies):
    seats = {
        1: 'hand = ["barbarian_invasion"]',
        2: 'hand = ["nullification", "slash"]',
        3: f'hp = 2, hand = ["{held}", "peach"]',
    }
    played = turn("doubles", 2, seats, '{ seat = 1, do = "barbarian_invasion" }')
    assert ("nullification" in played.names) == nullifies


@pytest.mark.parametrize(("held", "spends"), [("wine", False), ("slash", True)])
def test_a_dying_partner_drinks_their_own_wine_first(held, spends):
    seats = {
        1: 'hand = ["slash"], equipment = ["chitu"]',
        2: 'hand = ["peach"]',
        3: f'hp = 1, hand = ["{held}"]',
    }
    assert ("peach" in turn("doubles", 2, seats, SLASH_3).names) == spends


@pytest.mark.parametrize(("held", "eats"), [("peach", True), ("slash", False)])
def test_a_peach_is_kept_only_for_a_partner_who_has_none(held, eats):
    seats = {1: 'hp = 3, hand = ["peach"]', 4: f'hp = 1, hand = ["{held}"]'}
    assert ("peach" in turn("doubles", 1, seats).names) == eats


@pytest.mark.parametrize(("held", "given"), [("slash", "dodge"), ("dodge", "slash")])
def test_a_partner_is_given_what_they_lack(held, given):
    seats = {
        1: 'general = "liubei", hand = ["slash", "slash", "dodge", "dodge"]',
        2: 'equipment = ["dilu"]',
        4: f'hand = ["{held}", "{held}"]',
    }
    events = turn("doubles", 1, seats).position.events
    gifts = [x.cards[0].name for x in events if type(x) is ev.CardsMoved and x.reason == "give"]
    assert gifts[0] == given


def test_a_pick_from_a_partner_takes_what_they_can_spare():
    seats = {1: 'hand = ["dismantle"]', 4: 'hand = ["peach", "lightning", "dodge"]'}
    played = turn("doubles", 1, seats, '{ seat = 1, do = "dismantle", targets = [4] }')
    assert hand(played, 4) == ["dodge", "peach"]


def test_a_partners_cards_count_as_seen():
    def peaches_unseen(holder):
        return (
            turn("doubles", 1, {holder: 'hand = ["peach", "peach"]'}).memory().cards.share("peach")
        )

    assert peaches_unseen(4) < peaches_unseen(2)


@pytest.mark.parametrize(
    ("held", "judging", "left"),
    [
        (["slash", "slash", "peach", "duel"], ["indulgence", "lightning"], ["lightning"]),
        (["peach"], ["supply_shortage"], ["supply_shortage"]),
    ],
)
def test_feiyang_pays_spare_cards_for_the_worst_trick(held, judging, left):
    seats = {1: f"hand = {held}, judging = {judging}"}
    played = turn("landlord", 1, seats, top='start = "turn"', deck=["peach", *["dodge"] * 8])
    resolved = [x for x in played.position.events if type(x) is ev.DelayedResolving]
    assert [x.about for x in resolved if x.seat == 1] == left


@pytest.mark.parametrize(("state", "heals"), [("hp = 1", True), ("hp = 4, max_hp = 5", False)])
def test_a_legacy_heals_the_frail_and_arms_the_healthy(state, heals):
    seats = {1: 'hand = ["slash"]', 2: state, 3: "hp = 1"}
    played = turn("landlord", 2, seats, SLASH_3)
    assert played.names == ["legacy"]
    assert any(type(x) is ev.Recovered for x in played.position.events) == heals


@pytest.mark.parametrize(("armor", "charges"), [("silver_lion", True), ("vine_armor", False)])
def test_xiaoxi_is_used_unless_armor_stops_it(armor, charges):
    seats = {1: f'hand = ["slash"], equipment = ["{armor}"]', 2: 'hp = 1, reserves = ["machao"]'}
    played = turn("one_on_one", 2, seats, '{ seat = 1, do = "slash", targets = [2] }')
    assert ("xiaoxi" in played.names) == charges


def test_a_curse_waits_for_the_general_who_follows_a_kill():
    seats = {1: 'hand = ["indulgence", "slash"]', 2: 'hp = 1, reserves = ["guanyu"]'}
    played = turn("one_on_one", 1, seats)
    assert played.acts == [("slash", 2), ("indulgence", 2)]
    memory = played.memory()
    assert (memory.hp[2], memory.roles.dead) == (4, set())
    # The dead general had shown that it held no 闪.
    assert memory.cards.chance(2, "dodge") > 0.4


@pytest.mark.parametrize(("rounds", "kept"), [(0, "dodge"), (20, "slash")])
def test_a_long_deadlock_makes_it_keep_attacks(rounds, kept):
    seats = {1: 'hp = 1, hand = ["slash", "dodge"]', 2: 'equipment = ["dilu"]'}

    class Veteran(SmartBot):
        def new_memory(self, setup, seat):
            memory = super().new_memory(setup, seat)
            for number in range(rounds):
                memory.observe(ev.RoundBegan(number))
            return memory

    assert hand(turn("one_on_one", 1, seats, policy=Veteran()), 1) == [kept]
