import pytest

from tests.support.admins import PASSWORD, appoint


@pytest.fixture
async def boss(api):
    return await appoint(api, await api.player("Boss", password=PASSWORD))
