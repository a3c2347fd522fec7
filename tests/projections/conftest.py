import pytest

from infra.database import Database


@pytest.fixture
async def db(settings):
    async with Database(settings) as db:
        yield db
