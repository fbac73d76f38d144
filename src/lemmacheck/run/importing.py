"""Importing a catalogue's files.

Each is a module of one private package that mirrors the file system. So relative imports work with or without an
`__init__.py`, and no file's name can collide with another's or with an installed module's.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote

PACKAGE = "_lemmacheck_files"


class _Finder:
    def __init__(self) -> None:
        self.packages: set[Path] = set()
        """Folders whose `__init__.py` is run: those that hold a loaded file, and the packages around them."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        top, *parts = name.split(".")
        if top != PACKAGE:
            return None
        place = Path(*map(unquote, parts))
        if parts and (file := Path(f"{place}.py")).is_file() and not self._is_folder(place):
            return spec_from_file_location(name, file)
        if (place / "__init__.py").is_file() and (place in self.packages or place.parent in self.packages):
            return spec_from_file_location(name, place / "__init__.py")
        folder = ModuleSpec(name, None)
        folder.submodule_search_locations = [str(place)] if parts else []
        return folder if place.is_dir() else None

    def _is_folder(self, place: Path) -> bool:
        return any(folder.is_relative_to(place) for folder in self.packages)


_finder = _Finder()


def module_name(place: Path) -> str:
    escapes = {ord(c): f"%{ord(c):02X}" for c in "%./\\:"}
    return ".".join([PACKAGE, *(part.translate(escapes) for part in place.parts)])


def load(file: Path, root: Path) -> ModuleType:
    """The module of a file, given by its absolute path. It may also import the project's own code, from `root`."""
    if _finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _finder)
    if str(root) not in sys.path:
        sys.path.append(str(root))
    _finder.packages.add(file.parent)
    for folder in file.parent.parents:
        if not (folder / "__init__.py").is_file():
            break
        _finder.packages.add(folder)
    name = module_name(file.parent if file.name == "__init__.py" else file.with_suffix(""))
    # Bytecode is taken to be fresh if the size and the second of the last change agree, which can hide an edit.
    wrote, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with redirect_stdout(sys.stderr):
            return import_module(name)
    finally:
        sys.dont_write_bytecode = wrote


def shown(file: str | Path) -> str:
    """A path as a user would write it from the current folder."""
    path, here = Path(os.path.abspath(file)), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
