"""Builds Cython loops over every law, through variates' C API and through NumPy's."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

import numpy as np
from cases import LAWS
from Cython.Build import cythonize
from setuptools import Distribution, Extension

import variates

HEAD = """
# cython: boundscheck=False, wraparound=False
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t
from libc.string cimport memset
from numpy.random cimport bitgen_t
from numpy.random.c_distributions cimport *

cimport variates.capi as vr

vr.import_variates()


def streams_loop(source, Py_ssize_t draws, double[::1] out):
    cdef vr.streams key
    cdef vr.stream *s
    cdef Py_ssize_t i, j
    vr.streams_of(source, &key)
    with nogil:
        for i in range(out.shape[0]):
            s = vr.open(&key, i)
            for j in range(draws):
                out[i] += vr.standard_normal(s)
            vr.release(s)
"""

LOOPS = """
def variates_{name}(rng, double[:, ::1] params, Py_ssize_t mask, {result}[::1] out):
    cdef Py_ssize_t i
    cdef vr.stream *s = vr.acquire(rng)
    with nogil:
{ours}
    vr.release(s)


def numpy_{name}(rng, double[:, ::1] params, Py_ssize_t mask, {result}[::1] out):
    cdef Py_ssize_t i
    cdef binomial_t binomial
    cdef bitgen_t *s = <bitgen_t *>PyCapsule_GetPointer(rng.bit_generator.capsule, "BitGenerator")
    memset(&binomial, 0, sizeof(binomial))
    with nogil:
{numpys}
"""

# NumPy's calls that are not random_<name>(s, parameters).
NUMPY_CALLS = {
    "random": "random_standard_uniform(s)",
    "uniform": "random_uniform(s, {0}, {1} - {0})",
    "integers": "random_bounded_uint64(s, {0}, {1} - {0} - 1, 0, False)",
    "binomial": "random_binomial(s, {1}, {0}, &binomial)",
}


def loop(call: str, name: str, casts: tuple[str, str] = ("{}", "<int64_t>{}")) -> str:
    """Parameters are fixed if mask is 0, and else those of row i & mask."""
    kinds = [casts[integer] for integer in LAWS[name].params.values()]
    changing = call.format(*(kind.format(f"params[i & mask, {j}]") for j, kind in enumerate(kinds)))
    fixed = call.format(*(kind.format(f"p{j}") for j, kind in enumerate(kinds)))
    lines = [f"p{j} = params[0, {j}]" for j in range(len(kinds))]
    lines += ["if mask:", "    for i in range(out.shape[0]):", f"        out[i] = {changing}"]
    lines += ["else:", "    for i in range(out.shape[0]):", f"        out[i] = {fixed}"]
    return "\n".join(" " * 8 + line for line in lines)


def source(names: list[str]) -> str:
    text = HEAD
    for name in names:
        arguments = "".join(f", {{{j}}}" for j in range(len(LAWS[name].params)))
        numpys = NUMPY_CALLS.get(name, f"random_{name}(s{arguments})")
        text += LOOPS.format(
            name=name,
            result="int64_t" if LAWS[name].integer else "double",
            ours=loop(f"vr.{name}(s{arguments})", name),
            numpys=loop(numpys, name) if hasattr(np.random.Generator, name) else " " * 8 + "pass",
        )
    return text.lstrip()


def build(names: list[str], folder: Path) -> ModuleType:
    folder.mkdir(parents=True, exist_ok=True)
    path, text = folder / "loops.pyx", source(names)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    extension = Extension(
        "loops",
        [str(path)],
        include_dirs=[variates.get_include(), np.get_include()],
        depends=[str(header) for header in Path(variates.get_include()).rglob("*.h")],
        library_dirs=[str(Path(np.random.__file__).parent / "lib")],
        libraries=["npyrandom"],
    )
    arguments = ["-q", "build_ext", "-b", str(folder), "-t", str(folder)]
    modules = cythonize(extension, quiet=True)
    distribution = Distribution({"ext_modules": modules, "script_args": arguments})
    distribution.parse_command_line()
    distribution.run_commands()
    sys.path.insert(0, str(folder))
    return importlib.import_module("loops")
