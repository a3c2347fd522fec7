"""An older revision of the rules still logs what it did, or old matches would fail audits."""

import dataclasses
import hashlib

import msgspec
import pytest

from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.randomness import simulation_seed
from tests.domain.sanguosha.tables import varied_setups

SETUPS = {
    "identity": [msgspec.structs.replace(setup, packs=()) for _, setup in varied_setups(60)],
    "soul_sync": [GAMES["soul_sync"].settle(2 + number % 3, {}, None) for number in range(20)],
}
# From commit bd3d216.
REVISION_1 = {
    "identity": "e618e4ad48c05bbefced24a9f5ac33b2b4f8d3ae4ea892fb798c8599f14dffaf",
    "soul_sync": "66be1f46a984f9517befc20bc3ba444591fc4bd79329e37d0ae8918206d5259d",
}


@pytest.mark.parametrize("name", REVISION_1)
def test_random_play_under_revision_1_logs_what_the_first_release_did(name):
    game, digest = dataclasses.replace(GAMES[name], revision=1), hashlib.sha256()
    for number, setup in enumerate(SETUPS[name]):
        bots = [policy_for(name, "random")] * setup.seats
        digest.update(msgspec.json.encode(play_out(game, setup, simulation_seed(number), bots)[1]))
    assert digest.hexdigest() == REVISION_1[name]
