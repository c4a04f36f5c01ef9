"""Set-up for rejection: the target's integral, its least bound, and proof that it is covered."""

from typing import NamedTuple

import numpy as np

from variates._types import Floats
from variates.samplers._density import Density, first_probe
from variates.samplers._far_tails import last_before_revival
from variates.samplers._from_pdf import NoMassError, integrate
from variates.samplers._grid import (
    Domain,
    after,
    before,
    find_peaks,
    ladder,
    local_maxima,
    step,
    widths,
    within,
)
from variates.samplers._pieces import Pieces
from variates.samplers._proposal import Proposal

# The share of the target that a proposal may miss: rounding in the ends of its support.
_UNCOVERED = 1e-13
_TINY = 1e-290


class EnvelopeError(ValueError):
    """The target is not under `bound` times the proposal's density.

    Attributes
    ----------
    x : float
        A point where it is not.
    needed : float
        The bound that this point needs; infinite if none will do.
    """

    __module__ = "variates.samplers"

    def __init__(self, message: str, x: float = np.nan, needed: float = np.inf) -> None:
        super().__init__(message)
        self.x, self.needed = x, needed


def show_bound(log_bound: float) -> str:
    return f"{np.exp(log_bound):.10g}" if abs(log_bound) < 700 else f"exp({log_bound:.15g})"


def exceeded(x: float, log_needed: float, log_bound: float) -> EnvelopeError:
    return EnvelopeError(
        f"Rejection: the target is above the envelope at x = {float(x)!r}, which needs a bound of "
        f"{show_bound(log_needed)}, not {show_bound(log_bound)}",
        float(x),
        float(np.exp(log_needed)),
    )


def _not_covered(x: float) -> EnvelopeError:
    return EnvelopeError(
        f"Rejection: the proposal does not cover the target, which is positive at "
        f"x = {float(x)!r}, where the proposal never goes. Pass `domain` to truncate the target, "
        "or use a wider proposal",
        float(x),
    )


def _unbounded(x: float, limit: float) -> EnvelopeError:
    return EnvelopeError(
        f"Rejection: the ratio of target to proposal is unbounded: at x = {float(x)!r} it is still "
        f"growing towards x = {float(limit)!r}. The proposal needs a heavier tail or a pole there",
        float(x),
    )


class Envelope(NamedTuple):
    target: Pieces
    log_total: float
    log_bound: float  # the least
    tightest: float  # the x that needs it
    still_to_gain: float  # by a ratio that creeps up to its limit in a tail


def find_envelope(density: Density, proposal: Proposal, domain: Domain) -> Envelope:
    region = max(domain[0], proposal.reach[0]), min(domain[1], proposal.reach[1])
    outside, log_outside = _outside(density, proposal, domain)
    try:
        if region[0] > region[1] or (region[0] == region[1] and not proposal.discrete):
            raise NoMassError(f"Rejection: the proposal never enters the domain {domain}")
        target, log_total, x = _integrate(density, proposal, region)
    except NoMassError:
        if outside.size:
            raise _not_covered(outside[log_outside.argmax()]) from None
        raise

    ratio = _Ratio(density, proposal, region)
    heights, proposed = density.height_at(x), proposal.density(x, generous=True)
    tightest, log_bound = ratio.highest(x, heights, proposed, target)
    if proposal.atoms is None:
        gaps = ~(proposed > 0) & (heights > -np.inf)
        log_gaps = (heights + np.log(widths(x, proposal.whole)))[gaps] + density.offset
        outside, log_outside = np.append(outside, x[gaps]), np.append(log_outside, log_gaps)
    if outside.size and np.logaddexp.reduce(log_outside) > log_total + np.log(_UNCOVERED):
        # Of the points that matter, the nearest reads best.
        matters = log_outside >= min(log_outside.max(), log_total - 9)
        distance = np.where(matters, np.abs(outside - target.quantile([0.5])), np.inf)
        raise _not_covered(outside[distance.argmin()])
    return Envelope(target, log_total, log_bound + density.offset, tightest, ratio.still_to_gain)


def _integrate(
    density: Density, proposal: Proposal, region: Domain
) -> tuple[Pieces, float, Floats]:
    """The target's pieces, its log integral, and the points at which to look for the bound."""
    if proposal.atoms is None:
        middle = np.clip(proposal.sampler._ppf(np.array([0.5])).astype(float), *region)
        # The draws do not depend on the integral, so a rough one will do for a difficult target.
        found = integrate(density, region, middle, 1e-10, most_panels=1 << 15, acceptable=1e-3)
        edges = np.concatenate([found.pieces.low, found.pieces.high, proposal.landmarks])
        x = np.concatenate([*found.probes, edges, before(edges), after(edges)])
        return found.pieces, found.log_total, within(x, region, proposal.whole)
    x = within(proposal.atoms, region)
    readings = density(x)
    heights = density.heights(readings)
    if np.isfinite(heights).any():
        density.offset = float(heights.max()) if density.log else 0.0
        density.refuse_negatives(1e-13 * np.exp(heights.max()), x[heights.argmax()])
    mass = np.exp(heights - heights.max())
    beside = np.convolve(np.nan_to_num(mass, nan=1), np.ones(3))[1:-1] if x.size else mass
    if (failed := np.isnan(readings) & (beside > _UNCOVERED)).any():
        raise density.function.failure_at(x[failed][0], ", where the proposal goes")
    if not np.isfinite(heights).any():
        density.refuse_negatives(0, 0)
        raise NoMassError("Rejection: pdf is 0 at every value that the proposal takes")
    target = Pieces.of_atoms(x[mass > 0], mass[mass > 0])
    return target, float(heights.max() + np.log(mass.sum())), x


