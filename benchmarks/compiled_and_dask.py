"""Times paths, compiled loops and Dask beside NumPy's C API, Numba's own and dask.array.random.

python benchmarks/compiled_and_dask.py [headline] [cython] [numba] [dask] [--laws normal gamma]

Times are nanoseconds a value, the best of several runs. "Changing" parameters differ at each draw.
"""

import argparse
import functools
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import variates

sys.path.insert(0, str(Path(__file__).parent / "compiled"))
from cases import LAWS, PARAMS, ROWS, changing_params

DRAWS = 65_536
BUILD = Path(__file__).parent.parent / "build" / "benchmarks"
Call = Callable[[], object]


def report(case: str, values: float, ours: Call, peer: Call | None, repeat: int = 9) -> None:
    """The two take turns, so that both meet the same noise."""
    calls = [ours, peer] if peer else [ours]
    runs = [[timeit.timeit(call, number=1) for call in calls] for _ in range(repeat)]
    times = np.min(runs, axis=0) / values * 1e9
    versus = f"{times[1]:.2f} | {times[1] / times[0]:.1f}x" if peer else " | "
    print(f"| {case} | {times[0]:.2f} | {versus} |", flush=True)


def heading(title: str) -> None:
    print(f"\n| {title} | variates | peer | ratio |\n|---|--:|--:|--:|")


def loop_rows(case: str, name: str, ours: Any, peer: Any, changing: bool) -> None:
    params, out = changing_params(name), np.empty(DRAWS, int if LAWS[name].integer else float)
    for mask in (0, ROWS - 1) if changing and PARAMS[name] else (0,):
        report(
            f"{case}, changing" if mask else case,
            DRAWS,
            functools.partial(ours, variates.default_rng(1), params, mask, out),
            peer and functools.partial(peer, np.random.default_rng(1), params, mask, out),
        )


def streams_rows(loop: Any) -> None:
    out = np.zeros(4096)
    for draws in 1, 100:
        call = functools.partial(loop, variates.Streams(1), draws, out)
        report(f"streams[i] and {draws} normals", len(out), call, None)


def cython_rows(names: list[str], prefix: str = "") -> None:
    import cython_loops

    loops = cython_loops.build(list(PARAMS), BUILD)
    for name in names:
        peer = getattr(loops, f"numpy_{name}") if hasattr(np.random.Generator, name) else None
        loop_rows(prefix + name, name, getattr(loops, f"variates_{name}"), peer, not prefix)
    if not prefix:
        streams_rows(loops.streams_loop)


def numba_rows(names: list[str], prefix: str = "") -> None:
    import numba
    import numba_loops

    for name in names:
        loop = peer = numba_loops.build(name)
        try:
            peer(np.random.default_rng(1), changing_params(name), 0, np.empty(0))
        except numba.TypingError:  # Numba has no such method for NumPy's Generator
            peer = None
        loop_rows(prefix + name, name, loop, peer, not prefix)
    if not prefix:
        streams_rows(numba_loops.streams_loop)


def dask_row(case: str, name: str, size: Any, chunks: Any, repeat: int = 3) -> None:
    import dask.array as da

    def total(rng: Any) -> object:
        return getattr(rng, name)(*PARAMS[name], size=size, chunks=chunks).sum().compute()

    ours, peer = variates.dask.default_rng(1), da.random.default_rng(1)
    calls = lambda: total(ours), (lambda: total(peer)) if hasattr(peer, name) else None
    report(case, np.prod(size), *calls, repeat)


def dask_rows(names: list[str]) -> None:
    for name in names:
        dask_row(name, name, 2**23, 2**20)


def path_rows() -> None:
    import randompack

    out, times = np.empty((10_000, 252)), np.linspace(0, 1, 253)[1:]
    rng = variates.default_rng(1, threads=1)

    def in_place(fill_normals: Any) -> None:
        fill_normals(out=out)
        np.multiply(out, 0.2 / np.sqrt(252), out=out)
        np.add(out, (0.05 - 0.2**2 / 2) / 252, out=out)
        np.multiply(np.exp(np.cumsum(out, axis=1, out=out), out=out), 100, out=out)

    ours = functools.partial(rng.geometric_brownian, times, 100, 0.05, 0.2, out=out)
    peers = {
        "NumPy": np.random.default_rng(1).standard_normal,
        "randompack": randompack.Rng().normal,
    }
    for name, fill_normals in peers.items():
        peer = functools.partial(in_place, fill_normals)
        report(f"10,000 x 252 geometric paths, in-place {name}", out.size, ours, peer, 25)


def headline(names: list[str]) -> None:
    loops = ["random", "uniform", "standard_normal", "normal", "gamma", "poisson"]
    cython_rows(loops, "Cython: ")
    numba_rows(loops, "Numba: ")
    path_rows()
    dask_row("Dask: sum of 1e9 normals", "normal", 10**9, "auto", 2)
    dask_row("Dask: the same in square chunks", "normal", (40_000, 25_000), "auto", 2)


def main() -> None:
    parts = {"headline": headline, "cython": cython_rows, "numba": numba_rows, "dask": dask_rows}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--laws", nargs="+", choices=PARAMS, default=list(PARAMS), metavar="LAW")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()!r}")
    print(f"variates {variates.__version__} on {variates.cpu_target()}, NumPy {np.__version__}")
    for part in arguments.parts or parts:
        heading(part)
        parts[part](arguments.laws)


if __name__ == "__main__":
    main()
