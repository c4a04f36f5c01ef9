"""The methods that compiled code may call. A method that is not here is a typing error."""

import inspect
import operator
from typing import Any

import numpy as np
from numba.core import types
from numba.core.errors import TypingError
from numba.extending import overload, overload_method
from numba.np.numpy_support import as_dtype, is_nonelike

from variates import Generator
from variates._capi import LAWS
from variates._listed_laws import ListedLaw
from variates.numba._draws import draw_bits, fill, fill_sample, sample_bits, shuffle_in_python
from variates.numba._types import GeneratorType, SamplerType, StreamsType, open_stream

# Not strict: an implementation need not repeat the annotations of its overload.
OPTIONS = {"strict": False, "jit_options": {"forceinline": True}}
# Their float32 values are not just the float64 ones, rounded.
OWN_FLOAT32 = ("open_uniform", "uniform")


def _element_type(kind: Any) -> Any:
    """Of an array, a scalar, or an omitted argument's value."""
    if isinstance(kind, types.Omitted) or not isinstance(kind, types.Type):
        return types.float64 if isinstance(getattr(kind, "value", kind), float) else types.int64
    return kind.dtype if isinstance(kind, types.Array) else types.unliteral(kind)


def _check_param(method: str, name: str, kind: Any, integer: bool) -> None:
    allowed = (types.Integer, types.Boolean, *(() if integer else (types.Float,)))
    if not isinstance(_element_type(kind), allowed):
        wanted = "an integer" if integer else "a real number"
        raise TypingError(f"{method}: {name} must be {wanted} or an array of them, not {kind}")


def _result_type(method: str, dtype: Any, default: type, *others: type) -> Any:
    if is_nonelike(dtype):
        return default
    if isinstance(dtype, types.NumberClass | types.DType):
        result = as_dtype(dtype.dtype).type
        if any(np.issubdtype(result, allowed) for allowed in (default, *others)):
            return result
    raise TypingError(f"{method}: dtype {dtype} is not supported in Numba")


def _refuse_options(method: str, /, **options: Any) -> None:
    for name, kind in options.items():
        if not is_nonelike(kind):
            raise TypingError(f"{method}: {name}= is not supported in Numba")


def spread(param: Any, shape: Any, dtype: Any) -> Any:
    """In compiled code: a scalar of that dtype, or a contiguous array of that shape and dtype."""


@overload(spread, **OPTIONS)
def _spread(param: Any, shape: Any, dtype: Any) -> Any:
    if not isinstance(param, types.Array):
        return lambda param, shape, dtype: dtype(param)
    if param.dtype == dtype.dtype:
        return lambda param, shape, dtype: np.ascontiguousarray(np.broadcast_to(param, shape))
    return lambda param, shape, dtype: np.ascontiguousarray(
        np.broadcast_to(param.astype(dtype), shape)
    )


def _define(name: str, signature: str, body: list[str], **more: Any) -> Any:
    """Numba matches arguments by name, so functions are written out for each method."""
    namespace = {"np": np, "draw_bits": draw_bits, "fill": fill, "spread": spread, **more}
    namespace["__name__"] = __name__
    exec(f"def {name}({signature}):" + "".join(f"\n    {line}" for line in body), namespace)
    return namespace[name]


def _drawing(
    law: ListedLaw, values: list[str], kinds: list[Any], size: Any, result: Any
) -> list[str]:
    """The lines that draw from `law`, with the expressions `values` as its parameters."""
    casts = ["np.int64" if integer else "np.float64" for integer in law.params.values()]
    arrays = [x for x, kind in zip(values, kinds, strict=False) if isinstance(kind, types.Array)]
    scalar, float32 = is_nonelike(size) and not arrays, result is np.float32
    if scalar and not (float32 and law.name in OWN_FLOAT32):
        number = LAWS["random_float32"].number if float32 and law.name == "random" else law.number
        params = "".join(f"{cast}({x}), " for cast, x in zip(casts, values, strict=True))
        view = "" if law.integer else ".view(np.float64)"
        return [f"return result(np.int64(draw_bits(rng, {number}, ({params}))){view})"]

    shapes = ", ".join(f"{x}.shape" for x in arrays)
    shape = "1" if scalar else f"np.broadcast_shapes({shapes})" if is_nonelike(size) else "size"
    params = "".join(f"spread({x}, out.shape, {c}), " for c, x in zip(casts, values, strict=True))
    narrowed = law.integer and result is not np.int64
    return [
        f"out = np.empty({shape}, {'np.int64' if narrowed else 'result'})",
        f"fill(rng, {law.number}, ({params}), out)",
        "return " + ("out[0]" if scalar else "out.astype(result)" if narrowed else "out"),
    ]


