"""From a density to pieces: probe, survey, integrate, and audit the result against every probe."""

from typing import NamedTuple

import numpy as np

from variates._types import Floats
from variates.samplers._density import Density, evenly, finer_probes, first_probe
from variates.samplers._grid import LARGEST, Domain, ladder, step
from variates.samplers._panels import MOST_PANELS, unresolved
from variates.samplers._pieces import Pieces, signed_tail
from variates.samplers._quadrature import Quadrature
from variates.samplers._survey import Stretch, Survey

_MOST_PASSES = 8


class NoMassError(ValueError):
    """No probe found the density."""


class Integral(NamedTuple):
    pieces: Pieces
    log_total: float
    probe: Floats  # every point at which the pieces were audited


def integrate(
    density: Density,
    domain: Domain,
    points: Floats,
    tolerance: float,
    *,
    thorough: bool = True,
    most_panels: int = MOST_PANELS,
    acceptable: float | None = None,
) -> Integral:
    """Aims at `tolerance`, and fails if the error is above that or above `acceptable`.

    Without `thorough`, the caller must have its own way of telling that no mode was lost.
    """
    acceptable = acceptable or tolerance
    survey = _first_survey(density, domain, points, thorough)
    cuts = points
    for _ in range(_MOST_PASSES):
        survey.climb_peaks()
        survey.weigh()
        stretches = survey.stretches(acceptable)
        quadrature = Quadrature(survey, tolerance, most_panels)
        quadrature.run(stretches, cuts)
        pieces, total, error, worst = quadrature.finish()
        survey.refuse_negatives()
        _refuse_failures(survey, pieces, quadrature.shaped_ends, acceptable)
        if not error <= acceptable:
            raise density.function.error(unresolved(acceptable, error, worst))

        surprises = np.setdiff1d(np.concatenate([np.empty(0), *quadrature.surprises]), survey.x)
        survey.include(*survey.read(np.append(_second_probe(pieces, thorough), surprises)))
        missed = _audit(survey, pieces, total, tolerance)
        if not missed.size and not surprises.size:
            survey.refuse_negatives()
            log_total = np.log(total) + density.exponent * np.log(2) + density.offset
            pieces = _with_support(pieces, stretches, quadrature.shaped_ends, domain)
            return Integral(pieces, float(log_total), survey.x)
        cuts = np.union1d(cuts, missed)
    worst = np.append(missed, surprises)[0]
    raise density.function.error(
        f"shows new detail at every look, as at x = {float(worst)!r}. Name its narrow features in "
        "`points`, or pass a larger tolerance"
    )


def _first_survey(density: Density, domain: Domain, points: Floats, thorough: bool) -> Survey:
    x = first_probe(domain, points, thorough, density.whole)
    if not x.size:
        raise density.function.error(f"has no whole number in the domain {domain}")
    survey = Survey(density, domain, x, density(x))
    if np.isfinite(density.heights(survey.readings)).any():
        return survey
    failed = x[np.isnan(survey.readings)]
    if thorough and failed.size < x.size:
        for finer in finer_probes(domain, density.whole, density.function.vectorised):
            readings = density(finer)
            hits = np.isfinite(density.heights(readings))
            if hits.any():
                near = np.convolve(hits, np.ones(3), "same")[: hits.size] > 0
                survey.include(finer[near], readings[near])
                return survey
    middle = np.clip(1, *domain) if np.isinf(domain).any() else domain[0] / 2 + domain[1] / 2
    density.refuse_negatives(0, float(middle))
    if failed.size > x.size / 2:
        raise density.function.failure_at(failed[np.abs(failed - middle).argmin()])
    raise NoMassError(
        f"{density.function.method}: {density.function.name} is 0 wherever it was tried in "
        f"{domain}. Say where its mass is with `points` or `domain`, or pass its logarithm, with "
        "log=True"
    )


def _with_support(
    pieces: Pieces, stretches: list[Stretch], shaped_ends: list[float], domain: Domain
) -> Pieces:
    ends = stretches[0].low, stretches[-1].high
    return pieces.with_support(ends, domain, certain=[end in shaped_ends for end in ends])


