"""From a SciPy distribution to pieces.

Its density is tried first: that is most often a closed form, and precise in both tails. The result
stands only if the integral is the probability that SciPy gives the domain. Otherwise the log
density is tried, and then the distribution function.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from variates._types import Floats
from variates.samplers._density import Density
from variates.samplers._from_cdf import resolve_cdf
from variates.samplers._from_pdf import integrate
from variates.samplers._function import UserFunction
from variates.samplers._grid import LARGEST, Domain, before
from variates.samplers._pieces import Pieces

_LARGEST_INTEGER = 2.0**63 - 1024
# A density that needs more is noisy or full of jumps, and the distribution function does better.
_MOST_PANELS = 1 << 12


def is_distribution(dist: Any) -> bool:
    return all(callable(getattr(dist, name, None)) for name in ("cdf", "support"))


class _Distribution:
    """One face for frozen and new-style distributions."""

    def __init__(self, dist: Any, method: str) -> None:
        if not is_distribution(dist) or isinstance(dist, type):
            raise TypeError(f"{method}: expected a univariate SciPy distribution, not {dist!r}")
        try:
            support = np.array(dist.support(), float)
        except TypeError as error:
            raise TypeError(f"{method}: the distribution needs its parameters: {error}") from None
        if support.size != 2:
            raise ValueError(f"{method}: the distribution's parameters must be scalars")
        if np.isnan(support).any():
            raise ValueError(f"{method}: the distribution's parameters are not valid")
        self.support: Domain = (support.flat[0].item(), support.flat[1].item())
        self.cdf = dist.cdf
        if hasattr(dist, "icdf"):
            self.sf, quantile = dist.ccdf, dist.icdf
            # SciPy does not export the class, and every new-style distribution has a pmf.
            self.whole = any(c.__name__ == "DiscreteDistribution" for c in type(dist).__mro__)
        else:
            self.sf, quantile = dist.sf, dist.ppf
            self.whole = not hasattr(getattr(dist, "dist", dist), "pdf")
        self.densities = (dist.pmf, dist.logpmf) if self.whole else (dist.pdf, dist.logpdf)
        # A discrete quantile may be a sum without end. Its log probability leads to the mode.
        hints = np.ravel(dist.mean() if self.whole else quantile(np.array([0.1, 0.5, 0.9])))
        self.hints: Floats = np.asarray(hints, float)


def resolve_scipy(dist: Any, domain: Domain, tolerance: float, method: str) -> tuple[Pieces, float]:
    """The pieces, and the logarithm of the domain's probability."""
    family = getattr(dist, "dist", dist)
    if hasattr(family, "xk") and is_distribution(dist):
        shift = dist.support()[0] - family.xk[0]
        return _from_table(family.xk + shift, family.pk, domain, method)
    if hasattr(family, "pmf") and family is not dist:
        shapes, given = dist.args[: family.numargs], dict(dist.kwds)
        shift = given.pop("loc", sum(dist.args[family.numargs :]))
        if np.ndim(shift) == 0 and shift % 1:  # SciPy's own pmf misses such values by rounding
            moved = (domain[0] - shift, domain[1] - shift)
            return _shifted(
                *resolve_scipy(family(*shapes, **given), moved, tolerance, method), shift
            )

    law = _Distribution(dist, method)
    low, high = max(domain[0], law.support[0]), min(domain[1], law.support[1])
    if law.whole:
        low, high = float(np.ceil(low)), float(np.floor(high))
    if low > high or (low == high and not law.whole):
        raise ValueError(f"{method}: the domain {domain} misses the support {law.support}")
    pieces, log_total = _first_that_works(law, (low, high), tolerance, method)
    # The values are integers if next to none of them is too large.
    if law.whole and 0 < pieces.sf([_LARGEST_INTEGER])[0] < tolerance / 10:
        pieces, log_total = _first_that_works(law, (low, _LARGEST_INTEGER), tolerance, method)
    return replace(pieces, support=(low, high)), log_total


