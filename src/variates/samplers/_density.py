"""A user's density, plain or logarithmic, and the points at which it is first probed."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from variates._floats import evenly_spaced
from variates._types import Floats
from variates.samplers._function import UserFunction
from variates.samplers._grid import LARGEST, Domain, Flags, ladder, step, within

# Keeps regular probes from falling in step with a periodic density.
_OFFSET = 0.381966


class Density:
    """Gives "readings": the function's own values, with NaN wherever they cannot be used."""

    def __init__(self, function: UserFunction, log: bool) -> None:
        self.function, self.log, self.whole = function, log, function.whole
        # Masses are reckoned in units of exp(offset) 2^exponent, so that any scale fits a float.
        self.offset, self.exponent = 0.0, 0
        self.zero = -np.inf if log else 0.0  # the reading where there is no mass
        self._negatives: list[tuple[Floats, Floats]] = []

    def __call__(self, x: Floats) -> Floats:
        y = self.function(x)
        if not self.log and y.size and y.min() >= 0 and y.max() < np.inf:
            return y.copy()
        if self.log:
            return np.where(y == np.inf, np.nan, y)
        y = np.where(np.isinf(y), np.nan, y)
        negative = y < 0
        if negative.any():
            self._negatives.append((x[negative], y[negative]))
            y[negative] = 0
        return y

    def heights(self, readings: Floats) -> Floats:
        """Logarithms, with -inf for NaN."""
        return np.fmax(readings - self.offset if self.log else np.log(readings), -np.inf)

    def height_at(self, x: Floats) -> Floats:
        return self.heights(self(x))

    def positive(self, readings: Floats) -> Flags:
        return readings > self.zero

    def scaled(self, readings: Floats) -> Floats:
        """In units of mass. Unlike `masses`, this may overflow or underflow."""
        if self.log:
            return np.asarray(np.exp(readings - self.offset - self.exponent * np.log(2)))
        return np.asarray(readings * np.ldexp(1.0, -self.exponent))

    def masses(self, readings: Floats, width: Floats) -> Floats:
        """Density times width."""
        fraction, exponent = np.frexp(width)
        exponent = exponent - self.exponent
        if self.log:
            return np.asarray(fraction * np.exp(readings - self.offset + exponent * np.log(2)))
        return np.asarray(np.ldexp(readings * fraction, exponent))

    def precision(self, readings: Floats) -> Floats:
        """The relative error that the readings' own rounding leaves in the density."""
        size = np.where(np.isfinite(readings), np.abs(readings), 0) if self.log else 0 * readings
        return np.asarray(self.function.precision * np.fmax(size, 1))

    def refuse_negatives(self, rounding: float, centre: float) -> None:
        """Values no further below 0 than `rounding` count as 0."""
        if self._negatives:
            x, y = (np.concatenate(column) for column in zip(*self._negatives, strict=True))
            self._negatives.clear()
            if y.min() < -rounding:
                clear = y < max(y.min() / 2, -1e11 * rounding) if rounding else y < 0
                at = np.where(clear, np.abs(x / 2 - centre / 2), np.inf).argmin()
                raise self.function.error(
                    f"is negative at x = {float(x[at])!r}, where it is {y[at]:.6g}. Pass `domain` "
                    "if the formula holds on an interval only, or log=True if it is a logarithm"
                )


def _octaves(first: int, last: int, per_octave: float) -> Floats:
    return np.exp2((np.arange(first * per_octave, last * per_octave) + _OFFSET) / per_octave)


def _round_numbers(digits: int, first: int, last: int) -> Floats:
    leading = np.arange(10 ** (digits - 1), 10**digits, dtype=float)
    powers = range(first - digits + 1, last - digits + 1)
    return np.concatenate([leading * 10.0**k if k >= 0 else leading / 10.0**-k for k in powers])


@cache
def _whole_line(thorough: bool) -> Floats:
    parts = [_octaves(-1074, 1024, 0.25), _octaves(-64, 64, 4), np.array([0, LARGEST])]
    if thorough:
        parts += [_octaves(-40, 60, 16), _octaves(-7, 20, 256)]
        parts.append(_round_numbers(2, -9, 16))
    positive = np.concatenate(parts)
    return within(np.concatenate([-positive, positive]), (-np.inf, np.inf))


def evenly(low: float, high: float, count: int) -> Floats:
    return evenly_spaced(low, high, count, _OFFSET)


def first_probe(domain: Domain, points: Floats, thorough: bool, whole: bool) -> Floats:
    """Every scale around 0, the domain's ends and `points`."""
    x = _probe_of_domain(domain, thorough, whole)
    if not points.size:
        return x
    if points.size <= 256:  # more are a fine probe by themselves
        near = [ladder(point, 0, abs(point), 2) for point in points.tolist()]
    else:
        near = [points - step(points, whole), points + step(points, whole)]
    return within(np.concatenate([x, *near, points]), domain, whole)


@lru_cache(maxsize=4)  # a program tends to build many samplers on one domain
def _probe_of_domain(domain: Domain, thorough: bool, whole: bool) -> Floats:
    line = _whole_line(thorough)
    parts = [line[np.searchsorted(line, domain[0]) : np.searchsorted(line, domain[1], "right")]]
    if np.isfinite(domain).all():
        parts.append(evenly(*domain, 8192 if thorough else 256))
    for end in domain:
        if np.isfinite(end) and end != 0:
            parts.append(ladder(end, 0, abs(end) * 4, 32 if thorough else 1))
    if whole:
        parts.append(np.arange(-1024.0, 1025))
    return within(np.concatenate(parts), domain, whole) if parts[1:] else parts[0]


def finer_probes(domain: Domain, whole: bool, vectorised: bool) -> Iterator[Floats]:
    """For a density that the first probe found nowhere: a million points, or fifty in arrays."""
    if np.isfinite(domain).all():
        yield within(evenly(*domain, 1 << (22 if vectorised else 18)), domain, whole)
    for positive in _finer_magnitudes(vectorised):
        yield within(np.concatenate([-positive[::-1], positive]), domain, whole)


def _finer_magnitudes(vectorised: bool) -> Iterator[Floats]:
    yield _round_numbers(4, -12, 19)
    yield _round_numbers(2, -300, 308)
    yield _octaves(0, 20, 1 << 13)
    if vectorised:
        yield _octaves(-1074, 1024, 256)
        yield _octaves(-60, 60, 1 << 13)
        for octave in range(-10, 31):
            yield _octaves(octave, octave + 1, 1 << (21 if octave > 22 else 17))
