"""Imports the modules beside a user's bot from a run's snapshot, and not from the disk."""

import linecache
import sys
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import ModuleType


def execute(source: bytes, module: ModuleType) -> None:
    """Run source code in a module, so that tracebacks quote it whatever its file now holds."""
    file = str(module.__file__)
    code = compile(source, file, "exec")
    # An entry without a modification time is never checked against the disk.
    linecache.cache[file] = (len(source), None, decode_source(source).splitlines(True), file)
    exec(code, vars(module))


class SnapshotImporter(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self.sources: Mapping[Path, bytes] = {}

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
            if package in self.sources:
                folders = [str(package.parent)]
                return spec_from_file_location(
                    name, package, loader=self, submodule_search_locations=folders
                )
            if (module := Path(folder, f"{leaf}.py")) in self.sources:
                return spec_from_file_location(name, module, loader=self)
            found = PathFinder.find_spec(name, [folder])
            if found is not None and found.loader is not None:
                return None
        return None

    def exec_module(self, module: ModuleType) -> None:
        execute(self.sources[Path(str(module.__file__))], module)
