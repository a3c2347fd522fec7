"""Favourites, discards, plain answers, and a plan for a turn."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks import days
from domain.audit.audit import audit
from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.events import Answered
from domain.kernel.prompts import PASS, Option, Pick, Prompt
from domain.match import actions, allowances, recap
from domain.match.events import OrdersSet
from domain.match.orders import PRESET, Move, Order, Orders, Plan, only_revokes, ruling
from tests.support.staging import asked, at_the_start, table_at
from tests.support.tables import Table, hint

SLASH_THE_LORD = Move(("slash",), targets=(1,))


def table_of(hand, draws=("dodge", "dodge"), lord=("slash",), general="lvbu", hp=4, third=()):
    """It is the lord's play phase. Seat 2 comes next, and will draw `draws`."""
    return at_the_start(
        f"""
        deck = {[*draws, *["dodge"] * 8]}
        seats = [
          {{ general = "zhangfei", hand = {[*lord]} }},
          {{ general = "{general}", role = "rebel", hp = {hp}, hand = {[*hand]} }},
          {{ general = "machao", role = "rebel", hp = 1, hand = {[*third]} }},
          {{ general = "lvmeng", role = "loyalist" }},
        ]""",
        clock=(),
    )


def give(table, seat=2, **orders):
    table.do(actions.set_orders, table.player(seat), Orders(**orders))


def planned(*moves, others="ask", **scene):
    table = table_of(**scene)
    give(table, plan=Plan(moves, others=others))
    table.step(1, "pass")
    return table


def by_orders(table, seat=2):
    """What the seat's orders did: each option, with its targets."""
    found, prompts = [], {}
    for event in table.match.events:
        if prompt := getattr(event, "prompt", None):
            prompts[getattr(prompt, "id", None)] = prompt
        if type(event) is Answered and (event.seat, event.by) == (seat, "order"):
            option = prompts[event.answer.prompt].options[event.answer.option]
            found.append((option.do, *event.answer.targets))
    return found


def awaited(table):
    return [(prompt.seat, prompt.kind) for prompt in table.prompts]


def hand(table, seat=2):
    return sorted(card["name"] for card in table.view(f"p{seat}")["seats"][seat - 1]["hand"])


def shown(table, player):
    return [json.loads(each)["type"] for each in table.feed(player)]


def plan_of(table, seat=2):
    return table.room.at(seat).orders.plan


def test_a_plan_plays_the_turn_in_its_order_and_is_then_gone():
    moves = Move(("ex_nihilo",)), Move(("slash", "fire_slash"), targets=(4, 1, 3))
    table = planned(*moves, hand=["ex_nihilo"], draws=["fire_slash", "dodge"])
    # Seat 4 is out of reach.
    assert by_orders(table) == [("ex_nihilo",), ("fire_slash", 1), ("pass",)]
    assert awaited(table) == [(3, "play")] and plan_of(table) is None
    assert table.rebuilt().room == table.room
    lines = recap.recap_for(table.match, "p2").answered_for_you
    assert [line.chooser for line in lines] == ["rule"] * 3


def test_a_card_that_the_plan_is_silent_on_leaves_the_whole_turn_to_its_player():
    table = planned(SLASH_THE_LORD, hand=["slash"], draws=["duel", "dodge"])
    assert by_orders(table) == [] and awaited(table) == [(2, "play")]
    table.step(2, "duel", 4)
    assert by_orders(table) == [] and awaited(table) == [(2, "play")] and plan_of(table) is None


@pytest.mark.parametrize(
    ("moves", "others"), [((Move(("duel",), hold=True),), "ask"), ((), "hold")]
)
def test_a_card_is_held_by_name_or_with_all_the_others(moves, others):
    table = planned(SLASH_THE_LORD, *moves, others=others, hand=["slash", "duel"])
    assert by_orders(table) == [("slash", 1), ("pass",)] and "duel" in hand(table)


def test_a_plan_never_picks_a_target_or_a_card_to_pay_with():
    assert by_orders(planned(Move(("slash",), targets=(4,)), hand=["slash"])) == [("pass",)]
    assert by_orders(planned(Move(("slash",)), hand=["slash"])) == []
    assert by_orders(planned(Move(skill="zhiheng"), hand=[], general="sunquan")) == []


def test_a_move_for_equipment_does_not_use_the_skill_of_its_name():
    moves = Move(("serpent_spear",), targets=(1,)), Move(("slash",), targets=(1,))
    table = planned(*moves, hand=["serpent_spear"])
    assert by_orders(table) == [("serpent_spear",)] and awaited(table) == [(2, "play")]


