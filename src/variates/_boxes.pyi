from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from variates._generator import Generator
from variates._laws import Law

def can_jump(generator: Generator) -> bool: ...
def reserve(generator: Generator, law: Law, count: int) -> dict[str, Any]: ...
def state_after(state: dict[str, Any], law: Law, count: int) -> dict[str, Any]: ...
def is_paired(law: Law) -> bool: ...
def box_words(
    state: dict[str, Any],
    law: Law,
    shape: Sequence[int],
    start: Sequence[int],
    extent: Sequence[int],
) -> NDArray[np.uint64]: ...
