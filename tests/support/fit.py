"""Goodness of fit against an exact distribution function, with the tails cell by cell."""

import numpy as np
from scipy import stats

from support.budget import assert_plausible


def cell_edges(pilot, cdf):
    """Quantiles of a separate sample: 64 even cells, and tail cells that halve."""
    tails = 0.5 ** np.arange(7, np.log2(pilot.size))
    levels = np.concatenate([tails, np.arange(1, 64) / 64, 1 - tails])
    edges = np.unique(np.sort(pilot)[(levels * pilot.size).astype(int)])
    if pilot.dtype.kind != "f":
        return edges
    # Where one double holds much mass, as 0 or 1 can, the count depends on the rounding.
    edges = edges[(abs(edges) < 1e300) & ((abs(edges) > 1e-300) | (edges < 0))]
    return edges[cdf(np.nextafter(edges, np.inf)) - cdf(np.nextafter(edges, -np.inf)) < 1e-5]


def fit_p_values(counts, masses):
    """Chi-square over all cells, then an exact binomial test of each cell."""
    n = counts.sum()
    expected = n * masses
    large = expected >= 50
    chi_square = (((counts - expected)[large]) ** 2 / expected[large]).sum()
    whole = stats.chi2.sf(chi_square, max(large.sum() - 1, 1))
    cells = 2 * np.minimum(
        stats.binom.cdf(counts, n, masses), stats.binom.sf(counts - 1, n, masses)
    )
    return whole, cells


def cell_masses(edges, cdf):
    return np.diff(np.clip(cdf(edges), 0, 1), prepend=0, append=1).clip(0)


def cell_counts(sample, edges):
    return np.diff(np.searchsorted(np.sort(sample), edges, "right"), prepend=0, append=sample.size)


def assert_fits(sample, cdf, what=""):
    pilot, sample = np.split(sample, [sample.size // 8])
    assert not np.isnan(sample).any()
    edges = cell_edges(pilot, cdf)
    assert edges.size, "no cell could be tested"
    whole, cells = fit_p_values(cell_counts(sample, edges), cell_masses(edges, cdf))
    assert_plausible(whole, f"{what}: chi-square")
    assert_plausible(cells.min(), f"{what}: cell {cells.argmin()} of {cells.size}", cells.size)