def _first_that_works(
    law: _Distribution, domain: Domain, tolerance: float, method: str
) -> tuple[Pieces, float]:
    low, high = domain
    hints = law.hints[(law.hints > low) & (law.hints < high)]
    hints = np.unique(np.rint(hints) if law.whole else hints)
    cut = _Truncation(law, domain)
    errors = []
    for log, function in enumerate(law.densities):
        name = ("log" if log else "") + ("pmf" if law.whole else "pdf")
        density = Density(UserFunction(function, method, name, law.whole), bool(log))
        try:
            found = integrate(
                density, domain, hints, tolerance, thorough=False, most_panels=_MOST_PANELS
            )
            total = float(np.exp(found.log_total))
            unexplained = max(abs(total - cut.probability) - cut.uncertainty, 0)
            if unexplained <= 0.75 * tolerance * total:
                error = max(found.pieces.error, unexplained and unexplained / total)
                return replace(found.pieces, error=error), found.log_total
            raise density.function.error(f"integrates to {total}, not {cut.probability}")
        except ValueError as failure:
            errors.append(failure)
    try:
        if not cut.probability > 0:
            raise errors[0]
        cdf = UserFunction(cut.cdf, method, "cdf", law.whole)
        sf = UserFunction(cut.sf, method, "sf", law.whole)
        pieces = resolve_cdf(cdf, domain, hints, tolerance, sf)
    except ValueError as failure:
        failure.add_note(f"The density was tried first: {errors[0]}")
        raise
    return pieces, float(np.log(cut.probability))


class _Truncation:
    """SciPy's distribution function within a domain, taken from whichever tail is smaller."""

    def __init__(self, law: _Distribution, domain: Domain) -> None:
        self.law = law
        low, high = float(before(domain[0], True)) if law.whole else domain[0], domain[1]
        # Some distribution functions are sums that would not end.
        cut_low = domain[0] > law.support[0]
        cut_high = high < min(law.support[1], _LARGEST_INTEGER if law.whole else LARGEST)
        self.below = (float(law.cdf(low)), float(law.sf(low))) if cut_low else (0.0, 1.0)
        self.above = (float(law.cdf(high)), float(law.sf(high))) if cut_high else (1.0, 0.0)
        if self.below[0] < 0.5:
            self.probability = self.above[0] - self.below[0]
        else:
            self.probability = self.below[1] - self.above[1]
        # A generic distribution function is a quadrature, and a generic survival function 1 - F.
        self.uncertainty = 1e-8 * self.probability + 1e-14 if cut_low or cut_high else 0.0

    def _share(self, direct: Callable[[Any], Any], base: float, x: Any) -> Any:
        return (direct(x) - base) / self.probability

    def cdf(self, x: Any) -> Any:
        if self.below[0] < 0.5:
            return self._share(self.law.cdf, self.below[0], x)
        return -self._share(self.law.sf, self.below[1], x)

    def sf(self, x: Any) -> Any:
        if self.above[1] < 0.5:
            return self._share(self.law.sf, self.above[1], x)
        return -self._share(self.law.cdf, self.above[0], x)


def _from_table(values: Any, weights: Any, domain: Domain, method: str) -> tuple[Pieces, float]:
    inside = (values >= domain[0]) & (values <= domain[1]) & (weights > 0)
    if not inside.any():
        raise ValueError(f"{method}: the domain {domain} holds none of the distribution's values")
    mass = weights[inside].astype(float)
    return Pieces.of_atoms(values[inside].astype(float), mass), float(np.log(mass.sum()))


def _shifted(pieces: Pieces, log_total: float, shift: float) -> tuple[Pieces, float]:
    if not pieces.is_atom.all():
        raise ValueError(
            f"Inverse.from_scipy: a discrete law this wide needs a whole loc, not {shift}"
        )
    x, (low, high) = pieces.high + shift, pieces.support
    return replace(
        pieces, low=x, high=x, whole=False, support=(low + shift, high + shift)
    ), log_total
