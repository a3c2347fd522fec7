"""Each revision of the rules still logs what it did, or old matches would fail their audits."""

import pytest

from domain.games import GAMES
from tests.domain.pinned import (
    EXPANSIONS_SINCE,
    FOLDER,
    MATCHES,
    WITH_ALL_PACKS,
    expansion_lines,
    hash_of,
)


@pytest.mark.parametrize(
    ("name", "revision"),
    [
        (name, revision)
        for name in MATCHES
        for revision in range(GAMES[name].oldest_revision, GAMES[name].revision + 1)
    ],
)
def test_seeded_matches_log_what_is_on_record(name, revision):
    recorded = (FOLDER / f"{name}-{revision}.txt").read_text().split()

    assert [hash_of(name, revision, number) for number in range(MATCHES[name])] == recorded


@pytest.mark.parametrize("revision", range(EXPANSIONS_SINCE, GAMES["identity"].revision + 1))
@pytest.mark.parametrize("name", WITH_ALL_PACKS)
def test_so_do_those_with_all_packs(name, revision):
    recorded = (FOLDER / f"{name}-{revision}.txt").read_text().split()

    assert expansion_lines(name, revision, recorded[0]) == recorded
