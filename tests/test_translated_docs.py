"""The operator's pages in Chinese give the same commands and settings as the English."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = r"(?ms)^```.*?^```"


def outline(name):
    """For each section: its blocks, what it sets as code, and how many rows its tables have."""
    text = (DOCS / name).read_text(encoding="utf-8")
    return [
        (
            re.findall(BLOCK, section),
            sorted(set(re.findall(r"`([^`]+)`", re.sub(BLOCK, "", section)))),
            section.count("\n|"),
        )
        for section in re.split(r"(?m)^##+ ", text)
    ]


@pytest.mark.parametrize("page", ["hosting", "admin"])
def test_each_section_has_the_same_commands_settings_and_rows(page):
    assert outline(f"{page}.zh.md") == outline(f"{page}.md")
    for one, other in ((f"{page}.md", f"{page}.zh.md"), (f"{page}.zh.md", f"{page}.md")):
        assert f"]({other})" in (DOCS / one).read_text(encoding="utf-8")
