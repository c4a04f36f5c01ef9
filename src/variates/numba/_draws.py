"""Intrinsics that draw one variate or fill an array."""

from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic

from variates.numba._machine_code import (
    INT,
    POINTER,
    SIZE,
    WORD,
    call,
    draw,
    field,
    raise_if_refused,
)
from variates.numba._types import pointer_of


def _memory_of(context: Any, builder: Any, kind: Any, value: Any) -> tuple[Any, Any]:
    """The item count and data of a contiguous array."""
    array = context.make_array(kind)(context, builder, value)
    return array.nitems, builder.bitcast(array.data, POINTER)


@intrinsic
def draw_bits(typing_context: Any, rng: Any, law: Any, params: Any) -> Any:
    """One variate's bits, for a tuple of float64 and int64 parameters."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = [builder.bitcast(x, WORD) for x in cgutils.unpack_tuple(builder, arguments[2])]
        stream = pointer_of(builder, arguments[0])
        return draw(context, builder, stream, arguments[1], bits, len(bits))

    return types.int64(rng, types.intp, params), generate


@intrinsic
def fill(typing_context: Any, rng: Any, law: Any, params: Any, out: Any) -> Any:
    """Each parameter is a scalar, or a contiguous array of out's size."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointers, arrays = cgutils.alloca_once(builder, POINTER, size=4), 0
        for j, value in enumerate(cgutils.unpack_tuple(builder, arguments[2])):
            if isinstance(params[j], types.Array):
                arrays |= 1 << j
                _, data = _memory_of(context, builder, params[j], value)
            else:
                data = builder.bitcast(cgutils.alloca_once_value(builder, value), POINTER)
            builder.store(data, builder.gep(pointers, [INT(j)]))
        stream = pointer_of(builder, arguments[0])
        options = INT(arrays), INT(int(out.dtype == types.float32))
        memory = _memory_of(context, builder, out, arguments[3])
        call(builder, "fill", INT, stream, arguments[1], pointers, *options, *memory)
        raise_if_refused(context, builder, stream)

    return types.none(rng, types.int32, params, out), generate


@intrinsic
def sample_bits(typing_context: Any, rng: Any, sampler: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stream, table = (pointer_of(builder, value) for value in arguments)
        slot = builder.zext(builder.load(field(builder, table, INT, "slot")), SIZE)
        bits = [builder.load(field(builder, table, WORD, "serial")), builder.ptrtoint(table, WORD)]
        return draw(context, builder, stream, slot, bits, 1)

    return types.int64(rng, sampler), generate


@intrinsic
def fill_sample(typing_context: Any, rng: Any, sampler: Any, out: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        stream, table = (pointer_of(builder, value) for value in arguments[:2])
        memory = _memory_of(context, builder, out, arguments[2])
        call(builder, "fill_table", INT, stream, table, *memory)

    return types.none(rng, sampler, out), generate


@intrinsic
def shuffle_in_python(typing_context: Any, rng: Any, array: Any, axis: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        python = context.get_python_api(builder)
        environment = context.get_env_manager(builder)
        gil = python.gil_ensure()
        context.nrt.incref(builder, array, arguments[1])  # boxing takes a reference
        boxed = python.from_native_value(array, arguments[1], environment)
        error = call(
            builder, "shuffle", INT, pointer_of(builder, arguments[0]), boxed, arguments[2]
        )
        python.decref(boxed)
        python.gil_release(gil)
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, error)):
            context.call_conv.return_exc(builder)

    return types.none(rng, array, types.intp), generate
