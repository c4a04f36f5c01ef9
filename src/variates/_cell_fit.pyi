from variates._laws import Law
from variates._types import Floats
from variates.samplers._grid import Flags

def fit_cells(
    laws: dict[str, Law], start: Floats, width: Floats, goal: float
) -> tuple[Floats, Flags]: ...
