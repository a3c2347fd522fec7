"""What a scenario cannot say of 1v1, 斗地主 and 2v2."""

from random import Random

import pytest

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.events import Abandoned, Asked
from domain.kernel.play import Play
from domain.kernel.prompts import Answer, timeout_answer
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.engine import death
from domain.sanguosha.game import games_with
from domain.sanguosha.state import events as ev
from domain.scenarios.explanation import explanation
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from infra.packs import find_packs
from tests.domain.properties import bold_answer, check_invariants, check_twin, random_match
from tests.domain.sanguosha.tables import mode_tables
from tests.support.sanguosha import BOOK, DOUBLES, LANDLORD, ONE_ON_ONE, SMALL_MODES
from tests.support.scenarios import BUILT_IN, played

each_mode = pytest.mark.parametrize("game", SMALL_MODES, ids=lambda game: game.id)


def start(game, number=0, **options):
    setup = game.settle(game.default_seats, options, None)
    return Play(game, setup, simulation_seed(number), strict=True)


def answer(play, seat, option):
    play.answer(seat, Answer(play.flow.prompt_of(seat).id, option))


def offers(play):
    return {x.seat: [option.mode for option in x.options] for x in play.flow.prompts}


def all_but(kept):
    return {"packs": list(ONE_ON_ONE.library.packs), "banned": sorted(BOOK.generals.keys() - kept)}


@each_mode
def test_any_legal_picks_keep_the_invariants_and_finish(game):
    for number, setup in mode_tables(game, 24):
        check_invariants(game, setup, number, bold_answer)


@each_mode
def test_a_match_rebuilt_at_every_prompt_plays_like_one_never_interrupted(game):
    for number, setup in mode_tables(game, 9):
        check_twin(game, setup, 100 + number, bold_answer)


@each_mode
def test_a_set_up_in_which_everyone_times_out_still_ends(game):
    play = start(game)
    while not play.table.dealt:
        play.answer(play.flow.prompts[0].seat, timeout_answer(play.flow.prompts[0]), "clock")

    assert play.table.turn.current == 1


@each_mode
def test_no_general_has_a_lord_skill_in_the_catalog(game):
    skills = {x.id: x.skills for x in game.catalog(None).characters}

    assert skills["caocao"] == ("jianxiong",)
    assert (
        "hujia"
        in next(x for x in GAMES["identity"].catalog(None).characters if x.id == "caocao").skills
    )


