"""From a density to pieces: probe, survey, integrate, and audit the result against every probe."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from variates._scans import mismatches
from variates._types import Floats
from variates.samplers._density import Density, evenly, finer_probes, first_probe
from variates.samplers._far_tails import sound_probes
from variates.samplers._grid import LARGEST, Domain, ladder, runs, step
from variates.samplers._panels import MOST_PANELS, unresolved
from variates.samplers._pieces import Pieces
from variates.samplers._quadrature import Quadrature
from variates.samplers._survey import Stretch, Survey

_MOST_PASSES = 8


class NoMassError(ValueError):
    """No probe found the density."""


class Integral(NamedTuple):
    pieces: Pieces
    log_total: float
    probes: list[Floats]  # every point at which the pieces were audited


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
    every, readings = _first_readings(density, domain, points, thorough)
    x, readings, given_up = sound_probes(density, every, readings, acceptable)
    sound = x[0] if x[0] > every[0] else domain[0], x[-1] if x[-1] < every[-1] else domain[1]
    probes = [(x, readings)]
    survey, cuts = Survey(density, sound, x, readings), points
    for attempt in range(_MOST_PASSES):
        survey.climb_peaks()
        stretches = survey.stretches(acceptable)
        quadrature = Quadrature(survey, tolerance, most_panels)
        quadrature.run(stretches, cuts)
        pieces, total, error, worst = quadrature.finish()
        survey.refuse_negatives()
        _refuse_failures(survey, pieces, quadrature.shaped_ends, acceptable)
        if not error <= acceptable:
            raise density.function.error(unresolved(acceptable, error, worst))

        probes.append(survey.read(_second_probe(pieces, domain, thorough)))
        probes.append((survey.x, survey.readings))
        differing = [_differing(density, *probe, pieces, total, tolerance) for probe in probes]
        x, readings, claimed = map(np.concatenate, zip(*differing, strict=True))
        missed = _audit(density, x, readings, claimed, pieces, total, tolerance, faint=attempt < 2)
        failed = probes[-2][0][np.isnan(probes[-2][1])]
        failed = failed[pieces.pdf(failed) > 0] if failed.size else failed
        surprises = np.concatenate([failed, *quadrature.surprises])
        if surprises.size:
            surprises = np.setdiff1d(surprises, survey.x)
        if not missed.size and not surprises.size:
            survey.refuse_negatives()
            log_total = np.log(total) + density.exponent * np.log(2) + density.offset
            pieces = _with_support(pieces, stretches, quadrature.shaped_ends, domain)
            return Integral(
                replace(pieces, error=pieces.error + given_up),
                float(log_total),
                [x for x, _ in probes],
            )
        survey.include(*map(np.concatenate, zip(*probes, strict=True)))
        survey.include(*survey.read(surprises))
        probes, cuts = [], np.union1d(cuts, missed)
    worst = np.append(missed, surprises)[0]
    raise density.function.error(
        f"shows new detail at every look, as at x = {float(worst)!r}. Name its narrow features in "
        "`points`, or pass a larger tolerance"
    )


def _first_readings(
    density: Density, domain: Domain, points: Floats, thorough: bool
) -> tuple[Floats, Floats]:
    x = first_probe(domain, points, thorough, density.whole)
    if not x.size:
        raise density.function.error(f"has no whole number in the domain {domain}")
    # A function that always raises should not seem to do so because x is extreme.
    middle = np.clip(1, *domain) if np.isinf(domain).any() else domain[0] / 2 + domain[1] / 2
    density.function(np.full(2, np.rint(middle) if density.whole else middle, float))
    readings = density(x)
    if density.positive(readings).any():
        return x, readings
    density.refuse_negatives(0, float(middle))
    failed = x[np.isnan(readings)]
    if thorough and failed.size < x.size:
        for finer in finer_probes(domain, density.whole, density.function.vectorised):
            hits = density.positive(density(finer))
            if hits.any():
                near = np.convolve(hits, np.ones(3), "same")[: hits.size] > 0
                x = np.union1d(x, finer[near])
                return x, density(x)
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


def _second_probe(pieces: Pieces, domain: Domain, thorough: bool) -> Floats:
    """Dense where the mass turned out to be, and at every scale around it."""
    count = 4096 if thorough else 256
    corners = np.column_stack([pieces.low, pieces.high]).ravel()
    bulk = np.interp(evenly(0, 1, count), np.repeat(pieces.below, 2)[1:-1], corners)
    bulk = np.clip(bulk, pieces.low[0], pieces.high[-1])  # a slope may overflow
    median, spread = bulk[count // 2], bulk[3 * count // 4] - bulk[count // 4]
    low, high = max(median - 16 * spread, -LARGEST), min(median + 16 * spread, LARGEST)
    # The first probe covers a small domain more densely.
    small = domain[1] - domain[0] < 32 * spread
    parts = [bulk] if small else [bulk, evenly(low, high, count)]
    # The first probe's scales serve for an ordinary law near 0.
    if thorough and (abs(median) > 16 * spread or not 2**-8 < spread < 2**8):
        parts.append(ladder(median, 16 * spread, 2**16 * spread, 256))
    scale = abs(median) + spread
    if thorough and not 2**-4 < scale < 2**16:
        parts.append(ladder(0, scale / 256, scale * 256, 256))
    return np.concatenate(parts)


def _differing(
    density: Density, x: Floats, readings: Floats, pieces: Pieces, total: float, tolerance: float
) -> tuple[Floats, Floats, Floats]:
    """The probes where the pieces do not plainly agree, their readings, and the pieces' density."""
    keep = density.positive(readings) | ((x >= pieces.low[0]) & (x <= pieces.high[-1]))
    if not keep.all():
        x, readings = x[keep], readings[keep]
    claimed = pieces.pdf(x)
    differ = mismatches(density.scaled(readings), total, claimed, 10 * tolerance)
    return x[differ], readings[differ], claimed[differ]


