"""Folders of packs, and the games of this process with and without them."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from domain.games import GAMES
from infra.packs import load_packs

EXAMPLE = Path(__file__).parents[2] / "examples" / "pack"
WITH_EXAMPLE = {"packs": ["standard", "example"]}


def packs_folder(folder, edits=()):
    """With a copy of the example. Each edit is a file's name, a text in it and its replacement."""
    shutil.copytree(EXAMPLE, folder / "example", ignore=shutil.ignore_patterns("__pycache__"))
    for name, old, new in edits:
        path = folder / "example" / name
        text = path.read_text(encoding="utf-8")
        assert old in text, (name, old)
        path.write_text(text.replace(old, new), encoding="utf-8")
    return folder


def with_packs(settings, folder):
    return replace(settings, packs_folder=str(folder))


@contextmanager
def installed(folder):
    """Whatever is loaded meanwhile, the registry then has the very games that it had."""
    with patch.dict(GAMES):
        try:
            load_packs(folder)
            yield folder
        finally:
            load_packs("")


def only_the_example(game):
    """Options under which every seat of a table for two has one of the example's generals."""
    banned = [each.id for each in game.catalog(None).characters if each.pack == "standard"]
    return WITH_EXAMPLE | {"free_pick": True, "banned": banned}
