import json

import pytest

from domain.match.log import Entry
from tests.faults.people import Acknowledged
from tests.faults.storm import run_storm
from tests.faults.verdict import require_logged_once
from tests.support.stores import settings_for


async def test_nothing_is_lost_under_one_fault_of_every_kind(own_postgres, own_redis):
    settings = settings_for(own_postgres, own_redis)
    storm = await run_storm(own_postgres, own_redis, settings, matches=4, faults=9, seed=1)
    assert len(storm.faults) == 9
    assert storm.matches >= 4
    assert min(storm.in_play) >= 1


def test_the_verdict_notices_a_lost_and_a_doubled_answer():
    answer = {"prompt": "1", "option": 0}
    event = {"type": "answered", "seat": 1, "answer": answer, "by": "player"}
    entry = Entry(1, 0, json.dumps(event).encode(), b"\xab")
    acknowledged = [Acknowledged(1, answer, "ab")]
    require_logged_once([entry], acknowledged)
    for entries in ([], [entry, entry._replace(seq=2, digest=b"\xcd")]):
        with pytest.raises(AssertionError):
            require_logged_once(entries, acknowledged)
