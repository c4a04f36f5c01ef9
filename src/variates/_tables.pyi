from typing import Any

import numpy as np
from numpy.typing import NDArray

from variates._laws import Law
from variates._types import Floats, Size
from variates.samplers._pieces import Pieces

SHAPE_TERMS: int
CELL_TERMS: int
CELL_OCTAVES: int
SUBCELLS: int

def piece_laws(pieces: Pieces) -> dict[str, Law]: ...
def inverse_law(name: str, quantile: Law, cells: Floats | None, cell_bits: int) -> Law: ...
def running_shares(weights: Floats) -> Floats: ...
def discrete_law(method: str, weights: Floats, values: NDArray[Any] | None) -> Law: ...
def shape_of(method: str, size: Size) -> tuple[int, ...]: ...
def writable_view(method: str, out: Any, dtype: np.dtype[Any]) -> NDArray[Any]: ...
