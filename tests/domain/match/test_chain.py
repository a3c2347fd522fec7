import hmac
import json
from random import Random

import pytest
import rfc8785

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.match.chain import canonical
from domain.match.times import iso, millis, moment
from tests.support.tables import Table

LETTERS = 'ab"\\/\b\t\n\f\r\x00\x1f\x7f\x80é\u2028杀\ue000\ufb33\uffff😀\U00010000'


def any_json(rng, depth=0):
    def text():
        return "".join(rng.choices(LETTERS, k=rng.randrange(4)))

    kind = rng.randrange(6 if depth < 3 else 4)
    if kind == 4:
        return [any_json(rng, depth + 1) for _ in range(rng.randrange(4))]
    if kind == 5:
        return {text(): any_json(rng, depth + 1) for _ in range(rng.randrange(6))}
    return [text(), rng.randint(-(2**53) + 1, 2**53 - 1), rng.random() < 0.5, None][kind]


def test_canonical_json_is_rfc_8785():
    rng = Random(1)
    for _ in range(3000):
        value = any_json(rng)
        assert canonical(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [[1.5], {"a": 1.0}, 2**53, -(2**53), "\ud800", {"\ud800": 1}])
def test_what_other_languages_could_not_reproduce_is_refused(value):
    with pytest.raises(BadInput):
        canonical(value)


@pytest.mark.parametrize("game", GAMES)
def test_an_outside_verifier_reproduces_every_digest(game):
    table = Table.fitted(1, 3, game=game, clock=(60,), preset=True)
    table.play_until(lambda _: False)
    digest = hmac.digest(table.seed, rfc8785.dumps(json.loads(table.header)), "sha256")
    for seq, entry in enumerate(table.entries, 1):
        link = {"seq": seq, "at": iso(entry.at), "event": json.loads(entry.body)}
        digest = hmac.digest(table.seed, digest + rfc8785.dumps(link), "sha256")
        assert (entry.seq, entry.digest) == (seq, digest)
    assert table.room.status == "finished"


def test_times_keep_their_milliseconds():
    assert iso(1798884000007) == "2027-01-02T10:00:00.007Z"
    assert millis(moment(1798884000007)) == 1798884000007


def test_an_instant_is_written_as_the_standard_library_writes_it():
    rng = Random(1)
    for at in (0, -1, 999, 59_999, 60_000, *(rng.randrange(2**47) for _ in range(200))):
        assert iso(at) == moment(at).isoformat(timespec="milliseconds").replace("+00:00", "Z")