def test_a_plan_answers_for_an_optional_skill():
    table = planned(Move(skill="yingzi"), others="hold", hand=[], general="zhouyu", hp=3)
    assert by_orders(table) == [("yingzi",), ("pass",)]
    assert by_orders(planned(others="hold", hand=[], general="zhouyu", hp=3)) == []


def test_a_plan_that_costs_life_stops_at_the_first_wound():
    table = planned(Move(skill="kurou"), hand=[], general="huanggai")
    assert by_orders(table) == [("kurou",)] and awaited(table) == [(2, "play")]


@pytest.mark.parametrize(
    ("lord", "step", "stands"),
    [
        (["slash"], ("slash", 4), True),
        (["slash"], ("slash", 2), False),
        (["duel"], ("duel", 3), False),
        (["dismantle"], ("dismantle", 2), False),
    ],
    ids=["another is hurt", "its player is hurt", "someone dies", "its card is lost"],
)
def test_a_plan_is_dropped_when_the_table_changes_in_a_way_that_matters(lord, step, stands):
    table = table_of(["slash"], lord=lord)
    give(table, plan=Plan((SLASH_THE_LORD,)))
    sent_back = table.room.at(2).orders
    table.step(1, *step)
    assert (plan_of(table) is not None) == stands
    table.do(actions.set_orders, "p2", sent_back)
    assert (plan_of(table) is not None) == stands


def test_the_end_of_a_plan_does_not_show_its_player_that_another_was_asked():
    def feed(third):
        table = table_of(["slash"], lord=["barbarian_invasion"], third=[third])
        give(table, 3, rules=(Order("nullification", "pass"),))
        give(table, rules=(Order("slash", "pass"),), plan=Plan((SLASH_THE_LORD,)))
        table.step(1, "barbarian_invasion")
        assert plan_of(table) is None
        return shown(table, "p2")

    assert feed("nullification") == feed("dodge")


def test_others_are_shown_nothing_of_a_plan():
    with_plan, in_person = planned(SLASH_THE_LORD, hand=["slash"]), table_of(["slash"])
    in_person.step(1, "pass")
    in_person.step(2, "slash", 1)
    in_person.step(2, "pass")
    assert shown(with_plan, "p3") == shown(in_person, "p3")


def test_a_plan_goes_through_the_phases_of_another_game():
    table, prompt = table_at("soul_sync/first_turn", people=2)
    give(table, prompt.seat, plan=Plan(others="hold"))
    assert set(by_orders(table, prompt.seat)) == {("pass",)}
    assert (prompt.seat, "play") not in awaited(table)


@pytest.mark.parametrize(
    ("lists", "left"),
    [
        ({"keep": ("peach", "slash", "dodge")}, ["peach", "slash"]),
        ({"keep": ("peach",), "give_up": ("slash", "duel")}, ["dodge", "peach"]),
        ({"keep": ("peach",)}, None),
        ({"give_up": ("duel",)}, None),
    ],
)
def test_discards_follow_the_lists_only_where_they_settle_it(lists, left):
    table = table_of(["peach", "slash", "duel"], hp=2)
    give(table, **lists)
    table.step(1, "pass")
    table.step(2, "pass")
    if left is None:
        assert awaited(table) == [(2, "discard")]
    else:
        assert hand(table) == left and awaited(table) == [(3, "play")]


@pytest.mark.parametrize("game", ["identity", "soul_sync", "one_on_one"])
def test_the_first_favourite_on_offer_is_picked(game):
    table = Table.fitted(3, game=game)
    prompt = table.prompts[0]
    *_, second, first = [x.mode or x.do for x in prompt.options if x.do != "draft"]
    give(table, prompt.seat, favourites=(first, second))
    answer = next(x.answer for x in table.match.events if type(x) is Answered and x.by == "order")
    assert first in (prompt.options[answer.option].mode, prompt.options[answer.option].do)


def test_without_a_favourite_on_offer_the_player_is_asked():
    table = Table(3)
    offered = {option.mode for option in table.prompts[0].options}
    give(table, 1, favourites=(min({"machao", "lvbu", "huatuo", "zhenji"} - offered),))
    assert awaited(table) == [(1, "general")]


@pytest.mark.parametrize("card", ["dodge", "peach"])
def test_a_life_at_stake_is_saved_with_the_card_in_hand(card):
    table = table_of([card], hp=1)
    give(table, save_me=True)
    table.step(1, "slash", 2)
    assert by_orders(table) == [(card,)] and hand(table) == []


