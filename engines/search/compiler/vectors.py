"""Vectors of 32 numbers, for compiled code. LLVM turns them into whatever SIMD the machine has.

Numba widens small integers before it computes, which defeats its own vectoriser on networks.
Vectors add, subtract and multiply with each other and with a number. Nothing here reorders float
arithmetic, so results are the same on every machine.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 32
_AVX2_SHORTS = 16

Vector = Any


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        self.is_float = isinstance(item, types.Float)
        super().__init__(f"vector({item})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(
            manager, kind, ir.VectorType(manager.lookup(kind.item).get_value_type(), LANES)
        )


def _instruction(declare: Callable[..., Any]) -> Callable[..., Any]:
    instruction: Callable[..., Any] = intrinsic(declare)
    return instruction


def _order(lanes: Any) -> Any:
    return ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), list(lanes))


def _shuffle(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, _order(lanes))


def _address(context: Any, builder: Any, row_type: Any, row: Any) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, context.get_value_type(_VectorType(row_type.dtype)).as_pointer())


def _as_vector(context: Any, builder: Any, value: Any, kind: Any, wanted: _VectorType) -> Any:
    if kind == wanted:
        return value
    blank = context.get_value_type(wanted)(ir.Undefined)
    first = builder.insert_element(
        blank, context.cast(builder, value, kind, wanted.item), cgutils.int32_t(0)
    )
    return _shuffle(builder, first, [0] * LANES)


def _is_above(builder: Any, kind: _VectorType, vector: Any, other: Any) -> Any:
    return (builder.fcmp_ordered if kind.is_float else builder.icmp_signed)(">", vector, other)


@_instruction
def load(typing_context: Any, row: Any) -> Any:
    """Return the 32 numbers of a contiguous row."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0]), align=1)

    return _VectorType(row.dtype)(row), emit


@_instruction
def store(typing_context: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, row, args[0]), align=1)

    return types.void(row, _VectorType(row.dtype)), emit


@_instruction
def zeros_like(typing_context: Any, vector: Any) -> Any:
    return vector(vector), lambda context, builder, signature, args: args[0].type(None)


@_instruction
def where_positive(typing_context: Any, test: Any, vector: Any) -> Any:
    """Return `vector` in the lanes where `test` is above zero, and zero in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_positive = _is_above(builder, test, args[0], args[0].type(None))
        return builder.select(is_positive, args[1], args[1].type(None))

    return vector(test, vector), emit


@_instruction
def relu(typing_context: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(_is_above(builder, vector, args[0], zero), args[0], zero)

    return vector(vector), emit


@_instruction
def absolute(typing_context: Any, vector: Any) -> Any:
    """Return the magnitudes of a float vector's lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(args[0].type, [args[0].type])
        fabs = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f32")
        return builder.call(fabs, args)

    return vector(vector), emit


@_instruction
def lanes_above(typing_context: Any, vector: Any, number: Any) -> Any:
    """Return one bit for each lane that is above a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = _is_above(
            builder, vector, args[0], _as_vector(context, builder, args[1], number, vector)
        )
        return builder.zext(builder.bitcast(lanes, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(vector, number), emit


@_instruction
def to_floats(typing_context: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], context.get_value_type(signature.return_type))

    return _VectorType(types.float32)(vector), emit


def _sum_of_lanes(builder: Any, sums: Any, add: Callable[[Any, Any], Any]) -> Any:
    while (half := sums.type.count // 2) > 0:
        sums = add(
            _shuffle(builder, sums, range(half)), _shuffle(builder, sums, range(half, 2 * half))
        )
    return builder.extract_element(sums, cgutils.int32_t(0))


@_instruction
def total(typing_context: Any, vector: Any) -> Any:
    """Return the sum of a float vector's lanes."""
    return vector.item(vector), lambda context, builder, signature, args: _sum_of_lanes(
        builder, args[0], builder.fadd
    )


