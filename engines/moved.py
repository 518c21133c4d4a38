"""Keeps the import paths of earlier releases working."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_MODULES = {
    "engines.kernels.dice": "engines.kernels.rng",
    "engines.kernels.intrinsics": "engines.compiler.intrinsics",
    "engines.kernels.jit": "engines.compiler.jit",
    "engines.kernels.record": "engines.compiler.record",
    "engines.kernels.vectors": "engines.compiler.vectors",
}
_NAMES = {"Rng": "Dice"}
"""Today's name, and the one that the old path gave it."""


class _MovedModules(MetaPathFinder, Loader):
    """A finder, rather than entries in `sys.modules`, so that nothing is imported until asked."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        for name, value in vars(importlib.import_module(_MODULES[module.__name__])).items():
            if not name.startswith("_"):
                setattr(module, _NAMES.get(name, name), value)


sys.meta_path.append(_MovedModules())
