"""`shiguan`, but each page's first script keeps a list of errors. WebKit's driver tells of none."""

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
    read_asset = assets.read_asset
    assets.read_asset = lambda name: (_WATCH if name == _FIRST_SCRIPT else "") + read_asset(name)
    main()
