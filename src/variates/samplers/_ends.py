"""Fits the power law c d^(a - 1) to a density at a distance d from a pole or an end of its support.

No polynomial can follow a pole, and much of its mass may lie nearer than the nearest float.
"""

from typing import NamedTuple

import numpy as np

from variates._types import Floats
from variates.samplers._density import Density
from variates.samplers._grid import step
from variates.samplers._panels import LEAST_STEPS, relative_goal

_BASELINE = 4  # octaves over which a slope is taken
_LEAST_POWER = 1e-5


class End(NamedTuple):
    reach: float  # the point up to which the law holds
    mass: float
    power: float
    error: float  # relative
    edges: Floats  # for the panels beyond


def fit_end(density: Density, end: float, limit: float, tolerance: float) -> End:
    """The power law from `end` towards `limit`, as far as it holds. Its mass may be 0."""
    least = max(float(step(end)), 2.0**-1020)
    octaves = np.arange(np.log2(least), np.floor(np.log2(max(abs(limit - end), least))) + 1)
    x = end + np.sign(limit - end) * np.exp2(octaves)
    x = x[(x - limit) * np.sign(limit - end) <= 0]
    readings = density(x)
    heights = density.heights(readings)
    usable = np.isfinite(heights) if density.log else readings > 1e-300
    first = int(usable.argmax()) if x.size else 0
    count = int(np.append(usable[first:], False).argmin())
    nothing = End(end, 0.0, 1.0, 0.0, x)
    if count < _BASELINE + 3:
        return nothing
    x, readings = x[first : first + count], readings[first : first + count]
    distance = np.abs(x - end)

    near, far = slice(None, -_BASELINE), slice(_BASELINE, None)
    rise = readings[far] - readings[near] if density.log else np.log(readings[far] / readings[near])
    power = 1 + rise / np.log(distance[far] / distance[near])
    drift = np.abs(np.diff(power))
    drift = np.maximum(drift[:-1], drift[1:])
    power, kept = power[: drift.size], slice(drift.size)
    rectangle = density.masses(readings, distance)[kept]

    # The formula may round its argument, which moves the end by an ulp.
    rounding = 16 * step(end) / distance[kept] * np.abs(power - 1)
    rounding += 8 * density.precision(readings[kept])
    goal = relative_goal(tolerance)
    steady = max(int(np.append(drift <= goal + rounding, False).argmin()), 1)
    error = np.where(power > _LEAST_POWER, drift / power, np.inf)[:steady]
    # Panels need room, so a law that holds that far must reach that far.
    error[: min(np.searchsorted(distance, LEAST_STEPS * step(end)), steady - 1)] = np.inf
    if np.isinf(error).all():
        if rectangle[0] > tolerance / 1e6:
            raise density.function.error(
                f"is not integrable at x = {float(end)!r}: it grows like the power "
                f"{power[0] - 1:.3g} of the distance"
            )
        return nothing
    good = np.flatnonzero(error <= goal)
    k = good[-1] if good.size else np.nanargmin(error * (rectangle[:steady] + 1e-300))
    exponent = 1.0 if abs(power[k] - 1) <= goal else float(power[k])
    if exponent == 1 and np.all(readings[k:] == readings[k]):
        k = count - 1
    mass = float(density.masses(readings[k], distance[k])) / exponent
    return End(float(x[k]), mass, exponent, float(error[min(k, steady - 1)]), x[k:])
