"""The ways to a deck: the standard one, an operator's file, and the copy that a match logs."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Final

from msgspec import json

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import MAX_DECK_BYTES, Setup
from domain.soul_sync.deck.check import checked_deck
from domain.soul_sync.designs import Deck
from domain.soul_sync.packaged import packaged_text
from domain.soul_sync.texts import RESERVED_IDS

LONGEST_LINE: Final = 1_000


@lru_cache(maxsize=8)
def read_deck(text: str) -> Deck:
    try:
        return checked_deck(_parsed(text), RESERVED_IDS)
    except BadInput as error:
        raise BadInput(because("bad_soul_sync_deck", cause=error.cause)) from None


@cache
def standard_deck() -> Deck:
    return read_deck(packaged_text("deck/standard.toml"))


def deck_of(setup: Setup) -> Deck:
    if setup.deck is None:
        raise BadInput("this Soul Sync match does not say which deck it was played with")
    return _logged_deck(json.encode(setup.deck))


@lru_cache(maxsize=16)
def _logged_deck(encoded: bytes) -> Deck:
    # An imported replay may hold anything. No id is reserved here: a skill added later must not
    # make an old match unreadable.
    try:
        return checked_deck(json.decode(encoded), reserved_ids=())
    except BadInput as cause:
        raise BadInput(f"the match's deck: {cause}") from None


def _parsed(text: str) -> object:
    if len(text.encode(errors="replace")) > MAX_DECK_BYTES:
        raise BadInput(f"the file is larger than the limit of {MAX_DECK_BYTES:,} bytes")
    spaced = re.sub("[\u00a0\u3000]", " ", text.lstrip("\ufeff"))
    lines = re.split(r"\r\n|\r|\n", spaced)
    for number, line in enumerate(lines, 1):
        # The parser takes quadratic time over one long dotted key.
        if len(line) > LONGEST_LINE:
            raise BadInput(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as cause:
        raise BadInput(f"not valid TOML: {cause}") from None
    except RecursionError:
        raise BadInput("its brackets are nested too deeply") from None
