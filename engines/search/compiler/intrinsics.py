"""Machine instructions that Python cannot spell."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

as_int = cast(Callable[[Any], int], np.int64)
"""It widens to 64 signed bits.

Numba's `int()` keeps the width, and unsigned types are contagious.
"""

_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)


def _bit_instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(typing_context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, _, args: emit(builder, args[0])

    instruction: Callable[[int], int] = intrinsic(declare)
    return instruction


count_bits = _bit_instruction(lambda builder, bits: builder.ctpop(bits))
trailing_zeros = _bit_instruction(lambda builder, bits: builder.cttz(bits, _ZERO_IS_DEFINED))
leading_zeros = _bit_instruction(lambda builder, bits: builder.ctlz(bits, _ZERO_IS_DEFINED))


def _declare_atomic_load(typing_context: Any, flag: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(flag)(context, builder, args[0]).data
        return builder.load_atomic(data, "monotonic", 8)

    return types.int64(flag), emit


atomic_load: Callable[[Any], int] = intrinsic(_declare_atomic_load)
"""Read the first int64 of an array. A plain read would be hoisted out of the search's loop."""


def _declare_rotate_right(typing_context: Any, bits: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = args[0].type
        shift = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [word] * 3), "llvm.fshr.i64"
        )
        return builder.call(shift, [args[0], args[0], args[1]])

    return types.int64(types.int64, types.int64), emit


rotate_right: Callable[[int, int], int] = intrinsic(_declare_rotate_right)
"""The count is taken modulo 64, so a negative one rotates left."""


def _declare_prefetch(typing_context: Any, item: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_array = isinstance(item, types.Array)
        address = context.make_array(item)(context, builder, args[0]).data if is_array else args[0]
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # Read, keep, data.
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), *flags])

    return types.void(item), emit


prefetch: Callable[[Any], None] = intrinsic(_declare_prefetch)
"""Start to fetch a record or an array's first cache line from memory, for use a little later."""
