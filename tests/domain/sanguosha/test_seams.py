"""Modes and packs are values: the engine knows none, and none disturbs another."""

import ast
import dataclasses
from pathlib import Path

import pytest
from msgspec.structs import replace

import domain.sanguosha
from domain.bots.random_bot import RandomBot
from domain.bots.selfplay import play_out
from domain.kernel.events import Event
from domain.kernel.packs import BadPack, MissingPack, place_in
from domain.kernel.play import Play, fold
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.dealing import pick_sealed
from domain.sanguosha.engine.movement import draw
from domain.sanguosha.game import game_of, games_with
from domain.sanguosha.modes import identity
from domain.sanguosha.state import events as ev
from infra.packs import find_packs
from tests.domain.properties import check_invariants, check_twin
from tests.support.sanguosha import BOOK, IDENTITY, SMALL_MODES

SOURCE = Path(domain.sanguosha.__file__).parent
SIDES = ("east", "west", "west", "east")


async def deal_sides(game):
    if game[1].role is None:
        game.emit(ev.RolesDealt(SIDES, shown=(1, 2, 3, 4)))
    else:
        await pick_sealed(game, (1, 2, 3, 4), 2)


async def partner_draws(game, death):
    await draw(game, 5 - death.seat, 2, "test")


def last_side_standing(board):
    sides = {board[seat].role for seat in board.living()}
    return None if len(sides) > 1 else [x for x in (1, 2, 3, 4) if board[x].role in sides]


PAIRS = dataclasses.replace(
    identity.IDENTITY,
    id="pairs",
    seats=range(4, 5),
    roles=("east", "west"),
    set_up=deal_sides,
    turn_order=lambda board: (3, 1, 4, 2),
    after_death=partner_draws,
    winners=last_side_standing,
    side=lambda seat, role: role,
)


@pytest.mark.parametrize("timing", ["intuitive", "tenth", "ol"])
def test_a_second_mode_states_only_what_differs(timing):
    game = game_of(PAIRS, IDENTITY.library)
    setup = game.settle(4, {"packs": "standard,timing", "timing": timing}, None)
    texts = {**game.catalog(None).texts, "name.east": game.title, "name.west": game.title}
    game = dataclasses.replace(game, catalog=lambda _: replace(IDENTITY.catalog(None), texts=texts))

    events = check_invariants(game, setup, 3)
    check_twin(game, setup, 4)

    turns = [x for x in events if type(x) is ev.TurnBegan and x.regular and not x.granted]
    assert [(x.seat, x.opens_round) for x in turns[:5]] == [
        *[(3, True), (1, False), (4, False), (2, False)],
        (3, True),
    ]
    assert see(game, next(x for x in events if type(x) is ev.RolesDealt), 0).roles == SIDES
    assert events[-1].winners in ((1, 4), (2, 3))
    assert any(type(x) is ev.CardsMoved and x.skill == "test" for x in events)
    assert [seat.side for seat in game.summarize(setup, events).seats] == list(SIDES)


def test_the_engine_names_no_role_pack_general_or_skill():
    games = [IDENTITY, *SMALL_MODES]
    names = {role for game in games for role in (game.id, *game.mode.roles)}
    names |= {*IDENTITY.library.packs, *BOOK.generals, *BOOK.abilities}
    names.remove("fire")  # A nature of damage too.
    texts = {key: text for game in games for key, text in game.catalog(None).texts.items()}
    spoken = [texts[f"name.{skill}"].zh for skill in BOOK.abilities]
    files = [*(SOURCE / "engine").glob("*.py"), *(SOURCE / "state").glob("*.py")]

    for file in files:
        source = file.read_text(encoding="utf-8")
        constants = {x.value for x in ast.walk(ast.parse(source)) if isinstance(x, ast.Constant)}
        assert (file.name, names & constants) == (file.name, set())
        assert (file.name, [name for name in spoken if name in source]) == (file.name, [])
    assert len(files) > 30


def test_every_event_class_is_in_the_union_that_mypy_checks():
    declared = {x for x in Event.__subclasses__() if x.__module__ == ev.__name__}

    assert declared == set(ev.EVENT_TYPES)


def made_up_packs(folder, **packs):
    """Each has a horse, and whatever is given as further files' generals."""
    for name, (revision, *generals) in packs.items():
        (folder / name).mkdir(parents=True)
        lines = [
            "from domain.sanguosha.kit import *",
            f"horse = Equipment('{name}_horse', '马', 'Horse', 'defensive_horse', zh='马', en='H')",
            *[f"{each} = General('{each}', '某', 'Someone', 'wu', hp=4)" for each in generals],
            f"pack = Pack('{name}', '包', 'Pack', revision={revision}, deck='{name}_horse ♠1 ♥2')",
        ]
        (folder / name / "__init__.py").write_text("\n".join(lines), "utf-8")
    return find_packs(str(folder))


