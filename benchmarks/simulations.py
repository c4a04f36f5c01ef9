"""Whole jobs that the table of methods leaves out: price paths, a large Dask sum, and Streams."""

import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import cython_loops
import dask.array as da
import numba_loops
import numpy as np
import randompack
from report import figure, markdown

import variates

Call = Callable[[], object]


def row(case: str, values: float, calls: list[Call], repeat: int) -> list[str]:
    """Ours and a peer take turns, so that both meet the same noise."""
    runs = [[timeit.timeit(call, number=1) for call in calls] for _ in range(repeat)]
    ours, peer = [*np.min(runs, axis=0) / values * 1e9, np.nan][:2]
    return [case, *map(figure, [ours, peer, peer / ours])]


def path_row(peer: str, fill_normals: Any) -> list[str]:
    out, times = np.empty((10_000, 252)), np.linspace(0, 1, 253)[1:]

    def in_place() -> None:
        fill_normals(out=out)
        np.multiply(out, 0.2 / np.sqrt(252), out=out)
        np.add(out, (0.05 - 0.2**2 / 2) / 252, out=out)
        np.multiply(np.exp(np.cumsum(out, axis=1, out=out), out=out), 100, out=out)

    rng = variates.default_rng(1, threads=1)
    ours = partial(rng.geometric_brownian, times, 100, 0.05, 0.2, out=out)
    return row(f"10,000 × 252 geometric paths, beside {peer}", out.size, [ours, in_place], 25)


def dask_row(case: str, size: Any) -> list[str]:
    generators = variates.dask.default_rng(1), da.random.default_rng(1)
    calls = [lambda rng=rng: rng.normal(1, 2, size).sum().compute() for rng in generators]
    return row(case, np.prod(size), calls, 2)


def streams_row(tool: str, loop: Any, draws: int) -> list[str]:
    out = np.zeros(4096)
    call = partial(loop, variates.Streams(1), draws, out)
    return row(f"{tool}: streams[i] and {draws} normals, for each i", len(out), [call], 9)


if __name__ == "__main__":
    loops = {"Cython": cython_loops.built().streams_loop, "Numba": numba_loops.streams_loop}
    rows = [
        path_row("NumPy", np.random.default_rng(1).standard_normal),
        path_row("randompack", randompack.Rng().normal),
        dask_row("Dask sum of 1e9 normals", 10**9),
        dask_row("the same in square chunks", (40_000, 25_000)),
        *(streams_row(*item, draws) for item in loops.items() for draws in (1, 100)),
    ]
    print(markdown(["ns a value", "variates", "peer", "ratio"], rows))
