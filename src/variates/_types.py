"""Type aliases for annotations and stubs."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import DTypeLike, NDArray

Seed: TypeAlias = int | np.integer[Any] | Sequence[int] | NDArray[Any] | ISeedSequence | None
SeedOrGenerator: TypeAlias = (
    Seed | np.random.BitGenerator | np.random.Generator | np.random.RandomState
)
Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
DType: TypeAlias = DTypeLike | None
# A Python number for scalar parameters with no size, `out` if it was given, and else an array.
# Any, so that callers need not narrow a union at every call.
Draws: TypeAlias = Any
Out: TypeAlias = Any  # a writable buffer, or None
