"""Chebyshev interpolation on panels that are split until a function is resolved.

A panel is mapped onto s in [-1, 1], and a function on it is a row of Chebyshev coefficients.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev

from variates._tables import SHAPE_TERMS
from variates._types import Floats, Integers
from variates.samplers._grid import EPSILON, Flags, step

NODES = SHAPE_TERMS - 1
# A panel with fewer points cannot keep its nodes apart, and is taken point by point.
LEAST_STEPS = 256
MOST_PANELS = 1 << 19
BATCH = 4096
# Below this share of the mass, floats have no relative accuracy left to keep.
LEAST_MASS = 1e-305


def _matrix(operation: Any, columns: int) -> Floats:
    """A linear operation on coefficients, to multiply rows by."""
    rows = [operation(unit) for unit in np.eye(NODES)]
    return np.array([np.pad(row, (0, columns - len(row))) for row in rows])


_S = chebyshev.chebpts2(NODES)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_S, NODES - 1)).T
DERIVATIVE = _matrix(chebyshev.chebder, NODES)
_TO_SLOPES = DERIVATIVE @ chebyshev.chebvander(_S, NODES - 1).T
TO_POWERS = _matrix(chebyshev.cheb2poly, SHAPE_TERMS)
# The integral over the share of the width, from the panel's start.
TO_INTEGRAL = _matrix(
    lambda c: chebyshev.cheb2poly(chebyshev.chebint(c, lbnd=-1, scl=0.5)), SHAPE_TERMS
)
TO_MEAN = np.array([0 if k % 2 else 1 / (1 - k * k) for k in range(NODES)], float)


def nodes(low: Floats, high: Floats, whole: bool) -> Floats:
    x = low[:, None] + (high - low)[:, None] * ((_S + 1) / 2)
    x[:, -1] = high
    return np.rint(x) if whole else x


def interpolate(offsets: Floats, width: Floats, y: Floats) -> Floats:
    """The coefficients of values that were taken at `offsets` from each panel's start.

    Far from 0, rounding moves the nodes by a share of the width that matters.
    """
    s = offsets / width[:, None] * 2 - 1
    moved = s - _S
    first = y[:, :1]  # taking it out keeps a constant exact
    y = y - first
    coefficients = (y - moved * (y @ _TO_COEFFICIENTS @ _TO_SLOPES)) @ _TO_COEFFICIENTS
    far = np.flatnonzero(np.abs(moved).max(axis=1) > 1e-10)
    if far.size:
        basis = chebyshev.chebvander(s[far], NODES - 1)
        coefficients[far] = np.linalg.solve(basis, y[far, :, None])[..., 0]
    coefficients[:, :1] += first
    return np.asarray(coefficients)


def truncation_error(coefficients: Floats) -> Floats:
    return np.asarray(np.abs(coefficients[:, -3:]).sum(axis=1))


@dataclass
class Panels:
    low: Floats
    high: Floats
    parent: Integers
    parent_misfit: Floats
    stalls: Integers  # generations in a row in which splitting helped no child

    @classmethod
    def between(cls, low: Floats, high: Floats) -> "Panels":
        count = low.size
        return cls(low, high, np.arange(count), np.full(count, np.inf), np.zeros(count, np.int64))

    def __getitem__(self, which: Any) -> "Panels":
        return Panels(*(column[which] for column in vars(self).values()))

    def __len__(self) -> int:
        return self.low.size

    def steps(self, whole: bool) -> Floats:
        return (self.high - self.low) / step(np.maximum(-self.low, self.high), whole)

    def rough(self, misfit: Floats, smooth: Flags) -> Flags:
        """Notes the panels' relative misfits, and tells which stay rough however they are split.

        That is the mark of noise. A jump or a kink leaves one child smooth.
        """
        helped = smooth | (misfit < self.parent_misfit / 8)
        self.stalls = np.where(np.bincount(self.parent, helped)[self.parent], 0, self.stalls + 1)
        self.parent_misfit = misfit
        return self.stalls >= 3

    def split(self, cuts: Floats, whole: bool) -> "Panels":
        """Cuts each panel at the `cuts` inside it, or else in the middle. Panels are in order."""
        owner = np.searchsorted(self.low, cuts, "right") - 1
        inside = (owner >= 0) & (cuts > self.low[owner]) & (cuts < self.high[owner])
        uncut = np.bincount(owner[inside], minlength=len(self)) == 0
        low, high = self.low[uncut], self.high[uncut]
        ratio = np.abs(np.log(high / low))  # NaN across 0
        geometric = np.sign(low) * np.sqrt(np.abs(low)) * np.sqrt(np.abs(high))
        middle = np.where((ratio > 1) & (ratio < np.inf), geometric, low / 2 + high / 2)
        starts = np.unique(
            np.concatenate([self.low, cuts[inside], np.rint(middle) if whole else middle])
        )
        children = self[parent := np.searchsorted(self.low, starts, "right") - 1]
        children.low, children.parent = starts, parent
        children.high[:-1] = np.minimum(children.high[:-1], starts[1:])
        return children


def worst(error: Floats, unresolved: Flags, budget: int) -> Flags:
    """The unresolved panels, or as the budget runs out, those of them with the largest errors."""
    if 4 * np.count_nonzero(unresolved) <= budget:
        return unresolved
    chosen = np.zeros_like(unresolved)
    chosen[np.argsort(np.where(unresolved, -error, 1), kind="stable")[: max(budget // 4, 0)]] = True
    return chosen


def edges_by_tail(x: Floats, tail: Floats) -> Floats:
    """The points between which the nearer tail's mass changes by a modest factor."""
    level = np.floor(np.log(np.maximum(tail, LEAST_MASS)) / 1.4)
    changes = np.flatnonzero(level[1:] != level[:-1])
    return x[np.where(level[changes] > level[changes + 1], changes + 1, changes)]


def relative_goal(tolerance: float) -> float:
    return max(tolerance / 50, 8 * EPSILON)


def unresolved(tolerance: float, error: float, x: float) -> str:
    advice = "Name its jumps in `points`, narrow the domain"
    if error < 2e-3:
        advice += f", or pass tolerance=1e{np.ceil(np.log10(error * 5)):.0f}"
    return (
        f"is too noisy or has too much detail, most of all near x = {float(x)!r}: the error in u "
        f"is {error:.2g}, above the tolerance of {tolerance:.2g}. {advice}"
    )
