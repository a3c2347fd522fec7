"""A scenario's refusals and failures in Chinese. The other tests hold their English."""

import re
from pathlib import Path
from random import Random

import pytest

from domain.kernel.causes import Cause
from domain.kernel.errors import BadInput
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

FILES = sorted((Path(__file__).parents[2] / "scenarios").rglob("*.toml"))
TWO = 'seats = [{ hand = ["slash"] }, {}]\n'


def causes(text):
    try:
        outcome = run_scenario(read_scenario(text.encode()))
    except BadInput as error:
        return [error.cause]
    return [*outcome.causes, *(each.cause for each in outcome.late)]


@pytest.mark.parametrize(
    ("text", "chinese"),
    [
        (
            TWO + "title = 杀",
            "不符合 TOML 格式：第 2 行第 9 列，这里应是一个值，名称和文字要加引号",
        ),
        (TWO + 'title = "杀\n', "不符合 TOML 格式：第 2 行第 11 列，引号没有合上"),
        (TWO + "deck = [1", "不符合 TOML 格式：读到末尾时，列表里少了逗号，或者少了“]”"),
        ('seats = [{}, { general = "曹草" }]', "2号位：general：没有“曹草”这个角色，是不是“曹"),
        ('seats = [{}, { hand = ["鳖"] }]', "2号位：hand：没有“鳖”这个牌名$"),
        ('seats = [{}, { hand = ["dilu", "dilu"] }]', "2号位：hand：整副牌里只有 1 张【的卢】"),
        ("seats = [{ marks = { puppet = 1 } }, {}]", "1号位：marks：傀：这个标记来自「纵傀」"),
        (TWO + "steps = [{ seat = 3 }]", "第 1 步：seat：这里应是 1 至 2 的整数，却写了 3"),
        (
            TWO + 'expect = [{ seat = 1, hand = ["peach heart 12"] }]',
            "expect：1号位：hand：预期为「【桃♥Q】」，实际为「【杀♠7】」",
        ),
        (
            TWO + 'steps = [{ seat = 1, do = "jijiu" }]',
            "第 1 步（1号位：急救）等了 3 轮，始终不合法；1号位最初可选的是：杀 → 2号位，放弃",
        ),
        (
            TWO + 'steps = [{ seat = 1, do = "slash" }, { seat = 1, do = "slash" }]',
            "第 2 步（1号位：杀）等过了自己的回合：它本该在第 1 轮1号位的回合执行",
        ),
        (
            TWO + 'steps = [{ seat = 1, do = "slash", cards = ["slash", "slash"] }]',
            "第 1 步（1号位：杀 杀、杀）等了",
        ),
    ],
    ids=range(12),
)
def test_chinese_has_the_place_and_the_names_that_players_know(text, chinese):
    (cause,) = causes(text)
    assert re.match(chinese, cause.worded("zh")), cause.worded("zh")


def test_no_refusal_or_failure_of_a_mangled_file_is_left_in_english():
    rng, met = Random(19), []
    for path in rng.sample(FILES, 120):
        text = re.sub(r"(?m)^title.*|#.*", "", path.read_text("utf-8"))
        tokens = re.findall(r'"[^"]*"|\w+|\s+|.', text)
        values = [i for i, token in enumerate(tokens) if token[0] == '"' or token.isdigit()]
        odd = ["0", "1", "2", "9", "[]", "{}", "true", '"x"', "", '"pass"', '"dilu"']
        tokens[rng.choice(values)] = rng.choice(rng.choice([odd, [tokens[i] for i in values]]))
        met += [(cause, "".join(tokens)) for cause in causes("".join(tokens))]
    assert len(met) > 60
    for cause, text in met:
        assert isinstance(cause, Cause), cause
        words = re.findall(r"[a-z]+ [a-z]+|\bNone\b", re.sub("“.*?”", "", cause.worded("zh")))
        assert words == [], (cause.worded("zh"), text)
