"""Starts real Chromium, and ends it whether or not it agrees."""

import os
import shutil
import signal
import tempfile
import threading
from contextlib import contextmanager

import psutil
from playwright.sync_api import sync_playwright

from tests.support.census import signal_family
from tests.web.browsing import LAN_HOST

_CLOSING_SECONDS = 20
_UNWANTED_FEATURES = (
    # For each window Chromium would load two pages of its address bar and start a spare renderer,
    # which together cost more than most tests.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Playwright turns these off itself, with a switch that ours replaces.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "ThirdPartyStoragePartitioning"),
)


@contextmanager
def open_chromium(closing_seconds=_CLOSING_SECONDS):
    # Chromium keeps a socket there, whose path may be only about 100 bytes long.
    with (
        tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as scratch,
        _open_playwright(closing_seconds) as playwright,
    ):
        yield _launch(playwright, scratch)


@contextmanager
def _open_playwright(closing_seconds):
    """`Browser.close` would wait for ever if one of Chromium's crash handlers failed to exit."""
    older = set(psutil.Process().children())
    playwright = sync_playwright().start()
    (driver,) = set(psutil.Process().children()) - older
    try:
        yield playwright
    finally:
        deadline = threading.Timer(closing_seconds, signal_family, [driver.pid, signal.SIGKILL])
        deadline.start()
        try:
            # The driver closes its browser before it ends.
            playwright.stop()
        finally:
            deadline.cancel()


def _launch(playwright, scratch):
    """The system's Chromium if there is one, else Playwright's own."""
    installed = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM") or next(installed, None),
        env={**os.environ, "TMPDIR": scratch},
        args=[
            "--no-proxy-server",
            "--disable-gpu",
            f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
            f"--disable-features={','.join(_UNWANTED_FEATURES)}",
        ],
    )
