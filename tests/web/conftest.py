"""One service and one Chromium for all the web tests."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import serve
from tests.support.waiting import PATIENCE_SECONDS
from tests.web.browsing import close_page, open_page
from tests.web.chromium import open_chromium

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="package")
def site(stores):
    """The running service, with `.url` and `.settings`."""
    with stores.fresh() as settings, serve(settings) as service:
        service.settings = settings
        yield service


# Not for the session: Playwright's event loop must be gone before any async test starts its own.
@pytest.fixture(scope="package")
def browser():
    with open_chromium() as chromium:
        yield chromium


@pytest.fixture
def visitor(browser, request):
    """Makes pages with cookies of their own. Any console error on one fails the test."""
    pages = []

    def arrive(url=None, **manner):
        pages.append(open_page(browser, url or request.getfixturevalue("site").url, **manner))
        return pages[-1]

    yield arrive
    for page in pages:
        for tab in page.context.pages:
            close_page(tab)
        page.context.close()
    assert [error for page in pages for error in page.errors] == []
