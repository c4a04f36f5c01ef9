"""The source of a loop that draws one value at a time, which Cython and Numba both accept.

A loop is a function of (rng, params, mask, out). Its parameters are row 0 of `params` if the mask
is 0, and else row i & mask.
"""

import numpy as np
from cases import Case


def body(case: Case, call: str, real: str, integer: str) -> str:
    """`call` has {0}, {1}, ... for the method's arguments; `real` and `integer` are casts."""
    kinds = [p.dtype.kind for p in case.params(np.random.default_rng(0), 1)]
    casts = [integer if kind == "i" else real for kind in kinds]

    def filled(source: str) -> str:
        values = {"abcd"[j]: cast.format(source.format(j)) for j, cast in enumerate(casts)}
        return call.format(*(values.get(argument, argument) for argument in case.arguments))

    each = "    for i in range(out.shape[0]):"
    lines = [f"p{j} = params[0, {j}]" for j in range(len(casts))]
    lines += ["if mask:", each, f"        out[i] = {filled('params[i & mask, {}]')}"]
    lines += ["else:", each, f"        out[i] = {filled('p{}')}"]
    return "\n".join(" " * 8 + line for line in lines)


def places(case: Case) -> list[str]:
    return [f"{{{j}}}" for j in range(len(case.arguments))]
