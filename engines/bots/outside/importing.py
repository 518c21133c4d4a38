"""Imports the modules beside a user's bot from a run's snapshot, and not from the disk."""

import linecache
import sys
import time
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import ModuleType

from engines.bots.snapshot import Snapshot


class EditedModuleError(BaseException):
    """The bot is not at fault, and must not be able to catch this as it would an ImportError."""


def _edited_at(origin: str) -> float:
    """A module inside a zip file has no time of its own, and counts as old."""
    return Path(origin).stat().st_mtime if Path(origin).is_file() else 0.0


def execute(source: bytes, module: ModuleType) -> None:
    """Run source code in a module, so that tracebacks quote it whatever its file now holds."""
    file = str(module.__file__)
    code = compile(source, file, "exec")
    # An entry without a modification time is never checked against the disk.
    linecache.cache[file] = (len(source), None, decode_source(source).splitlines(True), file)
    exec(code, vars(module))


class SnapshotImporter(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self.snapshot = Snapshot()

    def install(self) -> None:
        if self not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Search the folders in Python's own order, so that an installed module still wins."""
        leaf = name.rpartition(".")[2]
        for folder in sys.path if path is None else path:
            package = Path(folder, leaf, "__init__.py")
            if package in self.snapshot.sources:
                folders = [str(package.parent)]
                return spec_from_file_location(
                    name, package, loader=self, submodule_search_locations=folders
                )
            if (module := Path(folder, f"{leaf}.py")) in self.snapshot.sources:
                return spec_from_file_location(name, module, loader=self)
            found = PathFinder.find_spec(name, [folder])
            if found is not None and found.loader is not None:
                self._refuse_if_edited(found.origin if found.has_location else None)
                return None
        return None

    def _refuse_if_edited(self, origin: str | None) -> None:
        began = self.snapshot.taken_at
        if origin and began and began < _edited_at(origin) <= time.time():
            raise EditedModuleError(origin)

    def exec_module(self, module: ModuleType) -> None:
        execute(self.snapshot.sources[Path(str(module.__file__))], module)
