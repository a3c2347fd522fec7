"""Gets what `make browsers` runs and this machine lacks: WebKit, Firefox and their drivers."""

import os
import shlex
import shutil
import sys

from domain.kernel.errors import BadInput
from infra.errors import CannotRun
from infra.servers.conda import fetch
from infra.settings import Settings
from tools import debian
from tools.environment import VENV
from tools.programs import link

_PACKAGE_OF = {"WebKitWebDriver": "webkit2gtk-driver", "firefox": "firefox-esr", "Xvfb": "xvfb"}


def main() -> None:
    if missing := [program for program in _PACKAGE_OF if not shutil.which(program)]:
        _get_from_debian(missing)
    if not shutil.which("geckodriver"):
        folder = fetch(Settings.from_environment(os.environ), "geckodriver")
        link("geckodriver", shlex.join(["exec", str(folder / "bin" / "geckodriver")]))


def _get_from_debian(programs: list[str]) -> None:
    root = VENV / "browsers"
    packages = [_PACKAGE_OF[program] for program in programs]
    if not debian.unpack([*packages, "bubblewrap", "fonts-noto-cjk"], root):
        raise CannotRun(f"apt cannot fetch {', '.join(programs)}: install them")
    # They look for their helpers under /usr alone, so each is shown a /usr with these laid over it.
    overlaid = [
        *(str(root / "usr/bin/bwrap"), "--die-with-parent", "--dev-bind", "/", "/"),
        *("--overlay-src", "/usr", "--overlay-src", str(root / "usr"), "--ro-overlay", "/usr"),
    ]
    for program in programs:
        link(program, shlex.join(["exec", *overlaid, f"/usr/bin/{program}"]))


if __name__ == "__main__":
    try:
        main()
    except (BadInput, CannotRun) as error:
        sys.exit(str(error))