def _outside(density: Density, proposal: Proposal, domain: Domain) -> tuple[Floats, Floats]:
    """Points beyond the proposal's reach where the target is positive, and their log masses."""
    low, high = proposal.reach
    if proposal.whole:
        span = min(high - low + 64, 2.0**60)
        distance = np.abs(np.append(np.arange(1, 65), ladder(0, 64, 4 * span, 4)))
        x = np.concatenate([low - distance, high + distance])
        if proposal.atoms is not None:
            between = np.concatenate([proposal.atoms + 1, ladder(low, 1, span, 16)])
            x = np.append(x, np.setdiff1d(np.rint(between), proposal.atoms))
        x = within(x, domain, whole=True)
        x = x[(x < low) | (x > high) | ~(proposal.density(x) > 0)]
        log_widths = np.zeros(x.size)
    elif proposal.discrete:  # values with no lattice: the target lives on those
        return np.empty(0), np.empty(0)
    else:
        ends = np.array([end for end in (low, high) if np.isfinite(end)])
        x = first_probe(domain, within(ends, domain), thorough=True, whole=False)
        beyond = (x < low) | (x > high)
        x, log_widths = x[beyond], np.log(widths(x, False))[beyond]
    y = density.function(x, forgive=Exception)
    heights = y if density.log else np.log(y)
    counts = heights > -np.inf
    # Once a formula has turned negative, as sin(x) does, it describes nothing further out.
    room = 1e-6 * min(high - low, abs(low) + abs(high) + 1) if np.isfinite(high - low) else 1e-6
    if not density.log:
        for far, sign, end in ((x < low - room, -1, domain[0]), (x > high + room, 1, domain[1])):
            turned = sign * x[far & (y < 0)]
            if turned.size and np.isinf(end):
                counts &= sign * x < turned.min()
    first, last = (last_before_revival(density.function, x, heights, side) for side in (-1, 1))
    counts[:first] = counts[last + 1 :] = False
    counts &= np.isfinite(heights)
    return x[counts], (heights + log_widths)[counts]


class _Ratio:
    """The logarithm of target over proposal, less the density's offset."""

    def __init__(self, density: Density, proposal: Proposal, region: Domain) -> None:
        self.density, self.proposal, self.region = density, proposal, region
        self.still_to_gain = 0.0

    def _of(self, heights: Floats, proposed: Floats) -> Floats:
        """-inf wherever underflow has spoilt either."""
        usable = (proposed > _TINY) & (self.density.log | (heights > np.log(_TINY)))
        return np.where(usable, heights - np.log(proposed), -np.inf)

    def __call__(self, x: Floats) -> Floats:
        proposed = self.proposal.density(x.ravel(), generous=True).reshape(x.shape)
        return self._of(self.density.height_at(x), proposed)

    def highest(
        self, x: Floats, heights: Floats, proposed: Floats, target: Pieces
    ) -> tuple[float, float]:
        ratio = self._of(heights, proposed)
        if not np.isfinite(ratio).any():
            raise _not_covered(x[heights.argmax()])
        # A table's density is loose in its farthest tails, which would hide growth.
        sure = np.isfinite(ratio) & (self.proposal.density(x) > proposed * (1 - 1e-6))
        centre = float(target.quantile([0.5])[0])
        for side in (0, -1) if sure.any() else ():
            limit = self._limit(target, side)
            if limit is not None and ratio[sure][side] > ratio[sure].max() - 0.01:
                self._refuse_growth(float(x[sure][side]), limit, centre)
        if self.proposal.atoms is not None:
            return float(x[ratio.argmax()]), float(ratio.max())

        at = local_maxima(np.pad(ratio, 1, constant_values=-np.inf), 0) - 1
        at = at[np.argsort(-ratio[at], kind="stable")[:256]]
        brackets = x[np.clip(at[:, None] + [-1, 0, 1], 0, x.size - 1)]
        tops = find_peaks(self, brackets, 1e-9, self.proposal.whole)[0][:, 1]
        ratio = self(tops)
        top = float(tops[ratio.argmax()])
        if not self.proposal.discrete:
            pole = 0.0 if abs(top) < 1e-30 * np.abs(target.quantile([0.01, -0.01])).max() else top
            for direction in (-np.inf, np.inf):
                self._refuse_growth(top, pole, direction)
        return top, float(ratio.max())

    def _limit(self, target: Pieces, side: int) -> float | None:
        """What the outermost points are heading for, if the law goes on past them."""
        if not self.proposal.discrete:
            return target.support[side]
        end = self.proposal.sampler._support[side]
        return end if np.isinf(end) and self.region[side] == self.proposal.reach[side] else None

    def _refuse_growth(self, x: float, limit: float, origin: float) -> None:
        """From `origin` to `limit`, a bounded ratio gains less with each geometric stride."""
        if np.isinf(limit):
            strides = origin + (x - origin) / np.array([1, 2, 4])
        else:
            nearest = max(abs(x - limit), 1024 * float(step(limit)))
            strides = limit + np.sign(origin - limit) * nearest * np.array([1, 16, 256])
        strides = np.rint(strides) if self.proposal.whole else strides
        if np.all((strides >= self.region[0]) & (strides <= self.region[1])):
            last, previous = -np.diff(self(strides))
            if np.isfinite(last + previous) and last > max(1e-4, 0.85 * previous):
                raise _unbounded(x, limit)
            if np.isinf(limit) and 0 < last < 0.85 * previous < np.inf:
                self.still_to_gain = max(self.still_to_gain, last**2 / (previous - last))
