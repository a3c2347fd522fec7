import re

import pytest

from domain.kernel.errors import BadInput
from domain.kernel.packs import BadPack
from domain.sanguosha.kit import General
from domain.sanguosha.state import events as ev
from tests.domain.scenarios.playing import failures, opening, read

TABLE = """seats = [
    { general = "zhoufei", piles = { kong = ["peach heart 3", "duel"] } },
    { general = "beimihu", marks = { guju = 3 } },
    { general = "shenzhugeliang", piles = { stars = ["dodge"] }, marks = { puppet = 1 } },
]"""


def seen(position, viewer, seat):
    return position.scenario.game.view(position.table, viewer).seats[seat - 1]


def test_a_laid_pile_is_as_open_as_the_skills_own():
    position = opening(TABLE)

    assert [card.name for card in seen(position, 2, 1).piles[0].cards] == ["peach", "duel"]
    assert [card.name for card in seen(position, 3, 3).piles[0].cards] == ["dodge"]
    assert [(pile.count, pile.cards) for pile in seen(position, 2, 3).piles] == [(1, None)]
    assert position.scenario.game.violations(position.table) == []


def test_a_laid_mark_is_made_by_its_skills_owner_and_seen_by_all():
    assert seen(opening(TABLE), 1, 3).marks == (ev.Mark("puppet", 3, by=2, seen_by="all"),)


@pytest.mark.parametrize(
    ("others", "maker"),
    [
        ('{ skills = "zongkui" }, { general = "beimihu", alive = false }', 2),
        ('{}, { general = "beimihu", alive = false }', 3),
        ('{}, { general = "beimihu", skills = "guju" }', 3),
    ],
)
def test_a_marks_maker_may_have_died_or_lost_the_skill(others, maker):
    table = opening(f"seats = [{{ marks = {{ puppet = 1 }} }}, {others}]").table

    assert [mark.by for mark in table.every_mark()] == [maker]


@pytest.mark.parametrize(
    "keys",
    [
        'piles = { "星" = "闪" }, marks = { "傀" = 1 }, skills = ["七星", "狂风"]',
        'piles = { 星 = "闪" }, marks.傀 = 1, skills = ["七星", "狂风", "qixing"]',
        'Piles = { Stars = "Dodge" }, marks = { PUPPET = "1" }, skills = ["Seven Stars", "狂风"]',
    ],
)
def test_names_are_ids_chinese_or_english(keys):
    plain = (
        'piles = { stars = ["dodge"] }, marks = { puppet = 1 }, skills = ["qixing", "kuangfeng"]'
    )
    text = 'seats = [{{ {0} }}, {{ general = "beimihu" }}]\nexpect = [{{ seat = 1, {0} }}]'
    one, other = read(text.format(keys)), read(text.format(plain))

    assert (one.opening, one.expectations) == (other.opening, other.expectations)


@pytest.mark.parametrize(
    ("keys", "failure"),
    [
        ('seat = 1, piles = { kong = ["duel", "peach"], stars = [] }, marks = {}', None),
        ("seat = 2, marks = { guju = 3, puppet = 0 }", None),
        ('seat = 3, skills = ["dawu", "qixing", "kuangfeng"]', None),
        ('seat = 1, piles = { kong = ["duel"] }', "piles: kong: expected [duel], found [peach"),
        ("seat = 3, piles = { stars = [] }", "piles: stars: expected [], found [dodge"),
        ('seat = 2, piles = { stars = "dodge" }', "piles: stars: expected [dodge], found []"),
        ("seat = 2, marks = { guju = 2 }", "seat 2: marks: guju: expected 2, found 3"),
        ("seat = 3, marks = { puppet = 0 }", "marks: puppet: expected 0, found 1"),
        ('seat = 3, skills = "qixing"', "skills: expected [qixing], found [qixing, kuangfeng"),
        ("seat = 3, skills = []", "skills: expected [], found [qixing"),
    ],
)
def test_only_the_piles_and_marks_named_are_checked_but_all_the_skills(keys, failure):
    found = failures(TABLE, f"expect = [{{ {keys} }}]")

    assert [failure in each for each in found] == [True] * bool(failure)