def _second_probe(pieces: Pieces, thorough: bool) -> Floats:
    """Dense where the mass turned out to be, and at every scale around it."""
    count = 4096 if thorough else 256
    bulk = pieces.quantile(signed_tail(evenly(0, 1, count)))
    median, spread = bulk[count // 2], bulk[3 * count // 4] - bulk[count // 4]
    low, high = np.clip([median - 16 * spread, median + 16 * spread], -LARGEST, LARGEST)
    parts = [bulk, evenly(low, high, count)]
    # The first probe's scales serve for an ordinary law near 0.
    if thorough and (abs(median) > 16 * spread or not 2**-8 < spread < 2**8):
        parts.append(ladder(median, 16 * spread, 2**16 * spread, 256))
    return np.concatenate(parts)


def _audit(survey: Survey, pieces: Pieces, total: float, tolerance: float) -> Floats:
    """The probes that the pieces do not explain."""
    density = survey.density
    keep = ~np.isnan(survey.readings) & (np.abs(survey.x) > 1e-300)
    outside = (survey.x < pieces.low[0]) | (survey.x > pieces.high[-1])
    keep &= ~outside | (survey.readings > (-np.inf if density.log else 0))
    x, readings = survey.x[keep], survey.readings[keep]
    at = np.maximum(np.searchsorted(pieces.low, x, "right") - 1, 0)
    width = np.maximum(pieces.high[at] - pieces.low[at], step(x, density.whole))
    # Both as the mass of a piece that had this density throughout.
    found = density.masses(readings, width) / total
    claimed = pieces.pdf(x) * width
    inside = x <= pieces.high[at]
    allowed = 10 * np.where(inside, pieces.slack[at] * pieces.mass[at], 0) + 1e-6 * tolerance
    allowed += (10 * tolerance + 30 * density.precision(readings)) * claimed
    suspects = np.flatnonzero(~(np.abs(found - claimed) <= allowed))

    # An edge may be a jump, and near one the rounding of x tells.
    x, at, found, claimed = x[suspects], at[suspects], found[suspects], claimed[suspects]
    following = np.minimum(at + 1, pieces.low.size - 1)
    edges = np.stack([pieces.low[at], pieces.high[at], pieces.low[following]])
    steps = np.abs(x - edges).min(axis=0) / step(x)
    by_rounding = (steps <= 4) | (np.abs(found - claimed) * steps <= 64 * claimed)
    return x if density.whole else x[~by_rounding]


def _refuse_failures(
    survey: Survey, pieces: Pieces, shaped_ends: list[float], tolerance: float
) -> None:
    """NaN, overflow and arithmetic errors count as 0 only where they cannot be hiding mass."""
    failed = np.pad(np.isnan(survey.readings), 1)
    turns = np.flatnonzero(failed[1:] != failed[:-1])
    if not turns.size:
        return
    low, high = survey.x[turns[::2]], survey.x[turns[1::2] - 1]
    endless = (low == -LARGEST) | (high == LARGEST)
    nearer = np.where(np.abs(low - survey.median) < np.abs(high - survey.median), low, high)
    width = np.where(endless, np.abs(nearer - survey.median) + survey.spread, high - low)
    whole = survey.density.whole
    if whole:  # a failure at an end of the domain, as 1 / k has at 0, is no mass
        point = (width == 0) & np.isin(low, survey.domain)
    else:
        point = width <= np.maximum(16 * step(low), 1e-30 * survey.extent)
    margin = np.maximum(width / 1000, 2 * whole)
    beside = np.minimum(
        pieces.cdf(high + margin) - pieces.cdf(low - margin),
        pieces.sf(low - margin) - pieces.sf(high + margin),
    )
    # A formula such as sqrt(1 - x^2) marks the end of its own support.
    natural = (low == -LARGEST) & (pieces.low[0] in shaped_ends)
    natural |= (high == LARGEST) & (pieces.high[-1] in shaped_ends)
    harmful = np.flatnonzero(~(point | natural) & (beside > tolerance / 1000))
    if harmful.size:
        run = harmful[beside[harmful].argmax()]
        inside = survey.x[turns[2 * run] : turns[2 * run + 1]]
        # A point well inside reads better than the first float that fails.
        x = inside[np.abs(np.abs(inside - nearer[run]) - margin[run]).argmin()]
        if survey.density.function(np.array([x]))[0] == np.inf:
            advice = ", so it is not integrable. Pass `domain` if it should end sooner"
        else:
            advice = ", beside where it has mass. Pass `domain` if its support ends there"
        raise survey.density.function.failure_at(x, advice)
