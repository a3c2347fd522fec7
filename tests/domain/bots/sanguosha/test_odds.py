from functools import cache

import pytest
from msgspec.structs import replace

from domain.bots.kinds import policy_for
from domain.bots.sanguosha.lore import lore_of
from domain.bots.sanguosha.odds import chances
from domain.bots.sanguosha.odds.course import odds_over, settled_tables
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.cards import Card
from domain.kernel.events import KERNEL_TYPES, Answered, Asked
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.state.events import TurnBegan, TurnGranted
from domain.sanguosha.state.reducer import evolve, with_holdings
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

TABLES = [
    *(("identity", seats) for seats in (2, 3, 5, 10)),
    *(("one_on_one", 2), ("landlord", 3), ("doubles", 4)),
]


@cache
def match_at(mode, seats):
    setup = GAMES[mode].settle(seats, {}, None)
    bots = [policy_for(mode, "basic")] * seats
    return setup, *play_out(GAMES[mode], setup, simulation_seed(5000), bots)


def between_turns(mode, seats):
    """About eight tables from all through a match."""
    setup, _, events = match_at(mode, seats)
    table, tables = GAMES[mode].empty_table(setup), []
    for event in events:
        tables += [table] * (type(event) is TurnBegan)
        table = table if type(event) in KERNEL_TYPES else evolve(table, event)
    return tables[:: len(tables) // 8 + 1]


def gains_and_losses(table, player):
    def changed(**changes):
        return with_holdings(table, player.seat, **changes)

    held = ("peach", "dodge", "slash", "nullification", "wine", "snatch", "crossbow", "lightning")
    gains = [changed(hand=(*player.hand, Card(name))) for name in held]
    gains += [changed(hp=player.hp + 1), changed(max_hp=player.max_hp + 1)]
    gains += [evolve(table, TurnGranted(player.seat, None))]
    if not player.equipment:
        gains += [changed(equipment=(Card(x),)) for x in ("kylin_bow", "eight_trigrams", "chitu")]
    curses = sorted({"indulgence", "supply_shortage", "lightning"} - {*player.judging_as})
    losses = [changed(judging_as=(*player.judging_as, curse)) for curse in curses]
    losses += [changed(chained=True)] * (not player.chained)
    losses += [changed(face_down=True)] * (not player.face_down)
    losses += [changed(reserves=player.reserves[1:])] * bool(player.reserves)
    return gains, losses


@pytest.mark.parametrize(("mode", "seats"), TABLES)
def test_a_gain_always_helps_its_side_and_a_loss_always_hurts_it(mode, seats):
    lore = lore_of(match_at(mode, seats)[0])
    for table in between_turns(mode, seats):
        now = chances(lore, mode, table)
        sides = {GAMES[mode].mode.side(x.seat, x.role): now[x.seat] for x in table.players}
        assert sum(sides.values()) == pytest.approx(1)
        for player in (player for player in table.players if player.alive):
            gains, losses = gains_and_losses(table, player)
            assert min(chances(lore, mode, x)[player.seat] for x in gains) > now[player.seat]
            assert max(chances(lore, mode, x)[player.seat] for x in losses) < now[player.seat]
            dead = with_holdings(table, player.seat, alive=False)
            assert chances(lore, mode, dead)[player.seat] < now[player.seat]
            if player.role == "rebel":
                hurt = with_holdings(table, player.seat, hp=player.hp - 1)
                assert chances(lore, mode, hurt)[1] > now[1]


@pytest.mark.parametrize(("mode", "seats"), TABLES)
def test_the_chances_run_from_doubt_to_the_result(mode, seats):
    setup, play, events = match_at(mode, seats)
    odds = odds_over(setup, enumerate(events, 1))
    assert odds.seqs == sorted(set(odds.seqs))
    assert sorted(seat for side in odds.sides for seat in side.seats) == [*range(1, seats + 1)]
    for side in odds.sides:
        assert len(side.chances) == len(odds.seqs) and 0 < side.chances[0] < 100
        assert side.chances[-1] == 100 * (side.seats[0] in play.flow.end.winners)
    assert set(map(sum, zip(*(side.chances for side in odds.sides), strict=True))) == {100}
    assert 1 <= len(odds.swings) <= 5
    for swing in odds.swings:
        assert (type(events[swing.seq - 1]), events[swing.seq - 1].seat) == (Answered, swing.seat)
        assert odds.sides[swing.side].chances[odds.seqs.index(swing.until)] == swing.after
    *before_the_end, _ = settled_tables(setup, enumerate(events, 1))
    assert not any(settled.table.processing for settled in before_the_end)


def played(text):
    scenario = read_scenario(text.encode())
    outcome = run_scenario(scenario)
    assert outcome.failures == ()
    return scenario.setup, outcome.position.events


def swings_in(text):
    """Each as who did what, and whether it was good for them."""
    setup, events = played(text)
    odds, found = odds_over(setup, enumerate(events, 1)), []
    for swing in odds.swings:
        asked = [x.prompt for x in events[: swing.seq] if type(x) is Asked][-1]
        assert swing.seat in odds.sides[swing.side].seats
        did = asked.options[events[swing.seq - 1].answer.option].do
        found.append((swing.seat, did, swing.after > swing.before))
    return found


def test_an_attack_owns_the_rescue_that_it_forces():
    assert swings_in("""
        seats = [{ hand = ["slash"], hp = 1 }, { hand = ["peach"], hp = 1 }]
        steps = [{ seat = 1, do = "slash", targets = [2] }, { seat = 2, do = "peach" }]
    """) == [(1, "slash", True)]


def test_a_draw_phase_is_nobodys_decision_even_with_a_skill():
    text = """
        start = "turn"
        deck = ["peach", "peach", "peach"]
        seats = [{ skills = ["yingzi"], hp = 1 }, { hp = 2 }]
        steps = [{ seat = 1, do = "yingzi" }]
    """
    setup, events = played(text)
    lord = odds_over(setup, enumerate(events, 1)).sides[0].chances
    assert lord[-1] - lord[0] > 20
    assert swings_in(text) == []


@pytest.mark.parametrize(
    ("top", "step", "swings"),
    [
        ("slash spade 7", '{ seat = 2, do = "pass" }', []),
        ("peach", '{ seat = 2, do = "guicai", cards = ["slash"] }', [(2, "guicai", True)]),
    ],
)
def test_lightning_is_luck_unless_someone_aims_it(top, step, swings):
    assert swings == swings_in(f"""
        start = "turn"
        deck = ["{top}"]
        seats = [{{ judging = ["lightning"] }}, {{ skills = ["guicai"], hand = ["slash spade 8"] }}]
        steps = [{step}]
        expect = [{{ seat = 1, hp = 1 }}]
    """)


def test_the_last_points_of_hp_and_the_first_cards_are_worth_most():
    setup, events = played("seats = [{}, {}]")
    table, lore = [*settled_tables(setup, enumerate(events, 1))][-1].table, lore_of(setup)

    def steps(name, values):
        players = [(replace(table[1], **{name: x}), table[2]) for x in values]
        found = [chances(lore, "identity", replace(table, players=x))[1] for x in players]
        odds = [chance / (1 - chance) for chance in found]
        return [odds[at + 1] / odds[at] for at in range(len(odds) - 1)]

    first, second, third = steps("hp", (1, 2, 3, 4))
    assert first > second > third > 1
    first, second, third = steps("hand", [(Card("dodge"),) * count for count in range(4)])
    assert first > second > third > 1
    bow = (Card("kylin_bow"),)
    assert steps("equipment", [(), bow])[0] > steps("hand", [(), bow])[0]
    assert steps("hand", [(Card("slash"),), (Card("peach"),)])[0] > 1
