"""Texts that are made to be slow or deep."""

import pytest

from domain.kernel.errors import BadInput
from domain.scenarios import document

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
