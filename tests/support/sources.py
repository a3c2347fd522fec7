"""The product's own code as syntax trees, for tests that hold it against its texts."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]


@cache
def modules():
    paths = (p for top in ("domain", "projections", "services") for p in (ROOT / top).rglob("*.py"))
    return {p.relative_to(ROOT).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def kinds_of(*bases):
    """These classes' names, and those of all that derive from them."""
    classes = [n for m in modules().values() for n in m.body if isinstance(n, ast.ClassDef)]
    found = {each.name for each in classes if set(map(name_of, each.bases)) & set(bases)}
    return kinds_of(*bases, *found) if found - set(bases) else set(bases)


@cache
def all_calls(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def calls(tree, names):
    return [call for call in all_calls(tree) if name_of(call.func) in names]
