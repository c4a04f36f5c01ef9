"""LLVM code for one variate.

Three laws whose parameters tend to change at every call are one step from a law that has none.
That step, the same as their kernels take, is made inline, as in include/variates/laws.h.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from variates._capi import LAWS
from variates.numba._machine_code import SIZE, WORD, draw

REAL = ir.DoubleType()
# Whether the parameters allow the step; the law without parameters; the step, from its bits.
Shortcut = tuple[Any, str, Callable[[Any], Any]]


def _is_scale(b: Any, x: Any) -> Any:
    """Finite, and neither negative nor -0.0."""
    return b.icmp_unsigned("<", b.bitcast(x, WORD), WORD(0x7FF0000000000000))


def _normal(b: Any, loc: Any, scale: Any) -> Shortcut:
    usual = b.and_(_is_scale(b, scale), b.fcmp_ordered("==", loc, loc))
    return usual, "standard_normal", lambda z: b.fma(scale, b.bitcast(z, REAL), loc)


def _exponential(b: Any, scale: Any) -> Shortcut:
    return _is_scale(b, scale), "standard_exponential", lambda e: b.fmul(scale, b.bitcast(e, REAL))


def _uniform(b: Any, low: Any, high: Any) -> Shortcut:
    """For an interval that holds many doubles, and does not end at 0."""
    width = b.fsub(high, low)
    magnitude = b.call(b.module.declare_intrinsic("llvm.fabs", [REAL]), [low])
    wide = b.fcmp_ordered(">", width, b.fmul(magnitude, REAL(2.0**-10)))
    usual = b.and_(b.and_(_is_scale(b, width), wide), b.fcmp_ordered("!=", high, REAL(0)))
    down = b.select(b.fcmp_ordered(">", high, REAL(0)), WORD(-1), WORD(1))
    top = b.bitcast(b.add(b.bitcast(high, WORD), down), REAL)

    def step(u: Any) -> Any:
        x = b.fma(b.bitcast(u, REAL), width, low)
        return b.select(b.fcmp_ordered("<", x, top), x, top)

    return usual, "standard_uniform", step


SHORTCUTS: dict[str, Callable[..., Shortcut]] = {
    "normal": _normal,
    "exponential": _exponential,
    "uniform": _uniform,
}


def draw_law(context: Any, builder: Any, stream: Any, law: str, bits: list[Any]) -> Any:
    def plainly(law: str, bits: list[Any]) -> Any:
        return draw(context, builder, stream, SIZE(LAWS[law].number), bits, table=False)

    if law not in SHORTCUTS:
        return plainly(law, bits)
    usual, standard, step = SHORTCUTS[law](builder, *(builder.bitcast(x, REAL) for x in bits))
    result = cgutils.alloca_once(builder, WORD)
    with builder.if_else(usual, likely=True) as (short, general):
        with short:
            builder.store(builder.bitcast(step(plainly(standard, [])), WORD), result)
        with general:
            builder.store(plainly(law, bits), result)
    return builder.load(result)
