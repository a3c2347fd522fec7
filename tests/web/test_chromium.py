from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from playwright.sync_api import Error, expect

from tests.support.census import family_of, survivors
from tests.support.waiting import wait_for
from tests.web.browsing import close_page
from tests.web.chromium import open_chromium


def freeze_and_close():
    with open_chromium(closing_seconds=0.1) as chromium:
        listed = chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        main = next(psutil.Process(each["id"]) for each in listed if each["type"] == "browser")
        driver = main.parent()
        main.suspend()
        driver.suspend()
        return family_of(driver.pid)


def test_a_chromium_and_driver_that_never_exit_are_ended(monkeypatch, tmp_path):
    # Too long a path for Chromium's socket, as a machine's own temporary folder may be.
    litter = tmp_path / ("long" * 25)
    litter.mkdir()
    monkeypatch.setenv("TMPDIR", str(litter))
    # This thread may have a Playwright running.
    with ThreadPoolExecutor(1) as elsewhere:
        started = elsewhere.submit(freeze_and_close).result()
    assert len(started) > 2
    wait_for(lambda: not survivors(started), "Chromium to be gone")


def test_a_page_closes_in_the_middle_of_a_navigation(visitor):
    page = visitor()
    page.goto("/")
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    with pytest.raises(Error, match="navigation"):
        page.evaluate("location.reload(); new Promise(() => {})")
    close_page(page)
    assert page.context.pages == []
