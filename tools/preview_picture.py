"""Draws the picture of a pasted link from the site's own art.

make programs && PATH=.venv/bin:$PATH python -m tools.preview_picture
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from services.web.assets import STATIC

# Some apps crop it to the square in the middle.
_PAGE = """<!doctype html><meta charset="utf-8"><base href="{static}/">
<link rel="stylesheet" href="css/tokens.css">
<style>
  body {{ margin: 0; height: 630px; overflow: hidden; background: var(--paper); color: var(--ink);
    display: grid; place-content: center; justify-items: center; gap: 24px; }}
  #hills {{ position: fixed; z-index: -1; left: 0; bottom: -30px; height: 420px; opacity: .3; }}
  #seal {{ position: absolute; width: 64px; margin: 96px 0 0 14px; rotate: 4deg; }}
  h1 {{ margin: 0; font: 190px/1 var(--brush); }}
  p {{ margin: -16px 0 8px 14px; font: 30px var(--serif); letter-spacing: 14px; }}
  b {{ display: inline-grid; place-content: center; width: 150px; height: 206px; margin: 0 -2px;
    border: 2px solid var(--line-strong); border-radius: 14px; background: var(--sheet);
    box-shadow: var(--shadow); font: 112px var(--brush); }}
</style>
<img id="hills" src="art/mountains.svg">
<h1>史官<img id="seal" src="art/seal.svg"></h1>
<p>SHIGUAN</p>
<div>
  <b style="color: var(--seal); rotate: -10deg; translate: 0 16px">杀</b>
  <b style="color: var(--indigo)">闪</b>
  <b style="color: var(--plum); rotate: 10deg; translate: 0 16px">魂</b>
</div>
"""


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "picture.html")
        source.write_text(_PAGE.format(static=STATIC.as_uri()), encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.goto(source.as_uri())
        page.evaluate("document.fonts.ready")
        page.screenshot(path=STATIC / "art" / "preview.jpg", quality=85)


if __name__ == "__main__":
    main()