def _audit(
    density: Density,
    x: Floats,
    readings: Floats,
    claimed: Floats,
    pieces: Pieces,
    total: float,
    tolerance: float,
    faint: bool,
) -> Floats:
    """The probes that the pieces do not explain.

    With `faint`, also those of no weight that stand far out: they may be the flank of a mode.
    """
    keep = ~np.isnan(readings) & (np.abs(x) > 1e-300)
    if not density.log:  # the pieces end where the readings begin to underflow
        keep &= (readings > 1e-290) | (claimed > density.scaled(np.array(1e-280)))
    x, readings, claimed = x[keep], readings[keep], claimed[keep]
    if not x.size:
        return np.empty(0)

    at = np.maximum(np.searchsorted(pieces.low, x, "right") - 1, 0)
    following = np.minimum(at + 1, pieces.low.size - 1)
    edges = np.stack([pieces.low[at], pieces.high[at], pieces.low[following]])
    distance, inside = np.abs(x - edges).min(axis=0), (edges[0] <= x) & (x <= edges[1])
    width = np.maximum(np.where(inside, edges[1] - edges[0], distance), step(x, density.whole))
    # Both as the mass of a piece that had this density throughout.
    found = density.masses(readings, width) / total
    claimed *= width
    allowed = 10 * np.where(inside, pieces.slack[at] * pieces.mass[at], 0)
    allowed += np.minimum(1e-6 * tolerance, 10 * claimed + 1e-250 if faint else 1)
    allowed += (10 * tolerance + 30 * density.precision(readings)) * claimed
    suspects = np.flatnonzero(~(np.abs(found - claimed) <= allowed))
    if not suspects.size:
        return np.empty(0)

    # An edge may be a jump, and near one the rounding of x tells.
    x, distance, claimed = x[suspects], distance[suspects], claimed[suspects]
    excess = np.abs(found[suspects] - claimed)
    by_rounding = (distance <= 4 * step(x)) | (excess * (distance / step(x)) <= 64 * claimed)
    by_rounding |= excess * (distance / width[suspects]) < 1e-30 * claimed
    return np.asarray(x if density.whole else x[~by_rounding])


def _refuse_failures(
    survey: Survey, pieces: Pieces, shaped_ends: list[float], tolerance: float
) -> None:
    """NaN, overflow and arithmetic errors count as 0 only where they cannot be hiding mass."""
    turns = runs(np.isnan(survey.readings))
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
        point = width <= np.maximum(16 * step(nearer), 1e-30 * survey.extent)
    margin = np.maximum(width / 1000, 1 if whole else 4 * step(nearer))
    # What the run would hold if the density went on as it is beside it.
    hidden = np.minimum(pieces.cdf(high) - pieces.cdf(low), pieces.sf(low) - pieces.sf(high))
    left = pieces.high[np.maximum(np.searchsorted(pieces.high, low, "right") - 1, 0)]
    right = pieces.low[np.minimum(np.searchsorted(pieces.low, high), pieces.low.size - 1)]
    for end, gap in ((left, low - left), (right, right - high)):
        # A formula such as sqrt(1 - x^2) marks the end of its own support.
        abrupt = (gap >= 0) & (gap <= margin) & ~np.isin(end, shaped_ends)
        hidden += np.where(abrupt, pieces.pdf(end) * (width + whole), 0)
    harmful = np.flatnonzero(~point & (hidden > tolerance / 10))
    if harmful.size:
        run = harmful[hidden[harmful].argmax()]
        inside = survey.x[turns[2 * run] : turns[2 * run + 1]]
        # A point well inside reads better than the first float that fails.
        x = inside[np.abs(np.abs(inside - nearer[run]) - margin[run]).argmin()]
        if survey.density.function(np.array([x]))[0] == np.inf:
            advice = ", so it is not integrable. Pass `domain` if it should end sooner"
        else:
            advice = ", beside where it has mass. Pass `domain` if its support ends there"
        raise survey.density.function.failure_at(x, advice)
