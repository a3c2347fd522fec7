"""Gets what the tests and checks run and this machine lacks: servers, Chromium, Node.js.

Whatever is fetched is linked into .venv/bin, which the Makefile puts first on the PATH.
"""

import os
import shlex
import shutil
import subprocess
import sys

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
    if not shutil.which("chromium"):
        launcher = _installed_browser() or _debian_chromium() or _playwright_chromium()
        (_BIN / "chromium").write_text(f'#!/bin/sh\n{launcher} "$@"\n')
        (_BIN / "chromium").chmod(0o755)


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
    program = root / "usr/lib/chromium/chromium"
    if not (debian.unpack(["chromium", "fonts-noto-cjk"], root) and program.exists()):
        return None
    fonts = root / "fonts.conf"
    fonts.write_text(
        '<fontconfig><dir prefix="relative">usr/share/fonts</dir><dir>/usr/share/fonts</dir>'
        '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>'
    )
    folders = {library.parent for library in root.glob("**/lib/*-linux-*/**/*.so*")}
    libraries = shlex.quote(os.pathsep.join(sorted(map(str, folders))))
    return (
        f"LD_LIBRARY_PATH={libraries} FONTCONFIG_FILE={shlex.quote(str(fonts))} "
        f"exec {shlex.quote(str(program))}"
    )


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
