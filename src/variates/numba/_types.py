"""Numba's types for our objects, and the ways in and out of compiled code."""

from abc import ABC
from typing import Any

from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.imputils import lower_constant
from numba.extending import NativeValue, box, intrinsic, models, register_model, typeof_impl, unbox

from variates import Generator, __version__
from variates._numba_hooks import HOME_PAGES, LAYOUT, TableView
from variates.numba._machine_code import INT, POINTER, VOID, call, function


class _Type(types.Type):
    def __init__(self, name: str) -> None:
        # Code that another version cached does not match. It has these offsets built in.
        self.version = f"{__version__} {HOME_PAGES}"
        super().__init__(name)

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.version


class GeneratorType(_Type):
    pass


class StreamsType(_Type):
    pass


class SamplerType(_Type):
    def __init__(self, integer: bool) -> None:
        self.integer = integer
        super().__init__(f"variates.sampler({'int64' if integer else 'float64'})")


generator_type = GeneratorType("variates.Generator")
streams_type = StreamsType("variates.Streams")
typeof_impl.register(Generator, lambda value, context: generator_type)


class _AnySampler(ABC):  # noqa: B024
    """Stands for the samplers' base class, which would load SciPy in every user of Numba."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return any(base.__module__ == "variates.samplers._base" for base in other.__mro__)


typeof_impl.register(_AnySampler, lambda value, context: SamplerType(TableView(value).integer))


@register_model(GeneratorType)
@register_model(SamplerType)
class _CountedPointer(models.StructModel):
    """A variates_stream or a variates_table, and what keeps it alive."""

    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("pointer", types.voidptr), ("meminfo", types.MemInfoPointer(types.voidptr))]
        super().__init__(manager, kind, members)


@register_model(StreamsType)
class _Key(models.StructModel):
    """A variates_streams, by value."""

    def __init__(self, manager: Any, kind: Any) -> None:
        words = [(f"word{j}", types.uint64) for j in range(LAYOUT["streams_words"])]
        super().__init__(manager, kind, words)


@lower_constant(GeneratorType)
@lower_constant(StreamsType)
@lower_constant(SamplerType)
def _refuse_global(context: Any, builder: Any, kind: Any, value: Any) -> None:
    raise errors.TypingError(f"pass the {kind} as an argument: it cannot be a global or a constant")


def pointer_of(builder: Any, value: Any) -> Any:
    return builder.extract_value(value, 0)


def _counted_stream(context: Any, builder: Any, stream: Any) -> Any:
    # manage_memory is the third function in Numba's nrt_external.h.
    manage_memory = ir.FunctionType(POINTER, [POINTER, POINTER]).as_pointer()
    functions = builder.bitcast(context.nrt.get_nrt_api(builder), manage_memory.as_pointer())
    drop = builder.bitcast(function(builder, "drop", VOID, [POINTER]), POINTER)
    meminfo = builder.call(builder.load(builder.gep(functions, [INT(2)])), [stream, drop])
    return cgutils.make_anonymous_struct(builder, [stream, meminfo])


@unbox(GeneratorType)
def _acquire(kind: Any, generator: Any, c: Any) -> Any:
    """The generator stays locked until the call ends. A copy that is kept then draws unbuffered."""
    stream = call(c.builder, "borrow", POINTER, generator)
    result = cgutils.alloca_once(c.builder, c.context.get_value_type(kind))
    with cgutils.if_likely(c.builder, cgutils.is_not_null(c.builder, stream)):
        c.builder.store(_counted_stream(c.context, c.builder, stream), result)

    def release() -> None:
        # Numba leaves out the clean-up of a list's items, so only this decides to take the lock.
        stream.replace_callee(function(c.builder, "acquire", POINTER, [POINTER]))
        call(c.builder, "release", INT, stream)

    failed = cgutils.is_null(c.builder, stream)
    return NativeValue(c.builder.load(result), is_error=failed, cleanup=release)


@box(GeneratorType)
def _box_generator(kind: Any, value: Any, c: Any) -> Any:
    generator = call(c.builder, "generator_of", c.pyapi.pyobj, pointer_of(c.builder, value))
    c.context.nrt.decref(c.builder, kind, value)
    return generator


@unbox(StreamsType)
def _unbox_streams(kind: Any, streams: Any, c: Any) -> Any:
    key = cgutils.alloca_once(c.builder, c.context.get_value_type(kind))
    status = call(c.builder, "streams_of", INT, streams, key)
    return NativeValue(c.builder.load(key), is_error=cgutils.is_not_null(c.builder, status))


@intrinsic
def open_stream(typing_context: Any, streams: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        key = cgutils.alloca_once_value(builder, arguments[0])
        stream = call(builder, "open", POINTER, key, arguments[1])
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, stream)):
            context.call_conv.return_user_exc(builder, MemoryError)
        return _counted_stream(context, builder, stream)

    return generator_type(streams_type, types.uint64), generate


@unbox(SamplerType)
def _unbox_sampler(kind: Any, sampler: Any, c: Any) -> Any:
    table = cgutils.alloca_once(c.builder, POINTER)
    view = call(c.builder, "view_of", c.pyapi.pyobj, sampler, table)
    result = cgutils.create_struct_proxy(kind)(c.context, c.builder)
    with cgutils.if_likely(c.builder, cgutils.is_not_null(c.builder, view)):
        result.pointer = c.builder.load(table)
        result.meminfo = c.pyapi.nrt_meminfo_new_from_pyobject(result.pointer, view)
        c.pyapi.decref(view)
    return NativeValue(result._getvalue(), is_error=cgutils.is_null(c.builder, view))
