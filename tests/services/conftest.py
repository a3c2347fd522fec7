import pytest

from tests.support.api import open_api


@pytest.fixture
async def api(settings, clock):
    async with open_api(settings, now=clock) as api:
        yield api
