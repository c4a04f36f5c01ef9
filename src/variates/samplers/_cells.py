"""Fits the table that inversion draws from: one small polynomial for each cell of u.

src/core/distributions/tables.h gives its layout. Only correctly rounded arithmetic is used, so the
same pieces give the same table on every machine.
"""

import numpy as np

from variates._tables import CELL_OCTAVES, CELL_TERMS, SUBCELLS
from variates._types import Floats
from variates.samplers._grid import EPSILON, Flags, positions_in_groups, step
from variates.samplers._pieces import Pieces

# Chebyshev's extreme points, roughly, and where the error then peaks.
_NODES = np.array([0, 0.1, 0.35, 0.65, 0.9, 1])
_CHECKS = np.array([0.04, 0.22, 0.5, 0.78, 0.96])
_MOST_SUBCELLS = 1 << 16
# A cell is worth dividing if draws land in it this often.
_LEAST_DIVIDED = 2.0**-15


def build_cells(pieces: Pieces, tolerance: float) -> tuple[Floats | None, int]:
    """The cells, and the number of bits that index those of one octave."""
    if pieces.is_uniform:
        return None, 0
    # The pieces have used up some of the tolerance, and the checks can miss the very worst point.
    goal = max(0.8 * (tolerance - pieces.error), tolerance / 4)
    for bits, may_be_unfit in ((4, 0.02), (6, 0.08), (8, 1)):
        octave = np.repeat(np.ldexp(1.0, np.arange(-CELL_OCTAVES - 1, -1)), 1 << bits)
        width = np.outer(octave / (1 << bits), [1, -1]).ravel()
        start = width * np.repeat(np.tile(np.arange(1 << bits, 2 << bits), CELL_OCTAVES), 2)
        cells, unfit = _fit(pieces, start, width, goal)
        if np.abs(width[unfit]).sum() < may_be_unfit:
            break

    unknown = np.zeros((2, CELL_TERMS))
    unknown[:, 0] = np.nan
    middle = np.zeros((2, CELL_TERMS))
    middle[:, 0] = pieces.quantile([0.5, -0.5])
    table, count = [unknown, cells, middle], len(cells) + 4
    room = count + _MOST_SUBCELLS
    while True:
        divided = np.flatnonzero(unfit & (np.abs(width) >= _LEAST_DIVIDED))
        by_mass = np.argsort(-np.abs(width[divided]), kind="stable")
        divided = divided[by_mass[: (room - count) // SUBCELLS]]
        if not divided.size:
            return np.concatenate(table), bits
        cells[divided, 1] = count + SUBCELLS * np.arange(divided.size)
        width = np.repeat(width[divided] / SUBCELLS, SUBCELLS)
        start = np.repeat(start[divided], SUBCELLS)
        start += width * np.tile(np.arange(SUBCELLS), divided.size)
        cells, unfit = _fit(pieces, start, width, goal)
        table.append(cells)
        count += len(cells)


def _fit(pieces: Pieces, start: Floats, width: Floats, goal: float) -> tuple[Floats, Flags]:
    """Cells from the signed tails `start` to `start + width`, and which of them will not do."""
    upper = start < 0
    x = pieces.quantile(start + width * _NODES[:, None])
    # Interpolate at the shares that the rounded x really have.
    t = (pieces.tail(x, upper) - start) / width
    differences = x - x[0]
    for k in range(1, CELL_TERMS):
        differences[k:] = (differences[k:] - differences[k - 1 : -1]) / (t[k:] - t[:-k])
    terms = differences
    for k in range(CELL_TERMS - 2, -1, -1):  # from Newton's form to powers
        for j in range(k, CELL_TERMS - 1):
            terms[j] -= t[k] * terms[j + 1]

    checks = x[0] + _evaluate(terms, _CHECKS[:, None])
    t = (pieces.tail(np.fmax(checks, -np.inf), upper) - start) / width
    error = np.abs(_evaluate(terms, t) - (checks - x[0])).max(axis=0)
    # Rounding may have moved an end node far in t, where the density is suddenly high.
    overshoot = np.abs([terms[0], _evaluate(terms, np.ones(1)) - (x[-1] - x[0])])
    error = np.maximum(error, (overshoot - step(x[[0, -1]]) / 2).max(axis=0))
    _check_edges(pieces, start, width, x, terms, error)
    slope = np.abs(terms[1])
    bend = sum(k * np.abs(terms[k]) for k in range(2, CELL_TERMS))
    # A slope that never falls below half its first keeps rounding from undoing the order.
    fits = (bend <= slope / 2) & (terms[1] * width > 0)
    fits &= slope > 64 * step(x[0]) + 1e-290  # or the checks would round onto the nodes
    fits &= error * np.abs(width) <= max(goal, 4 * EPSILON) * np.abs(start) * (slope - bend)

    # Run exactly from one rounded end to the other, so that neighbouring cells meet.
    terms[1:] *= (x[-1] - x[0]) / sum(terms[k] for k in range(1, CELL_TERMS))
    terms[0] = x[0]
    constant = x[0] == x[-1]
    fits &= np.isfinite(terms).all(axis=0)
    terms[1:, constant | ~fits] = 0
    unfit = ~fits & ~constant
    terms[0, unfit] = np.nan
    return np.ascontiguousarray(terms.T), unfit


def _evaluate(terms: Floats, t: Floats) -> Floats:
    value = terms[-1]
    for term in terms[-2::-1]:
        value = value * t + term
    return np.asarray(value)


def _check_edges(
    pieces: Pieces, start: Floats, width: Floats, x: Floats, terms: Floats, error: Floats
) -> None:
    """Raises `error` for what may hide between the checks: narrow pieces, gaps and atoms."""
    low, high = np.minimum(x[0], x[-1]), np.maximum(x[0], x[-1])
    first = np.searchsorted(pieces.high, low)
    counts = np.maximum(np.searchsorted(pieces.low, high, "right") - 1 - first, 0)
    cell = np.repeat(np.arange(start.size), counts)
    # The edge between each of these pieces and the next lies in the cell.
    piece = first[cell] + positions_in_groups(counts)
    tail = np.where(start[cell] < 0, -pieces.above[piece + 1], pieces.below[piece + 1])
    fitted = _evaluate(terms[:, cell], (tail - start[cell]) / width[cell])
    misfit = np.abs(fitted - (pieces.high[piece] - x[0, cell]))
    broken = pieces.high[piece] != pieces.low[piece + 1]
    broken |= pieces.is_atom[piece] | pieces.is_atom[piece + 1]
    np.maximum.at(error, cell, np.where(broken, np.inf, misfit))
