import re
from pathlib import Path
from random import Random

import pytest

from domain.kernel.errors import BadInput
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

MANUAL = (Path(__file__).parents[3] / "docs/scenarios.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
EXAMPLE = EXAMPLES[0]
NAMES = ["first", "under way", "set-up", "recorded"]


def meaning(data):
    scenario = read_scenario(data)
    return scenario.opening, scenario.steps, scenario.expectations, scenario.result


def rewritten(*pairs):
    text = EXAMPLE
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


@pytest.mark.parametrize("text", EXAMPLES, ids=NAMES)
def test_the_manuals_example_holds(text):
    assert run_scenario(read_scenario(text.encode())).failures == ()


TYPED = {
    "bom and crlf": EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac line ends": EXAMPLE.replace("\n", "\r").encode(),
    "in a code fence": f"```toml\n{EXAMPLE}```\n".encode(),
    "utf-16": EXAMPLE.encode("utf-16"),
    "gbk": EXAMPLE.encode("gbk"),
    "capitals": EXAMPLE.upper().encode(),
    "stray spaces": rewritten(
        ('"chitu heart 5"', '" chitu  heart\t5 "'), ('"simayi"', '"simayi "')
    ),
    "chinese names": rewritten(
        ("chitu heart 5", "赤兔 红桃 5"),
        ("slash", "杀"),
        ("jijiu", "急救"),
        ("huatuo", "华佗"),
        ("fankui", "反馈"),
    ),
    "suit signs": rewritten(("chitu heart 5", "赤兔♥5")),
    "full-width punctuation": rewritten(
        (", ", "，"), ('"simayi"', "“simayi”"), ("hp =", "hp\u3000=")
    ),
    "no brackets round one item": rewritten(("[3]", "3"), ('["dodge"]', '"dodge"')),
}


@pytest.mark.parametrize("data", TYPED.values(), ids=TYPED)
def test_a_file_means_the_same_however_it_was_typed(data):
    assert meaning(data) == meaning(EXAMPLE.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"simayi"',
            '"simyai"',
            "seat 3: general: unknown character 'simyai'; did you mean 'simayi'",
        ),
        ('"huatuo"', '"华陀"', "did you mean 'huatuo' (华佗)"),
        ("general =", "genral =", "seat 2: unknown key 'genral'; did you mean 'general'"),
        ('do = "fankui"', 'do = "fankiu"', "step 5: do: unknown id 'fankiu'; did you mean"),
        ('do = "fankui"', "on = 1", "step 5: key 'do' is missing"),
        (
            "targets = [3]",
            "targets = [4]",
            "step 2: targets: expected a number from 1 to 3, found 4",
        ),
        ('["wine"', '["slash spade 1"', "seat 1: hand: the deck has no 'slash spade 1'; did you"),
        ('["wine"', '["slash spoon 7"', "unknown suit 'spoon'; did you mean 'spade'"),
        ('["wine"', '["slash spade 14"', "must be from 1 to 13"),
        ('["wine"', '["dilu", "dilu"', "seat 1: hand: the deck has only 1 'dilu'"),
        ("hp = 1", "hp = true", "expect 1: hp: expected a number"),
        ("hp = 1", "hp = 1\nHP = 4", "key 'hp' is given twice"),
        ("fired =", "fird =", "result: unknown key 'fird'; did you mean 'fired'"),
        ("steps =", 'options = { timing = "tenht" }\nsteps =', "options: timing: unknown value"),
        ("steps =", "steps", "not valid TOML"),
        ("steps =", f"deck = {'[' * 5000}{']' * 5000}\nsteps =", "nested at most 8 deep"),
        ("steps =", f"a{'.a' * 9000} = 1\nsteps =", "nested at most 8 deep"),
        ("steps =", f"#{'x' * 70000}\nsteps =", "at most 64 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_its_key_and_cause(old, new, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        read_scenario(rewritten((old, new)))


@pytest.mark.parametrize("card", ["杀", "杀 spade 7"])
def test_gbk_that_is_also_utf_8_is_named_as_the_likely_cause(card):
    with pytest.raises(BadInput, match="unknown card 'ɱ'; it may be '杀' in the wrong encoding"):
        read_scenario(f'seats = [{{ hand = ["{card}"] }}, {{}}]'.encode("gbk"))


def test_a_loose_card_leaves_the_exact_one_for_a_later_seat():
    data = b"""
        seats = [{ hand = ["slash", "slash spade"] }, { hand = ["slash spade 7"] }]
        expect = [
            { seat = 1, hand = ["slash", "slash spade 8"] }, { seat = 2, hand = "slash spade 7" },
        ]
    """
    assert run_scenario(read_scenario(data)).failures == ()


@pytest.mark.parametrize("text", EXAMPLES, ids=NAMES)
def test_a_mangled_file_is_refused_or_played_but_never_crashes(text):
    rng = Random(7)
    tokens = re.findall(r'"[^"]*"|\w+|\s+|.', text)
    values = [i for i, token in enumerate(tokens) if token[0] == '"' or token.isdigit()]
    odd = ["0", "-1", "1", "2", "99", "1e400", "nan", "[]", "{}", '""', "[[1]]", "true", "07:32:00"]
    odd += ['"pass"', '"dodge"', '"lord"', '"♠"', '"\\u0000"', '"qiongshu"', "0x" + "f" * 5000]
    played = refused = 0
    for _ in range(250):
        mangled = list(tokens)
        place = rng.choice(values) if rng.random() < 0.8 else rng.randrange(len(tokens))
        mangled[place] = rng.choice(rng.choice([odd, [tokens[i] for i in values], tokens]))
        try:
            run_scenario(read_scenario("".join(mangled).encode()))
            played += 1
        except BadInput:
            refused += 1
    assert played > 10
    assert refused > 10