def _multiply_pairs(context: Any, builder: Any, first: Any, second: Any) -> Any:
    """Multiply 16-bit lanes, and add neighbouring products in 32 bits."""
    count = first.type.count
    if "+avx2" not in context.codegen().magic_tuple()[2]:
        wide = ir.VectorType(cgutils.int32_t, count)
        products = builder.mul(builder.sext(first, wide), builder.sext(second, wide))
        return builder.add(*(_shuffle(builder, products, range(odd, count, 2)) for odd in (0, 1)))
    # That is one instruction, but LLVM fails to see so when an operand is a repeated pair.
    if count == _AVX2_SHORTS:
        kind = ir.FunctionType(ir.VectorType(cgutils.int32_t, count // 2), [first.type] * 2)
        instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx2.pmadd.wd")
        return builder.call(instruction, [first, second])
    low, high = (
        _multiply_pairs(
            context, builder, *(_shuffle(builder, one, half) for one in (first, second))
        )
        for half in (range(count // 2), range(count // 2, count))
    )
    return builder.shuffle_vector(low, high, _order(range(count // 2)))


@_instruction
def dot(typing_context: Any, first: Any, second: Any) -> Any:
    """Return the dot product of two 16-bit vectors. It must be within 32 bits."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = _sum_of_lanes(builder, _multiply_pairs(context, builder, *args), builder.add)
        return builder.sext(whole, ir.IntType(64))

    return types.int64(first, second), emit


@_instruction
def weigh_pair(typing_context: Any, weights: Any, inputs: Any, pair: Any) -> Any:
    """Multiply two neighbouring 16-bit inputs by each lane's two weights, and add in 32 bits."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        doubled, wide = ir.VectorType(ir.IntType(16), 2 * LANES), signature.return_type
        rows = builder.bitcast(_address(context, builder, weights, args[0]), doubled.as_pointer())
        start = builder.bitcast(
            _address(context, builder, inputs, args[1]), cgutils.int32_t.as_pointer()
        )
        both = builder.load(builder.gep(start, [args[2]]), align=1)
        repeated = builder.bitcast(_as_vector(context, builder, both, types.int32, wide), doubled)
        return _multiply_pairs(context, builder, builder.load(rows, align=1), repeated)

    return _VectorType(types.int32)(weights, inputs, types.int64), emit


@_instruction
def to_shorts(typing_context: Any, vector: Any) -> Any:
    """Return floats as 16-bit integers, rounded toward zero. They must be within 16 bits."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = builder.fptosi(args[0], ir.VectorType(cgutils.int32_t, LANES))
        return builder.trunc(whole, context.get_value_type(signature.return_type))

    return _VectorType(types.int16)(vector), emit


@_instruction
def maximum(typing_context: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        other = _as_vector(context, builder, args[1], second, first)
        return builder.select(_is_above(builder, first, args[0], other), args[0], other)

    return first(first, second), emit


@_instruction
def minimum(typing_context: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        other = _as_vector(context, builder, args[1], second, first)
        return builder.select(_is_above(builder, first, args[0], other), other, args[0])

    return first(first, second), emit


@_instruction
def high_product(typing_context: Any, first: Any, second: Any) -> Any:
    """Multiply 16-bit lanes, and divide by 2**16, rounding down."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.VectorType(cgutils.int32_t, LANES)
        factors = args[0], _as_vector(context, builder, args[1], second, first)
        products = builder.mul(*(builder.sext(one, wide) for one in factors))
        return builder.trunc(builder.ashr(products, wide([16] * LANES)), args[0].type)

    return first(first, second), emit


def _define(operators: tuple[Any, ...], name: str) -> None:
    def type_of_result(vector: Any, other: Any) -> Any:
        return vector if isinstance(vector, _VectorType) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, other = signature.args
        second = _as_vector(context, builder, args[1], other, vector)
        return getattr(builder, f"f{name}" if vector.is_float else name)(args[0], second)

    for one in operators:
        type_callable(one)(lambda typing_context: type_of_result)
        lower_builtin(one, _VectorType, types.Any)(emit)


_define((operator.add, operator.iadd), "add")
_define((operator.sub, operator.isub), "sub")
_define((operator.mul,), "mul")
