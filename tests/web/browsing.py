"""Pages in Chromium, and the checks that every one must pass."""

from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

from domain.bots.kinds import DEFAULT_KIND
from tests.support.waiting import PATIENCE_SECONDS, wait_for

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
SHORT_PHONE = {"width": 390, "height": 664}
"""What a browser's own bars leave of `PHONE`."""
NARROW_PHONE = {"width": 320, "height": 568}
TURNED_PHONE = {"width": 844, "height": 340}
"""`PHONE` on its side, with a browser's bar."""
FIRST_LOAD_BYTES = 300_000
LAN_HOST = "shiguan.test"
"""Leads to loopback, but unlike it is not a secure context."""

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def open_page(
    browser, url, language="en", size=DESKTOP, theme="light", motion=False, installs=False
):
    """A page in a browser of its own. Its console errors gather in `page.errors`."""
    context = browser.new_context(
        base_url=url,
        locale="zh-CN" if language == "zh" else "en-GB",
        viewport=size,
        has_touch=size in (PHONE, SHORT_PHONE, NARROW_PHONE, TURNED_PHONE),
        # What a service worker answers, a test cannot intercept.
        service_workers="allow" if installs else "block",
        color_scheme=theme,
        reduced_motion="no-preference" if motion else "reduce",
    )
    if not installs:
        # Without a worker there is no push, so no offer of it arrives late to move a table.
        context.add_init_script("delete window.PushManager")
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    errors = []
    context.on("console", lambda line: errors.append(line.text) if _is_fault(line) else None)
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    page = context.new_page()
    page.errors = errors
    return page


def _is_fault(line):
    """The guide asks for hints by itself, so any answer may overtake one and have it refused."""
    is_overtaken = line.location["url"].endswith("/hint") and "status of 409" in line.text
    return line.type == "error" and not is_overtaken


def close_page(page):
    """Chromium forgets a request to close that meets a navigation, so it is repeated.

    A plain `close` of the page or its context would wait for ever: https://crbug.com/536385539
    """

    def closes():
        with suppress(Error), page.expect_event("close", timeout=250):
            page.close(run_before_unload=True)
        return page.is_closed()

    wait_for(lambda: page.is_closed() or closes(), "the page to close")


def seat_quick_bots(page):
    """For a whole match begun by a button that offers no choice of bots."""

    def without_slower_kinds(route):
        listed = route.fetch().json()
        for game in listed["games"]:
            del game["bot_kinds"][game["bot_kinds"].index(DEFAULT_KIND) + 1 :]
        route.fulfill(json=listed)

    page.route("**/api/games", without_slower_kinds)


def forgive(page, expected):
    """Take the console errors that a test provoked, such as "409", off the record."""
    page.errors[:] = [error for error in page.errors if expected not in error]


def first_load(page):
    """The bytes that a page has fetched by the time that its font, which comes last, is in use."""

    def sizes():
        entries = page.evaluate("performance.getEntries().map(e => [e.name, e.transferSize ?? 0])")
        return dict(entries)

    wait_for(lambda: any(n.endswith(".woff2") and size for n, size in sizes().items()), "the font")
    page.evaluate("document.fonts.ready")
    return sum(sizes().values())


def check_axe(page):
    """Fail on any serious or critical accessibility finding."""
    assert _AXE.exists(), "axe-core is missing: run `npm ci`"
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    serious = [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)
