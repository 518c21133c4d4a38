"""The decorators that compile a function, and all that we need from Numba's insides.

`@entry` marks a function that Python calls: it releases the GIL and is cached on disk. `@compiled`
and `@inlined` mark functions that only compiled code calls. None of them may allocate, which is
what lets Numba skip reference counting. Avoid `:=` in them: Numba can fail to type it.
"""

import functools
import hashlib
import itertools
import pickle
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

from numba import types
from numba.core import bytecode, caching, compiler, event, serialize
from numba.core.registry import CPUDispatcher

from engines.search.compiler import cache
from engines.search.compiler.libraries import EntryPipeline, PartPipeline

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INTERNAL_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True}
INLINED_OPTIONS = {**_INTERNAL_OPTIONS, "forceinline": True}

entries_used: set[str] = set()
"""These are the cache entries that this process has loaded or compiled."""
_functions: set[object] = set()

# Numba names machine-code symbols by a counter that starts at 1 in every process. Without this,
# one algorithm compiled for two games in two processes could clash once both are loaded.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


def entry(function: Function) -> Function:
    _functions.add(function)
    dispatcher = CPUDispatcher(
        function, targetoptions={**_OPTIONS, "nogil": True}, pipeline_class=EntryPipeline
    )
    dispatcher._cache = _CheckedCache(function)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    _functions.add(function)
    return cast(
        Function,
        _InternalDispatcher(
            function, targetoptions=dict(_INTERNAL_OPTIONS), pipeline_class=PartPipeline
        ),
    )


def inlined(function: Function) -> Function:
    _functions.add(function)
    return cast(
        Function,
        _InternalDispatcher(
            function, targetoptions=dict(INLINED_OPTIONS), pipeline_class=PartPipeline
        ),
    )


def reporting_progress(report: Callable[[float], object]) -> AbstractContextManager[object]:
    """Within it, `report` is told the share of our loaded functions that have been compiled."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            pass

        def on_end(self, ended: Any) -> None:
            done.add(ended.data["dispatcher"].py_func)
            report(len(done & _functions) / len(_functions))

    done: set[object] = set()
    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))


def _widened(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    plain = map(types.unliteral, arguments)
    return tuple(
        types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind
        for kind in plain
    )


class _InternalDispatcher(CPUDispatcher):  # type: ignore[misc]
    """It passes every integer as an int64.

    Numba would compile one copy for each width and each constant, which is slow, and a cached
    recursive function that calls another copy of itself crashes the process that loads it.
    """

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        return super().get_call_template(_widened(args), kws)

    def fold_argument_types(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        """Numba asks this at each recursive call, and then infers the whole function's types again.

        It only wants the type of the result, for which once is enough.
        """
        inference = self.typingctx.callstack.findfirst(self.py_func).typeinfer
        inference.return_types_from_partial = functools.cache(inference.return_types_from_partial)
        return super().fold_argument_types(_widened(args), kws)

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"{self.__name__} can only be called from compiled code")


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature, so that processes compiling at once share no index."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        name = self._entry_name(signature, context.codegen())
        content = cache.read(name)
        if content is None:
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        # Such code holds addresses that are only good in this process.
        assert not result.library.has_dynamic_globals, "pass large tables as data"
        cache.write(self._entry_name(signature, result.codegen), serialize.dumps(result._reduce()))

    def _entry_name(self, signature: Any, codegen: Any) -> str:
        key = repr((self._function.__module__, signature, codegen.magic_tuple()))
        name = f"{self._function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.bin"
        entries_used.add(name)
        return name
