"""Texts that are made to be slow or deep."""

import pytest

from domain.kernel.errors import BadInput
from domain.scenarios import document
from domain.scenarios.position import Position
from tests.domain.scenarios.playing import failures

DEEP = f"b = {'[' * 3000}{']' * 3000}"


@pytest.mark.parametrize("string", ['"""\\"""x"""', '"""x""""', "'''x''''", '"\\""'])
def test_no_string_hides_the_nesting_after_it(string):
    with pytest.raises(BadInput, match="nested at most"):
        document.source(f"a = {string}\n{DEEP}\nc = {string}".encode())


@pytest.mark.parametrize("string", ['"\\"', '"""\\"""', "'x", "'''x"])
def test_a_string_that_is_never_closed_is_scanned_once(string):
    """Scanning it again from each of its quotes takes a minute at the largest size."""
    text = string + '\\"' * 1000
    assert document._STRINGS_AND_COMMENTS.match(text)[0] == text
    with pytest.raises(BadInput, match="not valid TOML"):
        document.source(text.encode())


def test_a_name_that_is_repeated_is_not_tried_again_in_each_of_its_places(monkeypatch):
    tried, after = [], Position.after
    monkeypatch.setattr(Position, "after", lambda *given: tried.append(1) or after(*given))
    (failure,) = failures(
        'seats = [{ hand = ["slash"] }, {}]',
        f'steps = [{{ seat = 1, do = "slash", cards = {["slash"] * 500} }}]',
    )
    assert "was not legal in 3 rounds" in failure
    assert len(tried) < 100