def test_a_seats_skills_replace_its_generals():
    assert not failures(
        'seats = [{ general = "zhangfei", skills = "wusheng", hand = ["peach", "slash"] }, {}]',
        'steps = [{ seat = 1, do = "slash", skill = "wusheng", cards = "peach" },',
        '  { seat = 1, do = "slash", refused = true }]',
        'expect = [{ seat = 1, skills = "wusheng" }, { seat = 2, hp = 3 }]',
    )


def test_a_laid_effect_acts_and_the_skills_that_it_switches_off_are_still_had():
    assert not failures(
        'seats = [{ general = "sot", hand = "wine", marks = { dazed = 1 } }, {}]',
        'steps = [{ seat = 1, do = "slash", refused = true }, { seat = 1, do = "wine" }]',
        'expect = [{ seat = 1, skills = ["sober", "muddle", "cellar"], marks = { drunk = 1 } }]',
    )


@pytest.mark.parametrize(("keys", "kingdom"), [("", None), (', kingdom = "wu"', "wu")])
def test_a_god_has_no_kingdom_unless_its_seat_gives_one(keys, kingdom):
    assert (
        opening(f'seats = [{{ general = "shenzhugeliang"{keys} }}, {{}}]').table[1].kingdom
        == kingdom
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("piles = { satrs = [] }", "seat 1: piles: unknown pile 'satrs'; did you mean 'stars'"),
        ("marks = { 骨蛆 = 1 }", "unknown mark '骨蛆'; did you mean 'guju' (骨疽)"),
        ('skills = "paoxio"', "seat 1: skills: unknown skill 'paoxio'; did you mean 'paoxiao'"),
        ('skills = "crossbow"', "unknown skill 'crossbow'"),
        ('skills = "abashed"', "unknown skill 'abashed'"),
        ("marks = { stars = 7 }", "marks: 'stars' is declared as a pile: use piles"),
        ("piles = { puppet = [] }", "piles: 'puppet' is declared as a mark: use marks"),
        ('piles = ["slash"]', "piles: expected a table of keys, found a list"),
        ("marks = { guju = -1 }", "marks: guju: expected a number from 0 to 999, found -1"),
        ("marks = { guju = 1, 骨疽 = 2 }", "marks: key 'guju' is given twice"),
        ('piles = { kong = "dilu" }, hand = "dilu"', "hand: the deck has only 1 'dilu'"),
        ('piles = { kong = "qiongshu" }', "piles: kong: qiongshu can only be in equipment"),
        ("marks = { an = 1 }", "marks: an: it is more than a number, so miyun has to make it"),
        ("marks = { drunk = 1 }", "marks: drunk: it does not outlast a turn"),
        ("marks = { puppet = 1 }", "seat 1: marks: puppet: seats [2, 3] all have zongkui"),
        ("marks = { dawu = 1 }", "marks: dawu: no seat that could have made it has dawu"),
    ],
)
def test_a_mistake_names_its_key(keys, message):
    others = '{ skills = "zongkui" }, { skills = "zongkui" }, { skills = "dawu", alive = false }'
    with pytest.raises(BadInput, match=re.escape(message)):
        read('start = "turn"', f"seats = [{{ {keys} }}, {others}]")


def test_a_pack_that_the_table_leaves_out_lends_it_no_names():
    with pytest.raises(BadInput, match="unknown pile 'wares'"):
        read('options = { packs = "standard" }', "seats = [{ piles = { wares = [] } }, {}]")


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"pile": True}, "pile is one of open, hidden"),
        ({"pile": "open", "until": "turn"}, "hay is a pile, and until is for a mark"),
        ({"until": "tomorrow"}, "until is one of phase, turn"),
        ({"on": "them"}, "on is one of me, others, anyone"),
    ],
)
def test_a_mistake_in_a_declaration_is_reported_with_its_line(terms, message):
    skill = General("farmer", "农", "Farmer", "wu", hp=3).skill(
        "mow", "割", "Mow", zh="割", en="Mow"
    )
    with pytest.raises(BadPack, match=rf"test_piles_marks_skills.py:\d+: {message}"):
        skill.names("hay", "草", "Hay", **terms)