def _overload_law(law: ListedLaw) -> None:
    declared = inspect.signature(getattr(Generator, law.name)).parameters
    params = "".join(f"{declared[name]}, " for name in law.params)
    signature = f"rng, {params}size=None, dtype=None, method=None, out=None"

    def choose(rng: Any, size: Any, dtype: Any, method: Any, out: Any, **kinds: Any) -> Any:
        _refuse_options(law.name, method=method, out=out)
        for name, integer in law.params.items():
            _check_param(law.name, name, kinds[name], integer)
        allowed = (np.int64,) if law.integer else (np.float64, np.float32)
        result = _result_type(law.name, dtype, *allowed)
        body = _drawing(law, list(law.params), [kinds[name] for name in law.params], size, result)
        return _define(law.name, signature, body, result=result)

    typing = _define(law.name, signature, ["return choose(**locals())"], choose=choose)
    overload_method(GeneratorType, law.name, **OPTIONS)(typing)


for _law in LAWS.values():
    if hasattr(Generator, _law.name):
        _overload_law(_law)


def _outside(x: str, kind: Any, least: int, most: int) -> str:
    """A test in x's own type, because Numba compares mixed signs as floats."""
    own = as_dtype(_element_type(kind))
    limits = np.iinfo(np.uint8 if own.kind == "b" else own)
    tests = [f"{x} < np.{limits.dtype}({least})"] if least > limits.min else []
    tests += [f"{x} > np.{limits.dtype}({most})"] if most < limits.max else []
    template = "np.any({})" if isinstance(kind, types.Array) else "{}"
    return " or ".join(map(template.format, tests)) or "False"


@overload_method(GeneratorType, "integers", **OPTIONS)
def _integers(
    rng: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = None, endpoint: Any = False
) -> Any:
    result = _result_type("integers", dtype, np.int64, np.integer, np.bool_)
    least, most = (0, 1) if result is np.bool_ else (np.iinfo(result).min, np.iinfo(result).max)
    first, last = ("0", "low") if is_nonelike(high) else ("low", "high")
    kinds = [types.int64, low] if is_nonelike(high) else [low, high]
    _check_param("integers", "low", kinds[0], True)
    _check_param("integers", "high", kinds[1], True)
    closed, opened = (_outside(last, kinds[1], least + k, most + k) for k in (0, 1))
    body = [
        f"if {_outside(first, kinds[0], least, most)} or ({closed} if endpoint else {opened}):",
        f"    raise ValueError('integers: low or high is out of bounds for {np.dtype(result)}')",
    ]
    values = [first, last, "bool(endpoint)", str(result is not np.uint64)]
    if _element_type(kinds[1]) == types.uint64 and result is np.int64:  # high may be 2**63
        body.append(f"top = {last} - np.uint64(not endpoint)")
        values[1:3] = "top", "True"
    body += _drawing(LAWS["integers_general"], values, kinds, size, result)
    signature = "rng, low, high=None, size=None, dtype=None, endpoint=False"
    return _define("integers", signature, body, result=result)


@overload_method(GeneratorType, "shuffle", **OPTIONS)
def _shuffle(rng: Any, x: Any, axis: Any = 0) -> Any:
    if not isinstance(x, types.Array):
        raise TypingError(f"shuffle: in Numba, x must be an array, not {x}")
    return lambda rng, x, axis=0: shuffle_in_python(rng, x, axis)


@overload_method(GeneratorType, "permutation", **OPTIONS)
def _permutation(rng: Any, x: Any, axis: Any = 0) -> Any:
    whole = isinstance(x, types.Integer)

    def implementation(rng: Any, x: Any, axis: Any = 0) -> Any:
        result = np.arange(np.int64(x)) if whole else x.copy()
        rng.shuffle(result, axis)
        return result

    return implementation


@overload_method(SamplerType, "sample", **OPTIONS)
def _sample(sampler: Any, size: Any = None, rng: Any = None) -> Any:
    if not isinstance(rng, GeneratorType):
        raise TypingError(f"sample: in Numba, rng must be a variates.Generator, not {rng}")
    result = np.int64 if sampler.integer else np.float64
    if is_nonelike(size):
        return lambda sampler, size=None, rng=None: np.int64(sample_bits(rng, sampler)).view(result)

    def implementation(sampler: Any, size: Any = None, rng: Any = None) -> Any:
        out = np.empty(size, result)
        fill_sample(rng, sampler, out)
        return out

    return implementation


@overload(operator.getitem, **OPTIONS)
def _stream_of_index(streams: Any, i: Any) -> Any:
    if not (isinstance(streams, StreamsType) and isinstance(i, types.Integer)):
        return None

    def implementation(streams: Any, i: Any) -> Any:
        if i < 0:
            raise IndexError("Streams: the index must not be negative")
        return open_stream(streams, i)

    return implementation
