"""Gets what the tests and checks run and this machine lacks: servers, Chromium, Node.js, and more.

Whatever is fetched is linked into .venv/bin, which the Makefile puts first on the PATH.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from domain.kernel.errors import BadInput
from infra.errors import CannotRun
from infra.servers.conda import fetch
from infra.servers.programs import postgres_folder, redis_program
from infra.settings import Settings
from tools import debian
from tools.environment import ROOT, VENV

_BIN = VENV / "bin"
_NODE_MAJOR = 22
_OTHER_BROWSERS = (
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def main() -> None:
    settings = Settings.from_environment(os.environ)
    postgres_folder(settings)
    redis_program(settings)
    _get_node_modules(settings)
    _get_fault_tools()
    if not shutil.which("chromium"):
        link("chromium", _installed_browser() or _debian_chromium() or _playwright_chromium())


def faketime_library() -> Path | None:
    patterns = ("usr/lib*/faketime", "usr/lib/*/faketime", "usr/local/lib/faketime")
    found = (
        folder / "libfaketimeMT.so.1"
        for root in (VENV / "faults", Path("/"))
        for pattern in patterns
        for folder in root.glob(pattern)
    )
    return next(found, None)


def _get_fault_tools() -> None:
    """Without them only the few tests that use them fail."""
    if shutil.which("pgbouncer") and faketime_library():
        return
    root = VENV / "faults"
    if debian.unpack(["pgbouncer", "libfaketime"], root):
        link("pgbouncer", _unpacked(root, "usr/sbin/pgbouncer"))
    else:
        print("Some tests need PgBouncer and libfaketime: install them", file=sys.stderr)


def link(name: str, launcher: str) -> None:
    (_BIN / name).write_text(f'#!/bin/sh\n{launcher} "$@"\n')
    (_BIN / name).chmod(0o755)


def _unpacked(root: Path, program: str) -> str:
    folders = {library.parent for library in root.glob("**/lib/*-linux-*/**/*.so*")}
    libraries = shlex.quote(os.pathsep.join(sorted(map(str, folders))))
    return f"LD_LIBRARY_PATH={libraries} exec {shlex.quote(str(root / program))}"


def _get_node_modules(settings: Settings) -> None:
    if not shutil.which("npm"):
        node = fetch(settings, "nodejs", _NODE_MAJOR)
        for program in ("node", "npm"):
            (_BIN / program).unlink(missing_ok=True)
            (_BIN / program).symlink_to(node / "bin" / program)
    installed = ROOT / "node_modules" / ".package-lock.json"
    wanted = ROOT / "package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= wanted.stat().st_mtime:
        return
    if subprocess.call(["npm", "ci", "--no-audit", "--no-fund"], cwd=ROOT):
        raise CannotRun("npm failed: if a download did, set npm_config_registry to a mirror")


def _installed_browser() -> str | None:
    found = next(filter(None, map(shutil.which, _OTHER_BROWSERS)), None)
    return found and f"exec {shlex.quote(found)}"


def _debian_chromium() -> str | None:
    root = VENV / "chromium"
    program = "usr/lib/chromium/chromium"
    if not (debian.unpack(["chromium", "fonts-noto-cjk"], root) and (root / program).exists()):
        return None
    fonts = root / "fonts.conf"
    fonts.write_text(
        '<fontconfig><dir prefix="relative">usr/share/fonts</dir><dir>/usr/share/fonts</dir>'
        '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>'
    )
    return f"FONTCONFIG_FILE={shlex.quote(str(fonts))} {_unpacked(root, program)}"


def _playwright_chromium() -> str:
    from playwright.sync_api import sync_playwright

    if subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]):
        raise CannotRun(
            "cannot fetch Chromium: install it, or set PLAYWRIGHT_DOWNLOAD_HOST to a mirror"
        )
    with sync_playwright() as playwright:
        return f"exec {shlex.quote(playwright.chromium.executable_path)}"


if __name__ == "__main__":
    try:
        main()
    except (BadInput, CannotRun) as error:
        sys.exit(str(error))