def test_saving_myself_leaves_other_responses_and_an_ask_rule_alone():
    _, prompt = table_at("identity/slashed", asked("respond"))
    assert ruling(Orders(save_me=True), prompt, outside_turn=True) == "ask"
    orders = Orders((Order("dodge", "ask"),), save_me=True)
    assert ruling(orders, replace(prompt, vital=True), outside_turn=True) == "ask"


def test_only_a_prompt_without_a_choice_is_skipped():
    def is_skipped(*options, **fields):
        prompt = Prompt(1, "play", options, "", **fields)
        return ruling(Orders(skip_no_choice=True), prompt, outside_turn=False) != "ask"

    assert is_skipped(PASS) and is_skipped(Option("pick", cards=Pick((-1, -2), 1, 1)))
    assert not is_skipped(Option("pick", cards=Pick((-1, 7), 1, 1)))
    assert not is_skipped(Option("peach"), PASS) and not is_skipped(PASS, secret=True)


@pytest.mark.parametrize(
    "orders",
    [
        {"favourites": ("slash",)},
        {"keep": ("caocao",)},
        {"keep": ("peach",), "give_up": ("peach",)},
        {"plan": Plan((Move(),))},
        {"plan": Plan((Move(("slash",), "kurou"),))},
        {"plan": Plan((Move(skill="nonsense"),))},
        {"plan": Plan((Move(("slash",), targets=(9,)),))},
        {"plan": Plan((Move(("iron_chain",), targets=(1, 1)),))},
    ],
)
def test_orders_that_make_no_sense_are_refused(orders):
    with pytest.raises(BadInput):
        give(table_of([]), **orders)


def test_only_adding_to_orders_is_charged(monkeypatch):
    assert only_revokes(Orders(keep=("a", "b"), save_me=True, plan=Plan()), Orders(keep=("b",)))
    assert not only_revokes(Orders(keep=("a", "b")), Orders(keep=("b", "a")))
    assert not only_revokes(PRESET, replace(PRESET, plan=Plan()))
    monkeypatch.setattr(allowances, "ORDERS", allowances.Allowance("changes", 2))
    table = planned(SLASH_THE_LORD, hand=["slash"])
    assert sum(type(event) is OrdersSet for event in table.match.events) == 2
    assert table.match.spending.has_left(2, allowances.ORDERS)


def test_a_match_of_people_who_plan_folds_and_passes_its_audit():
    match = days.SlowMatch(3, days.HABITS[-1], "identity", 5)
    count = match.count()
    assert count.unattended and sum(count.waits.values()) == pytest.approx(count.days)
    assert match.table.rebuilt().room == match.table.room
    assert audit(match.table.sealed()).ok


def random_orders(table, seat, rng):
    catalog = table.match.game.lean_catalog(table.match.header.setup)
    cards = rng.sample([card.id for card in catalog.cards], 24)
    own = table.view(table.player(seat))["seats"][seat - 1].get("skills", ())
    seats = range(1, len(table.room.members) + 1)
    things = [{"cards": (card,)} for card in cards] + [{"skill": skill} for skill in own]
    moves = [
        Move(**x, targets=tuple(rng.sample(seats, rng.randint(0, 2))), hold=rng.random() < 0.2)
        for x in things
    ]
    characters = [each.id for each in catalog.characters if each.form_of is None]
    return Orders(
        outside_turn="bot_unless_vital",
        save_me=True,
        skip_no_choice=True,
        favourites=tuple(rng.sample(characters, 3)),
        keep=tuple(cards[:15]),
        give_up=tuple(cards[15:]),
        plan=Plan(tuple(moves), others=rng.choice(["ask", "hold", "hold"])),
    )


@pytest.mark.parametrize("game", GAMES)
def test_orders_made_at_random_give_only_legal_answers(game, seed=1):
    packs = [pack.id for pack in GAMES[game].offered_packs]
    table = Table.fitted(4, game=game, seed=seed, options={"packs": packs} if packs else {})
    rng = Random(seed)
    for _ in range(60):
        table.run_bots()
        if table.match.is_over:
            break
        table.answer(table.prompts[0], hint(table.match, table.prompts[0]).answer)
        seat = rng.randint(1, len(table.room.members))
        if not table.match.is_over:
            table.do(actions.set_orders, table.player(seat), random_orders(table, seat, rng))
    assert any(type(event) is Answered and event.by == "order" for event in table.match.events)
    assert table.rebuilt().room == table.room
