"""Finds the packs that an operator has installed. Their code runs with all of Shiguan's rights."""

import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Final

import domain
from domain.games import Pack
from domain.kernel.packs import BadPack

GROUP: Final = "shiguan.packs"


def find_packs(folder: str = "") -> list[Pack]:
    """Those with an entry point, and each package inside `folder`. Raises `BadPack`."""
    packs = [_loaded(each.value, each.load) for each in entry_points(group=GROUP)]
    return packs + [_loaded(str(x), partial(_import_pack, x)) for x in _packages_in(folder)]


def _packages_in(folder: str) -> Iterator[Path]:
    if not folder:
        return
    if not Path(folder).is_dir():
        raise BadPack(f"{folder}: there is no such folder of packs")
    for path in sorted(Path(folder).resolve().iterdir()):
        if (path / "__init__.py").is_file():
            yield path / "__init__.py"
        elif path.suffix == ".py" or any(path.glob("*.py")):
            raise BadPack(f"{path}: a pack is a folder with an __init__.py")


def _import_pack(init: Path) -> object:
    name = f"shiguan_pack_{init.parent.name.encode().hex()}"
    for stale in [each for each in sys.modules if each.partition(".")[0] == name]:
        del sys.modules[stale]
    spec = spec_from_file_location(name, init)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, "pack", None)


def _loaded(where: str, load: Callable[[], object]) -> Pack:
    try:
        pack = load()
    except BadPack:
        raise
    except SyntaxError as error:
        raise BadPack(f"{error.filename or where}:{error.lineno}: {error.msg}") from error
    except Exception as error:
        raise BadPack(f"{place_of(error) or where}: {type(error).__name__}: {error}") from error
    if not isinstance(pack, Pack):
        raise BadPack(f"{where}: it needs a line `pack = Pack(...)`")
    return pack


def place_of(error: BaseException) -> str | None:
    """The innermost file and line of its traceback that belongs to a module which uses the kit."""
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_of_a_pack(frame.f_globals.get("__name__", ""))
    ]
    return places[-1] if places else None


def _is_of_a_pack(module: str) -> bool:
    top = module.partition(".")[0]
    ours = (domain.__name__, "infra", "services", "click", *sys.stdlib_module_names)
    return top not in ours or ".packs." in module