@pytest.mark.parametrize(
    ("game", "seats", "options", "message"),
    [
        (LANDLORD, 4, {}, "landlord is played at 3 seats, not 4"),
        (DOUBLES, 4, {"bidding": False}, "unknown option 'bidding'"),
        (ONE_ON_ONE, 2, {"free_pick": True}, "unknown option 'free_pick'"),
        (DOUBLES, 4, {"offer": 7}, "need 28, but the packs and bans leave 25"),
        (LANDLORD, 3, {"offer": 8}, "need 26, but the packs and bans leave 25"),
        (ONE_ON_ONE, 2, all_but(["liubei", *sorted(BOOK.generals)[:9]]), "needs 10, .* leave 9"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(game, seats, options, message):
    with pytest.raises(BadInput, match=message):
        game.settle(seats, options, None)


@pytest.mark.parametrize(("options", "size"), [({}, 3), ({"offer": 1}, 1)])
def test_the_landlord_keeps_the_offer_that_was_bid_on_and_gets_two_more(options, size):
    play = start(LANDLORD, **options)
    before = {x: LANDLORD.view(play.table, x).seats[x - 1].offered for x in (1, 2, 3)}
    answer(play, 1, 3)
    answer(play, 2, 2)

    after = offers(play)
    assert [len(after[seat]) for seat in (1, 2, 3)] == [size, size + 2, size]
    assert all(tuple(after[seat][:size]) == before[seat] for seat in after)
    assert len(set().union(*after.values())) == 3 * size + 2


def test_partners_see_each_others_offer_of_five_and_pick_at_once():
    play = start(DOUBLES)
    offered = offers(play)
    answer(play, 4, 2)

    seen = {x: DOUBLES.view(play.table, x).seats[3] for x in range(5)}
    assert len(set().union(*offered.values())) == 20
    assert (list(seen[1].offered), seen[1].picked) == (offered[4], offered[4][2])
    assert {(seen[x].offered, seen[x].picked, seen[x].general) for x in (0, 2, 3)} == {
        ((), None, None)
    }


def test_a_pick_that_loses_the_lot_is_taken_back():
    play = start(DOUBLES, free_pick=True)
    for seat, option in ((1, 0), (2, 0), (3, 1), (4, 2)):
        answer(play, seat, option)

    (again,) = play.flow.prompts
    assert [x.seat for x in play.table.players if x.picked is None] == [again.seat]


def test_only_a_partners_hand_is_picked_from_face_up():
    picks = set()
    for number, setup in mode_tables(DOUBLES, 8):
        for event in random_match(DOUBLES, setup, number)[1]:
            if type(event) is Asked and (prompt := event.prompt).say.startswith("say.pick."):
                picks.add((prompt.seat + prompt.on == 5, bool(event.behind)))
                assert len(event.behind) + len(prompt.shown) == len(prompt.options[0].cards.among)

    assert picks == {(True, False), (False, True), (False, False)}


def test_the_line_up_enters_in_its_order_and_the_summary_names_them():
    for number, setup in mode_tables(ONE_ON_ONE, 6):
        play, events = random_match(ONE_ON_ONE, setup, number)
        (laid,) = [x for x in events if type(x) is ev.GeneralsLaid]
        drafts = [x for x in events if type(x) is ev.GeneralDrafted]

        assert (len(laid.face_up), len(laid.face_down)) == (6, 4)
        assert [x.seat for x in drafts] == [2, 1, 1, 2, 2, 1, 1, 2, 2, 1]
        assert sorted(x.general for x in drafts) == sorted(laid.face_up + laid.face_down)
        lined_up = [x for x in events if type(x) is ev.LinedUp]
        for result, line in zip(ONE_ON_ONE.summarize(setup, events).seats, lined_up, strict=True):
            player = play.table[line.seat]
            assert set(line.generals) < {x.general for x in drafts if x.seat == line.seat}
            assert result.characters == (*player.fallen, player.general)
            assert result.characters + player.reserves == line.generals
            assert result.alive == (line.seat in play.flow.end.winners)


def test_an_explanation_calls_a_seat_by_its_general_of_the_moment():
    scenario, outcome = played(BUILT_IN / "one_on_one" / "death_skills_come_first.toml")
    lines = [line.strip() for line in explanation(scenario, outcome, "en")]

    assert "Seat 2 (Cai Wenji) is killed by Seat 1 (Zhang Fei)." in lines
    assert any(line.startswith("Seat 2 (Zhao Yun) draws") for line in lines)


def test_expected_reserves_are_compared_in_order():
    text = """game = "one_on_one"
        seats = [{ reserves = ["guanyu", "zhangfei"] }, {}]
        expect = [{ seat = 1, reserves = ["zhangfei", "guanyu"] }]"""

    assert run_scenario(read_scenario(text.encode())).failures == (
        "expect: seat 1: reserves: expected [zhangfei, guanyu], found [guanyu, zhangfei]",
    )


def test_no_form_is_one_of_the_ten_or_left_out_of_the_pool():
    kept = {"zuoci", "liubei", *sorted(BOOK.generals)[:11]}
    setup, drawn = ONE_ON_ONE.settle(2, all_but(kept), None), 0
    for number in range(8):
        events = random_match(ONE_ON_ONE, setup, number)[1]
        ten = {x.general for x in events if type(x) is ev.GeneralDrafted}
        for forms in (x.generals for x in events if type(x) is ev.FormsDrawn):
            drawn += 1
            assert set(forms) == kept - ten - {"liubei"}
    assert drawn


def test_only_those_whose_every_skill_needs_a_third_player_are_left_out(tmp_path):
    (tmp_path / "crowd").mkdir()
    (tmp_path / "crowd" / "__init__.py").write_text(
        "from domain.sanguosha.kit import General, Pack\n"
        'herald = General("herald", "使者", "Herald", "qun", hp=3)\n'
        'herald.has("lijian")\n'
        'herald.has("hujia")\n'
        'pack = Pack("crowd", "众", "Crowd", revision=1)\n',
        encoding="utf-8",
    )
    games = {game.id: game for game in games_with(find_packs(tmp_path))}
    everyone, alone = (
        {x.id for x in games[id].catalog(None).characters} for id in ("doubles", "one_on_one")
    )

    assert everyone - alone == {"liubei", "herald"}


def test_after_a_fault_in_a_death_the_next_general_still_enters(monkeypatch):
    bury, faults = death.bury, [RuntimeError("a skill's mistake")]

    async def bury_or_fail(game, seat):
        if faults:
            raise faults.pop()
        await bury(game, seat)

    monkeypatch.setattr(death, "bury", bury_or_fail)
    play, rng = Play(ONE_ON_ONE, ONE_ON_ONE.settle(2, {}, None), simulation_seed(1)), Random(1)
    while faults:
        play.answer(play.flow.prompts[0].seat, bold_answer(play.flow.prompts[0], rng))

    assert [type(x) for x in play.take_events()].count(Abandoned) == 1
    assert sorted((x.alive, len(x.fallen)) for x in play.table.players) == [(True, 0), (True, 1)]
    assert ONE_ON_ONE.violations(play.table) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'game="landlord"\nseats=[{role="landlord"},{role="landlord"},{}]',
            "seat 2: role: .* peasant",
        ),
        ('game="doubles"\nseats=[{},{role="dragon"},{},{}]', "seat 2: role: .* tiger"),
        (
            'game="doubles"\nseats=[{reserves=["caocao"]},{},{},{}]',
            "seat 1: unknown key 'reserves'",
        ),
        (
            'game="one_on_one"\nseats=[{},{reserves=["曹操","孙权","张飞"]}]',
            "seat 2: reserves: .* 2",
        ),
        ('game="one_on_one"\nstart="setup"\nseats=[{},{hp=1}]', "hp: .* deals everything"),
        ('start="setup"\ndeck=["slash"]\nseats=[{},{}]', "deck: .* deals everything"),
    ],
)
def test_a_scenario_that_cannot_be_names_its_key(text, message):
    with pytest.raises(BadInput, match=message):
        read_scenario(text.encode())