def test_what_else_is_installed_changes_no_key_and_no_deal(tmp_path):
    early, late = made_up_packs(tmp_path, early=(1, "one"), late=(1, "two"))
    games = [games_with(packs)[0] for packs in ([late], [early, late], [late, early])]
    setups = [game.settle(5, {"packs": "late,standard"}, None) for game in games]

    logs = [check_invariants(*pair, 1) for pair in zip(games, setups, strict=True)]

    assert setups[0] == setups[1] == setups[2]
    assert logs[0] == logs[1] == logs[2]
    assert [card.key for card in games[0].deck(setups[0])] == [*range(1, 109), 164, 165]


def test_a_match_keeps_the_generals_and_revision_that_it_began_with(tmp_path):
    before = games_with(made_up_packs(tmp_path / "1", grown=(1, "one")))[0]
    after = games_with(made_up_packs(tmp_path / "2", grown=(2, "one", "two")))[0]
    setup = before.settle(5, {"packs": "standard,grown"}, None)

    events = check_invariants(before, setup, 1)

    assert check_invariants(after, setup, 1) == events
    assert check_invariants(after, after.settle(5, setup.options, None), 1) != events
    assert after.lacks(setup) is None
    board = Board(fold(after, setup, events)[0], after.library.book)
    assert [board.pack_revision(pack) for pack in ("grown", "timing")] == [1, 0]


@pytest.mark.parametrize("left", [{}, {"grown": (1, "one", "two")}, {"grown": (2, "one")}])
def test_a_match_whose_pack_is_gone_or_older_can_be_seen_but_not_played(tmp_path, left):
    whole = games_with(made_up_packs(tmp_path / "1", grown=(2, "one", "two")))[0]
    (tmp_path / "2").mkdir()
    lesser = games_with(made_up_packs(tmp_path / "2", **left))[0]
    setup = whole.settle(5, {"packs": "standard,grown"}, None)
    events = check_invariants(whole, setup, 1)

    with pytest.raises(MissingPack, match="'grown' at revision 2"):
        Play(lesser, setup, simulation_seed(1))

    assert lesser.catalog(setup) == whole.catalog(setup)
    table = fold(lesser, setup, events)[0]
    assert lesser.view(table, 0) == whole.view(table, 0)


def games_from(folder, **sources):
    """A pack for each source, which stands below its `Pack`, from line 3."""
    for name, source in sources.items():
        (folder / name).mkdir(parents=True)
        top = f"from domain.sanguosha.kit import *\npack = Pack('{name}', '包', 'Pack', revision=1)"
        (folder / name / "__init__.py").write_text(f"{top}\n{source}", "utf-8")
    return games_with(find_packs(str(folder)))[0]


ONE = """one = General('one', '某', 'One', 'wu', hp=4)
knack = one.skill('knack', '技', 'K', zh='技', en='K')
"""
ONLY_ONE = {
    "packs": "standard,own",
    "free_pick": True,
    "banned": [*BOOK.generals.keys() - {"guanyu"}],
}


def test_a_match_keeps_its_generals_hp_and_skills_as_they_were(tmp_path):
    before = games_from(tmp_path / "1", own=ONE)
    after = games_from(tmp_path / "2", own=ONE.replace("hp=4", "hp=3") + "one.has('mashu')")
    renamed = games_from(tmp_path / "3", own=ONE.replace("'knack'", "'trick_of_old'"))
    setup = before.settle(2, ONLY_ONE, None)

    events = check_invariants(before, setup, 1)

    assert any(type(x) is ev.GeneralChosen and (x.general, x.hp) == ("one", 4) for x in events)
    assert check_invariants(after, setup, 1) == events
    assert renamed.lacks(setup).id == "own"


@pytest.mark.parametrize(
    "borrowing",
    [
        "two = General('two', '某', 'Two', 'wu', hp=4); two.has('knack')",
        "two = General('two', '某', 'Two', 'wu', hp=4); "
        "two.skill('brew', '技', 'B', zh='技', en='B').converts('nag', lambda game, me: ())",
    ],
)
def test_an_installed_pack_cannot_lean_on_another(tmp_path, borrowing):
    lender = ONE + "nag = Equipment('nag', '马', 'Nag', 'defensive_horse', zh='马', en='N')"

    with pytest.raises(
        BadPack, match=r"addon/__init__.py:3: .* neither its own pack nor a built-in"
    ):
        games_from(tmp_path, own=lender, addon=borrowing)


@pytest.mark.parametrize(
    "mistake",
    [
        "knack.distance_to_others(lambda game, me: None)",
        "knack.distance_from_others(lambda game, me: 1 // 0)",
        "one.has('mashu'); knack.switches_off(lambda game, me, skill: 1 // 0)",
    ],
)
def test_a_mistake_in_a_standing_effect_is_located_and_hides_no_table(tmp_path, mistake):
    game = games_from(tmp_path, own=ONE + mistake)
    setup, seed = game.settle(2, ONLY_ONE, None), simulation_seed(1)

    play, events = play_out(game, setup, seed, [RandomBot()] * 2)

    place = place_in([game.library.packs["own"].origin.module], play.faults[0])
    assert place.endswith("own/__init__.py:5")
    assert Play(game, setup, seed, events).flow.end is not None
    assert [seat.general for seat in game.view(play.table, 1).seats].count("one") == 1
