"""Threads, multiprocessing and joblib. Each script is a process of its own, so it may fork."""

import multiprocessing
import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import variates

START_METHODS = multiprocessing.get_all_start_methods()
SIZE = 600_000  # enough for a fill to use threads

PREAMBLE = f"""
import multiprocessing, pickle, sys
import variates

unseeded = variates.default_rng()

def simulate(rng):
    return rng.normal(size={SIZE})[-1]

def simulate_index(streams, i):
    return simulate(streams[i])

def from_the_global(results):
    results.put(unseeded.random())

if __name__ == "__main__":
    rng = variates.default_rng(1, threads=2)
    simulate(rng.spawn(1)[0])  # the parent has helper threads before it forks
"""


def run(tmp_path, main):
    """Runs the lines as a script's main part, and returns the `result` that they leave."""
    lines = textwrap.dedent(main) + "\npickle.dump(result, sys.stdout.buffer)"
    (tmp_path / "script.py").write_text(PREAMBLE + textwrap.indent(lines, "    "))
    return pickle.loads(subprocess.check_output([sys.executable, tmp_path / "script.py"]))


def simulate(rng):
    return rng.normal(size=SIZE)[-1]


@pytest.fixture(scope="module")
def expected():
    rng = variates.default_rng(1)
    streams = variates.Streams(rng)
    return [*map(simulate, rng.spawn(5)[1:]), *(simulate(streams[i]) for i in range(4))]


@pytest.mark.parametrize("workers", [1, 3])
def test_threads(expected, workers):
    rng = variates.default_rng(1)
    streams = variates.Streams(rng)
    with ThreadPoolExecutor(workers) as pool:
        result = [*pool.map(simulate, rng.spawn(5)[1:])]
        result += pool.map(lambda i: simulate(streams[i]), range(4))
    assert result == expected


@pytest.mark.parametrize("start_method", START_METHODS)
def test_multiprocessing(tmp_path, expected, start_method):
    assert expected == run(
        tmp_path,
        f"""
        streams = variates.Streams(rng)
        with multiprocessing.get_context("{start_method}").Pool(2) as pool:
            result = pool.map(simulate, rng.spawn(4))
            result += pool.starmap(simulate_index, [(streams, i) for i in range(4)])
        """,
    )


@pytest.mark.parametrize("start_method", START_METHODS)
def test_workers_do_not_repeat_an_unseeded_global_generator(tmp_path, start_method):
    values = run(
        tmp_path,
        f"""
        context = multiprocessing.get_context("{start_method}")
        results = context.Queue()
        for _ in range(2):
            context.Process(target=from_the_global, args=(results,)).start()
        result = [results.get(), results.get(), unseeded.random()]
        """,
    )
    assert len(set(values)) == 3


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_joblib(tmp_path, expected, backend):
    pytest.importorskip("joblib")
    assert expected == run(
        tmp_path,
        f"""
        from joblib import Parallel, delayed
        streams, parallel = variates.Streams(rng), Parallel(2, backend="{backend}")
        result = parallel(delayed(lambda rng: rng.normal(size={SIZE})[-1])(r) for r in rng.spawn(4))
        result += parallel(delayed(simulate_index)(streams, i) for i in range(4))
        """,
    )
