import codecs

import pytest

from domain.games import GAMES
from domain.kernel.decoding import decoded
from domain.kernel.errors import misread

NAMES = sorted(
    {
        text.zh
        for game in GAMES.values()
        for key, text in game.catalog(None).texts.items()
        if key.startswith(("name.", "character."))
    }
)
ODD = ["", "a", "ɱ", "é±§", "♠♥♣♦", "🙂", "\x1b\x00é", "# coding: gb18030\n杀闪", "杀" * 5000]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_however_short_or_odd_it_looks(encoding):
    for text in (*NAMES, *ODD):
        assert decoded(text.encode(encoding)).text == text


def test_a_mark_gives_the_byte_order():
    assert decoded(codecs.BOM_UTF16_BE + "杀".encode("utf-16-be")) == ("杀", "utf_16")


def test_a_name_saved_as_gbk_is_read_or_else_known_to_be_misread():
    read = {name: decoded(name.encode("gb18030")).text for name in NAMES}
    wrong = {name: text for name, text in read.items() if text != name}
    assert wrong["杀"] == "ɱ" and len(wrong) < len(read) / 10
    assert [misread(text) for text in wrong.values()] == list(wrong)


def test_utf_8_that_was_read_as_gbk_is_known_to_be_misread():
    assert misread("曹操".encode().decode("gb18030")) == "曹操"


def test_an_ordinary_name_is_not_taken_for_a_misread_one():
    names = [*NAMES, "slash", "café", "殺", "閃電", "убить", "♠", "\ud800", ""]
    assert list(filter(misread, names)) == []


@pytest.mark.parametrize("data", [b"\xff", b"\x89PNG\r\n\x1a\n\xff", "杀".encode("utf-16")[:-1]])
def test_what_is_no_text_is_not_guessed_at(data):
    assert decoded(data) is None
