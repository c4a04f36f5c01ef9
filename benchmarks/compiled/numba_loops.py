"""Numba loops over every law. One function serves our Generator and NumPy's."""

from typing import Any

import numba
from cases import LAWS
from cython_loops import loop


def build(name: str) -> Any:
    arguments = ", ".join(f"{{{j}}}" for j in range(len(LAWS[name].params)))
    body = loop(f"rng.{name}({arguments})", name, ("numba.float64({})", "numba.int64({})"))
    namespace = {"numba": numba}
    exec(f"def run(rng, params, mask, out):\n{body}", namespace)
    return numba.njit(namespace["run"])


@numba.njit
def streams_loop(streams: Any, draws: int, out: Any) -> None:
    for i in range(len(out)):
        rng = streams[i]
        for _ in range(draws):
            out[i] += rng.standard_normal()
