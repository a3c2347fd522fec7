import pytest
from msgspec.structs import replace

from tests.support.api import open_api
from tests.support.receivers import http_receiver, smtp_receiver


@pytest.fixture
def receiver():
    with http_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def mailbox():
    with smtp_receiver() as mailbox:
        yield mailbox


@pytest.fixture
async def api(settings, clock, receiver, mailbox):
    allowed = [f"{scheme}://{receiver.address}" for scheme in ("http", "json", "ntfy")]
    settings = replace(settings, notice_allow=(*allowed, f"mailto://{mailbox.address}"))
    async with open_api(settings, now=clock) as api:
        yield api
