"""The Generator class, assembled from the compiled families of methods."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from variates._bit_generators import PCG64
from variates._capi import NumbaSupport
from variates._choice import ChoiceMethods
from variates._continuous import ContinuousMethods
from variates._discrete import DiscreteMethods
from variates._integers import IntegerMethods
from variates._normal import NormalMethods
from variates._paths import PathMethods
from variates._shuffles import ShuffleMethods
from variates._stored import reduce_without_init, restore_attributes, stored
from variates._stream import Stream, adopt
from variates._threads import checked_threads
from variates._uniform import UniformMethods
from variates._vectors import VectorMethods

if TYPE_CHECKING:
    from variates._types import SeedOrGenerator


@adopt
class Generator(
    UniformMethods,
    IntegerMethods,
    NormalMethods,
    PathMethods,
    ContinuousMethods,
    DiscreteMethods,
    ShuffleMethods,
    ChoiceMethods,
    VectorMethods,
    NumbaSupport,
    np.random.Generator,
):
    """A `numpy.random.Generator` over any BitGenerator, with vector kernels and threads.

    `threads` limits the threads of one call. None means VARIATES_NUM_THREADS, else
    OMP_NUM_THREADS, else the CPUs that the process may use. It never changes the values.
    """

    __module__ = "variates"
    __slots__ = ("__weakref__", "_stream")
    if not TYPE_CHECKING:
        __new__ = np.random.Generator.__new__  # the families have no fields to allocate

    def __init__(self, bit_generator: np.random.BitGenerator, threads: int | None = None) -> None:
        threads = checked_threads(threads)
        np.random.Generator.__init__(self, bit_generator)
        self._stream = Stream(bit_generator, threads)

    @property
    def threads(self) -> int | None:
        """The most threads that one call may use, or None for the default."""
        return self._stream.threads

    @threads.setter
    def threads(self, threads: int | None) -> None:
        self._stream.threads = checked_threads(threads)

    def spawn(self, n_children: int) -> list[Self]:  # type: ignore[override]
        """Independent generators with the same settings. Threads get distinct ones."""
        with self._stream.lock:
            children = [type(self)(child) for child in self.bit_generator.spawn(n_children)]
        for child in children:
            child.threads = self.threads
        return children

    def __getstate__(self) -> dict[str, Any]:  # type: ignore[override]
        return stored(self, bit_generator=self.bit_generator, threads=self.threads)

    def __setstate__(self, state: dict[str, Any]) -> None:  # type: ignore[override]
        restore_attributes(self, state)
        Generator.__init__(self, state["bit_generator"], state["threads"])

    __reduce__ = reduce_without_init


def default_rng(seed: "SeedOrGenerator" = None, threads: int | None = None) -> Generator:
    """A Generator from whatever `numpy.random.default_rng` takes.

    A seed starts a new PCG64. A bit generator is used as it is, and so is the one inside a NumPy
    Generator or RandomState. A `variates.Generator` comes back itself, unless `threads` differs.
    """
    if isinstance(seed, Generator) and threads in (None, seed.threads):
        return seed
    if isinstance(seed, np.random.Generator):
        return Generator(seed.bit_generator, threads)
    if isinstance(seed, np.random.RandomState):
        return Generator(seed._bit_generator, threads)
    if isinstance(seed, np.random.BitGenerator) or hasattr(seed, "capsule"):
        return Generator(seed, threads)  # type: ignore[arg-type]
    return Generator(PCG64(seed), threads)
