"""Data files that ship inside this package. They are constants, like the code beside them."""

from importlib.resources import files


def packaged_text(path: str) -> str:
    return files("domain.soul_sync").joinpath(path).read_text("utf-8")
