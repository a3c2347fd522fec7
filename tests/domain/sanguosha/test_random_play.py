import pytest

from tests.domain.properties import check_invariants, check_twin
from tests.domain.sanguosha.tables import varied_setups
from tests.support.sanguosha import IDENTITY


@pytest.mark.parametrize(("number", "setup"), list(varied_setups(54)), ids=range(54))
def test_any_legal_picks_keep_the_invariants_and_finish(number, setup):
    check_invariants(IDENTITY, setup, number)


@pytest.mark.parametrize(("number", "setup"), list(varied_setups(27)), ids=range(27))
def test_a_match_rebuilt_at_every_prompt_plays_like_one_never_interrupted(number, setup):
    check_twin(IDENTITY, setup, 1000 + number)
