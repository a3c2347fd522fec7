"""The names that docs/python.md promises."""

import re
from importlib import import_module
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_every_promised_name_exists():
    rows = re.findall(r"^\| `([\w.]+)` \| ([^|]+) \|", PAGE, re.MULTILINE)
    promised = [(module, name) for module, names in rows for name in re.findall(r"\w+", names)]

    assert len(promised) > 20
    assert [each for each in promised if not hasattr(import_module(each[0]), each[1])] == []


def test_the_example_plays_a_match(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})

    assert re.fullmatch(r"victory \([\d, ]+\)\n", capsys.readouterr().out)


def test_the_kit_offers_what_is_promised_of_it_and_no_more():
    (row,) = re.findall(r"^\| `domain.sanguosha.kit` \| ([^|]+) \|", PAGE, re.MULTILINE)

    assert sorted(re.findall(r"\w+", row)) == sorted(import_module("domain.sanguosha.kit").__all__)
