import re
from collections import Counter
from random import Random

import msgspec
import pytest

from domain.bots.kinds import kinds_for, policy_for
from domain.bots.selfplay import play_out
from domain.kernel.errors import BadInput
from domain.kernel.game import Setup
from domain.kernel.randomness import simulation_seed
from domain.soul_sync.deck.load import deck_of, read_deck, standard_deck
from domain.soul_sync.deck.wording import rules_text
from domain.soul_sync.designs import ANSWERS, EFFECTS, KINDS, ON_OTHER, ON_OWN_TURN, TRIGGERS
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.packaged import packaged_text

STANDARD = packaged_text("deck/standard.toml")


def card(id, kind, *lines, count=1):
    head = f'id = "{id}"\nkind = "{kind}"\ncount = {count}\nname = {{ zh = "{id}", en = "{id}" }}'
    return "\n".join(["[[cards]]", head, *lines, ""])


JABS = card("jab", "attack", count=40)


def test_the_standard_deck_makes_every_rule_matter():
    designs = list(standard_deck().values())
    assert len(designs) >= 24 and len(standard_deck().cards) == 90
    assert {design.kind for design in designs} == set(KINDS)
    assert {effect.do for design in designs for effect in design.effects} == set(EFFECTS)
    assert {design.when for design in designs if design.when} == set(TRIGGERS)
    for bonus in ("ran", "defence", "cover", "damage", "attacks"):
        assert any(getattr(design, bonus) for design in designs if design.kind == "equipment")
    assert any(design.kind == "attack" and design.damage >= 2 for design in designs)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STANDARD,
        STANDARD.replace("\n", "\r\n"),
        STANDARD.replace("\n", "\r"),
        STANDARD.replace("\n", "  \n\n").replace(" = ", "\u00a0=\u3000"),
        re.sub(
            r"^\w+|\[\[cards|\b(do|zh|en|amount)\b", lambda m: m[0].upper(), STANDARD, flags=re.M
        ),
        re.sub(
            r'(id|kind|when|target|do) = "(\w+)"', lambda m: f'{m[1]} = " {m[2].title()}"', STANDARD
        ),
        re.sub(r"= (\d+)", r'= "\1"', STANDARD),
        re.sub(r"= (\d+)", r"= \1.0", STANDARD),
        STANDARD.replace("in_reach", "in reach").replace("gain_ap", "gain-ap"),
    ],
    ids=["bom", "crlf", "cr", "blanks", "keys", "words", "quoted", "floats", "separators"],
)
def test_a_file_as_people_save_it_is_the_same_deck(saved):
    assert saved != STANDARD
    assert read_deck(saved).as_json() == standard_deck().as_json()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (card("x", "spell"), "unknown kind 'spell'"),
        (card("x", "magic"), "it does nothing"),
        (card("x", "equipment"), "it does nothing"),
        (card("x", "magic", 'effects = [{ do = "darw" }]'), "'darw'; did you mean 'draw'?"),
        (card("x", "magic", 'effects = ["draw"]'), "must be a table"),
        (card("x", "magic", 'effects = "draw"'), "effects must be a list"),
        (card("x", "magic", "effects = [" + '{ do = "draw" },' * 5 + "]"), "the limit is 4"),
        (card("x", "magic", 'effects = [{ do = "draw", amount = 0 }]'), "from 1 to 9, not 0"),
        (card("x", "magic", 'effects = [{ do = "damage" }]'), "damage needs target"),
        (
            card("x", "magic", 'target = "any"', 'effects = [{ do = "draw" }]'),
            "none of its effects",
        ),
        (card("x", "magic", 'effects = [{ do = "negate" }]'), "negate works only on a trap"),
        (card("x", "trap", 'effects = [{ do = "draw" }]'), "when is missing"),
        (card("x", "trap", 'when = "magic"', 'effects = [{ do = "cap" }]'), "attack or damage"),
        (card("x", "trap", 'when = "turn"', 'effects = [{ do = "boost" }]'), "one's own turn"),
        (
            card("x", "trap", 'when = "attack"', 'effects = [{ do = "negate", amount = 2 }]'),
            "no amount",
        ),
        (card("x", "trap", 'when = "attack"', "cost = 1"), "trap cards take no cost"),
        (card("x", "attack", "damge = 2"), "'damge'; did you mean 'damage'?"),
        (card("x", "attack", "damage = true"), "damage must be a whole number"),
        (card("x", "attack", "damage = nan"), "damage must be a whole number"),
        (card("x", "attack", "damage = 1", "DAMAGE = 2"), "'damage' is given twice"),
        (card("x", "attack", count=-1), "count must be"),
        (card("x", "attack", 'text = { zh = "文" }'), "text.en must be text"),
        (card("x", "attack", 'text = "plain"'), "with its zh and en"),
        (card("x", "attack", 'text = { zh = "文", en = "a\\u0000" }'), "control character"),
        (card("x" * 25, "attack"), "the limit is 24"),
        (card("x", "attack").replace('en = "x"', 'en = "JAB"'), "card 1 has the same name.en"),
        (card("JAB", "attack"), "card 1 has the same id"),
        (card("pass", "attack"), "already use this id"),
        (card("ward", "attack"), "already use this id"),
        (card("斩", "attack"), "id must be"),
    ],
)
def test_a_bad_card_is_refused_with_its_place_id_and_cause(bad, cause):
    with pytest.raises(BadInput, match=rf"card 2 \('\w+'\): .*{re.escape(cause)}"):
        SOUL_SYNC.settle(2, {}, JABS + bad)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 cards in all"),
        (card("jab", "attack", count=39), "39 cards in all"),
        (JABS + card("x", "attack", count=261), "301 cards in all"),
        (card("x", "equipment", "ran = 1", count=40), "no attack card"),
        (JABS.replace("cards", "card"), "did you mean 'cards'?"),
        (JABS + "count = 2", "not valid TOML"),
        (JABS + "[[cards]]", "card 2: id is missing"),
        ("[[cards]]\n" * 151, "the limit is 150"),
        (JABS + "#\n" * 50_000, "larger than the limit"),
        ("a." * 600 + "a = 1", "line 1 is longer"),
        ("cards = " + "[\n" * 20_000, "nested too deeply"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        SOUL_SYNC.settle(2, {}, text)


def test_a_match_logs_its_deck_and_reads_it_back_from_stored_json():
    text = JABS + card("x", "equipment", "def = 3", 'text = { zh = "盾", en = "{on} <b>" }')
    stored = msgspec.json.encode(SOUL_SYNC.settle(2, {}, text), order="sorted")
    setup = msgspec.json.decode(stored, type=Setup)

    assert deck_of(setup) == read_deck(text)
    assert [kind.id for kind in SOUL_SYNC.catalog(setup).cards] == ["jab", "x"]
    assert SOUL_SYNC.catalog(setup).texts["text.x"].en == "{on} <b>"


@pytest.mark.parametrize("deck", [None, {}, {"cards": [{"id": "x", "count": 10**9}]}])
def test_a_record_with_a_broken_deck_is_refused(deck):
    with pytest.raises(BadInput, match="deck"):
        SOUL_SYNC.empty_table(Setup("soul_sync", 2, {}, deck=deck))


def test_texts_are_made_from_the_effects():
    text = rules_text(standard_deck()["soul_bolt"])
    assert text.en == "Costs 4 AP. Choose a player in reach: deal them 2 damage."
    assert text.zh == "消耗4点AP。选择一名射程内的角色：对其造成2点伤害。"


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    rng, outcomes = Random(7), Counter()
    scraps = ["", '"', "[", "]]", "{", "=", "\n", "-1", "9" * 30, "1e999", "1979-05-27", "[]", "{}"]
    scraps += ["true", '"trap"', '"negate"', "\x00", "\ud800", "2", '"3"']
    tokens = re.findall(r'"[^"]*"|\w+|\s+|.', STANDARD)
    for _ in range(300):
        damaged = list(tokens)
        spot = rng.randrange(len(tokens))
        damaged[spot] = rng.choice([rng.choice(scraps), rng.choice(tokens)])
        try:
            read_deck("".join(damaged))
        except BadInput as refusal:
            outcomes["card" if "deck: card" in str(refusal) else "file"] += 1
        else:
            outcomes["read"] += 1
    assert set(outcomes) == {"card", "file", "read"}


def any_card(rng, number):
    kind = rng.choice(KINDS)
    if kind == "equipment":
        bonus = rng.choice(["ran", "def", "cover", "damage", "attacks"])
        lines = [f"{bonus} = {rng.randint(1, 3)}", f"cost = {rng.randint(0, 3)}"]
        return card(f"c{number}", kind, *lines, count=rng.randint(2, 5))
    when = rng.choice(TRIGGERS) if kind == "trap" else None
    allowed = [do for do in EFFECTS if when in ANSWERS.get(do, (when,))]
    verbs = rng.choices(
        [do for do in allowed if not (when and do in ON_OWN_TURN)], k=rng.randint(1, 4)
    )
    amounts = [
        "" if do in ("negate", "reflect") else f", amount = {rng.randint(1, 4)}" for do in verbs
    ]
    effects = ", ".join(
        f'{{ do = "{do}"{amount} }}' for do, amount in zip(verbs, amounts, strict=True)
    )
    lines = [f"effects = [{effects}]", f'when = "{when}"' if when else ""]
    if kind == "magic" and set(verbs) & set(ON_OTHER):
        lines.append(f'target = "{rng.choice(["any", "in_reach"])}"')
    return card(f"c{number}", kind, *lines, count=rng.randint(2, 5))


def test_any_deck_that_is_accepted_can_be_played_to_the_end_by_every_bot():
    rng = Random(11)
    for number in range(120):
        text = card("jab", "attack", count=8) + "".join(any_card(rng, n) for n in range(16))
        setup = SOUL_SYNC.settle(rng.randint(2, 6), {}, text)
        bots = [policy_for("soul_sync", rng.choice(kinds_for("soul_sync"))) for _ in range(6)]
        play, _ = play_out(SOUL_SYNC, setup, simulation_seed(3, number), bots, strict=True)
        assert play.flow.end.result != "aborted"
        assert SOUL_SYNC.violations(play.table) == []


def test_free_cards_that_draw_cannot_make_a_turn_endless():
    text = card("jab", "attack") + card("more", "magic", 'effects = [{ do = "draw" }]', count=39)
    setup = SOUL_SYNC.settle(2, {"characters": "str"}, text)
    basic = policy_for("soul_sync", "basic")
    play, events = play_out(SOUL_SYNC, setup, simulation_seed(1), [basic] * 2, strict=True)

    assert (play.flow.end.result, play.table.round) == ("draw", 100)
    assert sum("more" in SOUL_SYNC.fired(event) for event in events) == 20 * 2 * 100
