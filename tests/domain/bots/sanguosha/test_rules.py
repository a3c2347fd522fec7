"""`smart` asks the rules, and so is right about a pack that it has never seen.

Seat 1 is the lord, 2 and 5 are rebels, 3 is the loyalist and 4 the renegade.
"""

import ast
from pathlib import Path
from random import Random

import pytest

from domain.bots import sanguosha
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.rules import Rules
from domain.bots.sanguosha.smart.seen import table_in
from domain.bots.selfplay import play_on
from domain.games import GAMES, install
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.engine.board import Board
from domain.sanguosha.kit import General, Pack, at, only
from domain.sanguosha.packs import built_in_packs
from tests.domain.bots.sanguosha.expansions import DODGES, holding, seat, step
from tests.domain.bots.sanguosha.positions import SMART, play

pack = Pack("novel", "新", "Novel", revision=1)


def skill_of(name):
    """The one skill of a new general, whom the pack finds among this module's names."""
    general = globals()[name] = General(name, f"试{name}", name, "qun", hp=4)
    return general.skill(f"{name}_way", f"试{name}_way", f"{name}_way", zh="试", en="A test.")


skill_of("rider").distance_to_others(lambda game, me: -game[me].lost_hp)
skill_of("archer").attack_range(1)
skill_of("recluse").distance_from_others(1)
skill_of("miser").hand_limit(lambda game, me, limit: limit + 3)
skill_of("fencer").slash_limit(2)
skill_of("weaver").converts("dodge", lambda game, me: game.having(game[me].hand, "club", "heart"))
skill_of("giant").immune_to(only.slash_on_me)
skill_of("straw").alters_damage(at.TAKING, when=[only.is_fire])(lambda game, me, amount: amount + 2)
# It reads its owner's hand, which to any other seat is blank cards.
skill_of("shy").distance_from_others(lambda game, me: len(game.having(game[me].hand, "peach")))


@pytest.fixture(scope="module", autouse=True)
def installed():
    install([pack])
    yield
    install(())


def turn(me, seats, *steps, **rest):
    top = f"options = {{ packs = ['standard', 'maneuvering', 'novel'] }}\ndeck = {[*DODGES]}"
    return play(me, seats, ", ".join(steps), top=top, **rest)


def outlook(seats):
    """The lord's, as his play phase begins."""
    found = []

    class Watched(SmartBot):
        def decide(self, memory, view, prompt, rng):
            found.append(self.outlook(memory, view, prompt, Random(0)))
            return super().decide(memory, view, prompt, rng)

    turn(1, seats, policy=Watched())
    return found[0]


def test_no_generals_skill_is_named_outside_the_advice():
    catalog, root = GAMES["identity"].catalog(None), Path(sanguosha.__file__).parent
    cards = {card.id for card in catalog.cards}
    skills = [
        x
        for game in GAMES.values()
        if game.family == "sanguosha"
        for x in game.catalog(None).skills
    ]
    names = {name for x in skills if x.id not in cards for name in (x.id, *x.keeps)}
    assert {"mashu", "bahu", "wrath"} <= names
    # 沮授 and 据守 are spelt alike.
    generals = {general.id for general in catalog.characters}
    named = {
        (path.name, word)
        for path in root.rglob("*.py")
        if path.parent.name != "skills" and path.name != "basic.py"
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and (word := node.value) in names
        if not (word in generals and path.name in ("generals.py", "measured.py"))
    }
    assert named == set()


@pytest.mark.parametrize(
    ("attacker", "lord", "reaches"),
    [
        ({}, None, False),
        ({"general": "machao"}, None, True),
        ({"general": "archer"}, None, True),
        ({"general": "rider"}, None, False),
        ({"general": "rider", "hp": 3}, None, True),
        ({"general": "machao"}, "recluse", False),
        ({"general": "machao"}, "zhugeliang", False),
    ],
)
def test_sparing_the_lord_tells_only_of_one_who_could_have_attacked_him(attacker, lord, reaches):
    def rebel_odds(third, first):
        seats = {1: seat(first), 3: seat(third.get("general"), "slash", hp=third.get("hp", 4))}
        return turn(5, seats, step(3, "slash", 4), knows=False).beliefs()[3]["rebel"]

    told, plain = rebel_odds(attacker, lord), rebel_odds({}, None)
    assert told < plain - 0.02 if reaches else told == pytest.approx(plain, abs=0.02)


