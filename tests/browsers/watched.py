"""`shiguan`, but each page's first script keeps a list of errors. WebKit's driver tells of none."""

import tempfile
from pathlib import Path

from services.cli.main import main
from services.web import assets

_FIRST_SCRIPT = "js/theme.js"
_WATCH = """(() => {
  const note = (error) => {
    localStorage.errors = `${localStorage.errors ?? ""}${location.pathname}: ${error}\\n`;
  };
  const onError = ({ message, filename, lineno, target }) =>
    note(message ? `${message} at ${filename}:${lineno}` : `no ${target.src ?? target.href}`);
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (it) => note(`refused ${it.violatedDirective}`));
  console.error = (...words) => note(words.join(" "));
})();
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "first.js")
        script.write_text(_WATCH + assets.read_asset(_FIRST_SCRIPT), encoding="utf-8")
        assets._files()[_FIRST_SCRIPT] = script
        main()
