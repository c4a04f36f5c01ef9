"""Integrates a surveyed density into pieces, with the tails accurate in relative terms."""

from typing import NamedTuple

import numpy as np

from variates._types import Floats
from variates.samplers import _panels
from variates.samplers._ends import fit_end
from variates.samplers._grid import (
    EPSILON,
    Flags,
    after,
    before,
    every_step,
    find_jumps,
    step,
    within,
)
from variates.samplers._panels import LEAST_MASS, LEAST_STEPS, Panels
from variates.samplers._pieces import Parts, Pieces, shares_of
from variates.samplers._survey import Stretch, Survey

# A support of up to this many whole numbers is simply listed.
_MOST_LISTED = 1 << 17


class _Fit(NamedTuple):
    """One column a panel. Values are densities times the panel's width."""

    coefficients: Floats
    least: Floats
    most: Floats
    precision: Floats
    monotone: Flags
    x: Floats
    abrupt: Flags  # the gaps between nodes that may hold a jump


class Quadrature:
    def __init__(self, survey: Survey, tolerance: float, most_panels: int) -> None:
        self.survey, self.density, self.whole = survey, survey.density, survey.density.whole
        self.tolerance, self.panels_left = tolerance, most_panels
        self.parts = Parts()
        self.surprises: list[Floats] = []  # points that the survey should have known of
        self.shaped_ends: list[float] = []  # where the density has a pole or falls to 0

    def run(self, stretches: list[Stretch], cuts: Floats) -> None:
        """No power law may reach past one of the `cuts`."""
        edges = np.concatenate([self.survey.edges, cuts, [0.0]])
        edges = within(edges, self.survey.domain, self.whole)
        lows, highs = [], []
        for stretch in stretches:
            own = [
                edges[np.searchsorted(edges, stretch.low) : np.searchsorted(edges, stretch.high)]
            ]
            low, high, middle = stretch.low, stretch.high, stretch.low / 2 + stretch.high / 2
            if stretch.sharp_low and not self.whole:
                clear = cuts[cuts > low + 2**20 * step(low)]
                low, rungs = self._add_end(low, clear.min(initial=middle))
                own.append(rungs)
            if stretch.sharp_high and not self.whole:
                clear = cuts[cuts < high - 2**20 * step(high)]
                high, rungs = self._add_end(high, clear.max(initial=middle))
                own.append(rungs)
            bounds = within(np.concatenate([[low, high], *own]), (low, high))
            lows.append(bounds[:-1])
            highs.append(bounds[1:])
        panels = Panels.between(np.concatenate(lows), np.concatenate(highs))
        if self.whole and (panels.high - panels.low).sum() <= _MOST_LISTED:
            self._add_steps(panels)
            return
        self.panels_left += len(panels)
        while len(panels):
            panels = self._refine(panels)

    def _add_end(self, end: float, limit: float) -> tuple[float, Floats]:
        law = fit_end(self.density, end, limit, self.tolerance)
        if abs(law.power - 1) > 1e-3:
            self.shaped_ends.append(end)
        self.parts.add(
            min(end, law.reach),
            high=max(end, law.reach),
            mass=law.mass,
            power=law.power if limit > end else -law.power,
            slack=100 * law.drift,
            error=0 if law.excused else law.error,
            noise=0,
            excused=law.error if law.excused else 0,
        )
        return law.reach, law.edges

    def _read(self, x: Floats) -> Floats:
        readings = self.density(x)
        failed = np.isnan(readings)
        if failed.any():  # one float may be a removable singularity
            readings[failed] = (
                self.density(after(x[failed], self.whole)) if not self.whole else np.nan
            )
            failed = np.isnan(readings)
            self.surprises.append(x[failed])
            readings[failed] = self.density.zero
        return readings

    def _add_steps(self, panels: Panels) -> None:
        """Atoms for whole numbers, and else a cubic's mass between neighbouring floats."""
        low, high = every_step(panels.low, panels.high, self.whole)
        readings = self._read(high)
        mass = self.density.masses(readings, high - low)
        slack: Floats = np.zeros(mass.size)
        if not self.whole:
            left = self.density.masses(self._read(low), high - low)
            outer = np.clip([before(low), after(high)], *self.survey.domain)
            bend = self.density.masses(self.density(outer), high - low).sum(axis=0) - mass - left
            mass, slack = (mass + left) / 2, np.abs(mass - left) / (mass + left)
            mass -= np.where(np.abs(bend) < 4 * mass, bend / 24, 0)
            # So steep a step may be part of a pole.
            steep = (slack > 0.05) & (mass > self.tolerance / 1e4)
            self.surprises += [before(low[steep]), low[steep], high[steep], after(high[steep])]
        excused = mass * self.density.precision(readings)
        self.parts.add(
            high if self.whole else low,
            high=high,
            mass=mass,
            power=1,
            slack=slack,
            error=0,
            noise=0,
            excused=excused,
        )

    def _fit(self, low: Floats, high: Floats) -> _Fit:
        x, width = _panels.nodes(low, high, self.whole), high - low
        # Stay inside, in case an edge is a jump. The mass of k is spread over (k - 1, k).
        x[0] = after(low, self.whole)
        if not self.whole:
            x[-1] = before(high)
        readings = self._read(x)
        values = self.density.masses(readings, width)
        if values.max() > 1e100:
            self.surprises.append(x[values > 1e100])
            values = np.minimum(values, 1e100)
        offsets = x - low - 0.5 if self.whole else x - low
        coefficients = _panels.interpolate(offsets, width, values)
        if self.whole:
            # The density whose unit integrals are p is (1 - D^2 / 24 + 7 D^4 / 5760 - ...) p.
            twice, scale = _panels.DERIVATIVE @ _panels.DERIVATIVE, (2 / width) ** 2
            second = twice @ coefficients * scale
            coefficients += twice @ second * scale * (7 / 5760) - second / 24
        change = np.abs(values[1:] - values[:-1])
        variation = change.sum(axis=0)
        return _Fit(
            coefficients,
            least=values.min(axis=0),
            most=values.max(axis=0),
            precision=self.density.precision(readings.max(axis=0)),
            monotone=variation <= 1.001 * np.abs(values[-1] - values[0]),
            x=x,
            abrupt=change > 0.4 * variation,
        )

    def _refine(self, panels: Panels) -> Panels:
        """Keeps the panels that are resolved, and returns the children of the others."""
        steps = panels.steps(self.whole)
        narrow = steps < LEAST_STEPS
        if narrow.any():
            self._add_steps(panels[narrow])
            self.panels_left -= int(steps[narrow].sum()) // _panels.NODES
            panels, steps = panels[~narrow], steps[~narrow]
            if not len(panels):
                return panels
        batches = [slice(i, i + _panels.BATCH) for i in range(0, len(panels), _panels.BATCH)]
        fits = [self._fit(panels.low[batch], panels.high[batch]) for batch in batches]
        fit = _Fit(*map(np.hstack, zip(*fits, strict=True))) if fits[1:] else fits[0]
        self.panels_left -= len(panels)
        mass = np.maximum(_panels.TO_MEAN @ fit.coefficients, 0)
        error = _panels.truncation_error(fit.coefficients)

        # The unit of mass is about the whole integral, so masses are about shares.
        tail = self.survey.tail_outside(panels.low, panels.high)
        scale = np.maximum(fit.least, np.minimum(fit.most, tail))
        rounding = 4 * fit.precision * np.minimum(fit.most, 1e3 * scale)
        smooth = error <= _panels.relative_goal(self.tolerance, tail + mass) * scale
        # Noise adds in quadrature, so more panels average it out, up to a point.
        allowed = self.tolerance * np.maximum(np.sqrt(mass) / 8, 1e-3)
        rounded = ~smooth & (error <= rounding) & ((error <= allowed) | (mass < 2**-15))
        negligible = (error <= 1e-4 * self.tolerance * tail) | (fit.most < 1e3 * LEAST_MASS)
        resolved = smooth | rounded | negligible
        steep = fit.monotone & (fit.most > 30 * fit.least)
        rough = panels.rough(error / fit.most, resolved | steep)
        # What moving x by an ulp would explain is no error in u.
        beyond_ulp = error - 4 * (fit.most - fit.least) / panels.steps(False)
        done = resolved | (rough & (beyond_ulp <= allowed))
        done = ~_panels.worst(error, ~done, steps, self.panels_left)

        polynomial = error < 1e-3 * mass
        shaped = done & polynomial
        self.parts.add(
            panels.low[done],
            shapes=((fit.coefficients / mass).T @ _panels.TO_INTEGRAL.T)[shaped],
            high=panels.high[done],
            mass=mass[done],
            power=np.where(polynomial, 0, 1)[done],
            slack=(np.where(polynomial, 4 * (error + EPSILON * fit.most), fit.most) / mass)[done],
            error=np.where(rounded | (panels.stalls > 0), 0, error)[done],
            noise=np.where(~rounded & (panels.stalls > 0), np.maximum(beyond_ulp, 0), 0)[done],
            excused=np.where(rounded, error, fit.precision * mass / 8)[done],
        )
        if done.all():
            return panels[:0]
        suspect = fit.abrupt & ~done & (not self.whole)
        jumps = find_jumps(self._plain_values, fit.x[:-1][suspect], fit.x[1:][suspect])
        return panels[~done].split(jumps, self.whole)

    def _plain_values(self, x: Floats) -> Floats:
        return self.density.masses(self.density(x), np.array(self.survey.spread))

    def finish(self) -> tuple[Pieces, float, float, float]:
        """The pieces, their total mass, the error that set-up must answer for, and its worst x."""
        columns = self.parts.in_order()
        error, noise, excused = (columns.pop(name) for name in ("error", "noise", "excused"))
        mass = columns.pop("mass")
        if not mass.size:
            raise self.density.function.error(
                f"has no mass: it is positive at single points only, such as {self.survey.median!r}"
            )
        total = float(mass.sum())
        own_error = float(error.sum() + np.linalg.norm(noise)) / total
        pieces = Pieces(
            whole=self.whole,
            support=self.survey.domain,
            error=own_error + float(np.linalg.norm(excused)) / total,
            **shares_of(mass),
            **columns,
        )
        return pieces, total, own_error, float(pieces.low[(error + noise).argmax()])
