"""Finds where floats make nonsense of a formula, far beyond where its tail has vanished.

Probes are in order, `heights` are the density's logarithms there, and a side is -1 or 1. The "last"
probe is the index of the outermost one on that side that is to be believed.
"""

import numpy as np

from variates._types import Floats
from variates.samplers._density import Density
from variates.samplers._function import UserFunction
from variates.samplers._grid import LARGEST, runs, widths
from variates.samplers._panels import unresolved

_LEAST_FLICKERS = 8


def sound_probes(
    density: Density, x: Floats, readings: Floats, tolerance: float
) -> tuple[Floats, Floats, float]:
    """The probes up to where the tails can be believed, and the share of the mass beyond."""
    if density.positive(readings[[0, -1]]).any():
        heights = density.heights(readings)
        first, last = (last_before_revival(density.function, x, heights, side) for side in (-1, 1))
        x, readings = x[first : last + 1], readings[first : last + 1]
    if density.whole or runs(density.positive(readings)).size < _LEAST_FLICKERS:
        return x, readings, 0
    heights = density.heights(readings)
    (first, below), (last, above) = (_last_before_noise(x, heights, side) for side in (-1, 1))
    if below + above > tolerance / 2:
        worst = x[first if below > above else last]
        raise density.function.error(unresolved(tolerance, 2 * (below + above), worst))
    return x[first : last + 1], readings[first : last + 1], below + above


def last_before_revival(function: UserFunction, x: Floats, heights: Floats, side: int) -> int:
    """Overflow may bring a tail back: 1 - x / sqrt(1 + x^2) is 1 beyond 1e154."""
    end = x.size - 1 if side > 0 else 0
    if not x.size or side * x[end] < LARGEST or not heights[end] > -np.inf:
        return end
    outwards = np.argsort(np.abs(x))
    masses = np.fmax(heights + np.log(np.abs(x)), -np.inf)[outwards]
    vanished = outwards[masses <= np.maximum.accumulate(masses) + np.log(1e-30)]
    vanished = vanished[side * x[vanished] > 1]
    last = int(vanished[-1]) if vanished.size else end
    return last if last != end and function.overflows_at(x[last + side]) else end


def _last_before_noise(x: Floats, heights: Floats, side: int) -> tuple[int, float]:
    """A tail that cancels, as atan(x + 1) - atan(x - 1), ends in a flicker of 0 and a few ulps.

    Also gives the share of the mass beyond.
    """
    outwards = np.arange(x.size)[::side]
    kept = int(outwards[-1]), 0.0
    heights, masses = heights[outwards], (heights + np.log(widths(x, False)))[outwards]
    first_faint = np.flatnonzero(heights >= heights[masses.argmax()] + np.log(1e-12))[-1] + 1
    seen = heights[first_faint:] > -np.inf
    if np.count_nonzero(seen[1:] != seen[:-1]) < _LEAST_FLICKERS:
        return kept
    # Noise has few distinct values. The flank of a far mode has many.
    _, kind, counts = np.unique(heights[first_faint:], return_inverse=True, return_counts=True)
    last = first_faint + np.flatnonzero(counts[kind] == 1).max(initial=0)
    beyond = np.cumsum(np.exp(masses - masses.max())[::-1])[::-1]
    beyond /= beyond[0]
    # Before the flicker come rough steps, which are slow to follow and which no word reaches.
    unreached = max(np.count_nonzero(beyond > 2.0**-70), first_faint)
    steps = heights[unreached : last + 1]
    if steps.size and -np.inf < steps.min() and steps.argmax() == 0:  # else a mode may be there
        last = unreached
    return (int(outwards[last]), float(beyond[last])) if beyond[last] < 1e-4 else kept