@pytest.mark.parametrize(("general", "uses"), [(None, False), ("machao", True), ("archer", True)])
def test_a_borrowed_sword_reaches_as_far_as_its_holder_does(general, uses):
    holder, safe = seat(general, *["slash"] * 5, equipment=["crossbow"]), ["vine_armor"]
    seats = {1: holding("borrowed_sword"), 3: holder, 5: holding(hp=1)}
    played = turn(1, seats | {2: holding(equipment=safe), 4: holding(equipment=safe)})
    assert (("borrowed_sword", 3) in played.acts) is uses


def test_limits_are_those_of_the_pack():
    hand = ["dodge"] * 7
    assert len(outlook({1: holding(*hand, hp=3)}).surplus) == 4
    assert len(outlook({1: seat("miser", *hand, hp=3)}).surplus) == 1
    rules = outlook({2: seat("fencer")}).rules
    assert (rules.slash_limit(1), rules.slash_limit(2)) == (1, 3)


@pytest.mark.parametrize(("miser", "cursed"), [(2, 5), (5, 2)])
def test_indulgence_goes_to_whoever_would_have_to_discard(miser, cursed):
    hand = ["dodge"] * 5
    seats = {1: holding("indulgence"), cursed: holding(*hand), miser: seat("miser", *hand)}
    assert turn(1, seats).acts == [("indulgence", cursed)]


@pytest.mark.parametrize(("one", "other"), [(2, 5), (5, 2)])
def test_attacks_allow_for_what_compulsory_skills_do_to_them(one, other):
    assert turn(1, {1: holding("slash"), one: seat("giant", hp=1)}).acts == [("slash", other)]
    assert turn(1, {1: holding("fire_slash"), one: seat("straw")}).acts == [("fire_slash", one)]


def test_a_conversion_counts_in_a_hand_that_is_seen_and_in_one_that_is_not():
    hand = ("slash club", "slash spade", "dodge diamond")
    o = outlook({1: seat("weaver", *hand), 2: seat("weaver", *hand), 5: holding(*hand)})
    assert o.holding("dodge") == 2
    assert o.chance(2, "dodge") > o.chance(5, "dodge") + 0.2


def test_a_query_that_fails_on_hidden_cards_stops_no_bot():
    seats = {1: holding("slash"), 2: seat("shy", "dodge"), 5: holding(hp=1)}
    assert turn(1, seats).acts[0] == ("slash", 5)
    assert outlook(seats).within_reach(3) == (2, 4)


@pytest.mark.parametrize("number", range(3))
def test_what_a_seat_sees_gives_the_true_tables_answers(number, monkeypatch):
    monkeypatch.setattr(Rules, "plain", property(lambda _: pytest.fail("a query failed")))
    game = GAMES["identity"]
    setup, book = (
        game.settle(6, {"packs": [x.id for x in built_in_packs()]}, None),
        game.library.book,
    )
    match, checked = Play(game, setup, simulation_seed(number)), []

    def compare(match):
        table = match.table
        if table.started and match.flow.prompts[0].kind == "play":
            seen, true = (
                Rules(book, lambda: table_in(game.view(table, 2), table)),
                Board(table, book),
            )
            for each in true.living():
                assert seen.in_range(each) == true.in_range(each)
                assert seen.distance(true.current, each) == true.distance(true.current, each)
                assert seen.hand_limit(each) == true.hand_limit(each)
                checked.append(each)

    play_on(match, match.take_events(), b"seed", [SMART] * 6, compare)
    assert len(checked) > 100
