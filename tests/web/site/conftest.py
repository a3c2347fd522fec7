from types import SimpleNamespace

import pytest

from tests.web.people import HOSTILE, Person, play_out


@pytest.fixture(scope="package")
def past(site):
    """Two people with awkward names, and three finished matches of which one is rated."""
    me, rival = Person(site.url, "青 100%?#&=1+"), Person(site.url, HOSTILE)
    crowded = me.host(rival, bots=8, bot_kind="basic", public=True)
    return SimpleNamespace(
        me=me,
        rival=rival,
        crowded=play_out(crowded, me, rival),
        rated=play_out(me.host(rival, public=True), me, rival),
        soul=play_out(me.host(game="soul_sync", bots=2), me),
    )
