"""One face for every kind of `dist`: a CDF on arrays, and whatever else the law can tell."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special, stats

from ._sample import Array, Floats


@dataclass(frozen=True)
class Law:
    function: Callable[[Floats], Any]
    support: tuple[float, float] | None = None  # None: only the CDF tells
    discrete: bool = False  # known to be; a law that does not say so may still have atoms
    location: float = 0.0  # a shift, whose size sets the rounding error of values near zero
    scale: float = 1.0  # a value can underflow before it is scaled
    moment: Callable[[str], Any] | None = None  # "m", "v", "k": mean, variance, excess kurtosis
    error: float = 0.0  # of a CDF that is computed in less than double precision

    def cdf(self, x: Floats) -> Floats:
        """The CDF. A formula that leaves [0, 1] beyond the support is clipped; NaN stays."""
        with np.errstate(all="ignore"):
            return np.clip(np.asarray(self.function(x), np.float64), 0.0, 1.0)

    def sure_moment(self, letter: str) -> float:
        """NaN where the law gives none, or SciPy warns that it may be wrong."""
        if self.moment is None:
            return math.nan
        with warnings.catch_warnings(record=True) as doubts, np.errstate(all="ignore"):
            warnings.simplefilter("always")
            value = float(np.squeeze(self.moment(letter)))
        return math.nan if doubts else value


def read_law(dist: Any, probe: Floats) -> Law:
    """`probe` holds a few of the sample's values, its least and greatest among them."""
    families = (stats.rv_continuous, stats.rv_discrete)
    if isinstance(dist, families):
        if dist.shapes:
            raise TypeError(f"dist needs its parameters: pass {dist.name}({dist.shapes})")
        dist = dist.freeze()
    if isinstance(getattr(dist, "dist", None), families):
        return _from_von_mises(dist, probe) if dist.dist.name == "vonmises" else _from_frozen(dist)
    if isinstance(dist, type):
        raise TypeError(f"dist must be an instance of {dist.__name__}, not the class")
    if hasattr(dist, "icdf") and hasattr(dist, "standard_deviation"):
        return _from_random_variable(dist)
    cdf = getattr(dist, "cdf", dist)
    if not callable(cdf):
        raise TypeError(
            f"dist must be a SciPy distribution, a sampler or a CDF, not {type(dist).__name__}"
        )
    try:
        return _from_cdf(cdf, probe)
    except NotImplementedError as error:
        raise TypeError(
            f"this {type(dist).__name__} does not know its CDF: "
            "pass the CDF itself or a SciPy distribution as dist"
        ) from error


def _support_of(dist: Any) -> tuple[float, float]:
    low, high = dist.support()
    if np.size(low) != 1:
        raise ValueError("dist must be one law, but its parameters are arrays")
    if np.isnan(low) or np.isnan(high):
        raise ValueError("dist has invalid parameters")
    return float(np.squeeze(low)), float(np.squeeze(high))


def _from_frozen(dist: Any) -> Law:
    family, support = dist.dist, _support_of(dist)
    names = [*(family.shapes or "").replace(",", " ").split(), "loc", "scale"]
    parameters = dict(zip(names, dist.args, strict=False)) | dist.kwds
    parameters = {name: np.squeeze(value)[()] for name, value in parameters.items()}
    location = float(parameters.pop("loc", 0.0))
    discrete = isinstance(family, stats.rv_discrete)

    def cdf(x: Floats) -> Any:
        if not discrete or hasattr(family, "xk"):
            return dist.cdf(x)
        k = np.floor(x - location)  # some families interpolate between integers, or give NaN
        if family.name == "zipf":  # SciPy would add up all k masses, and k can be 1e18
            a = parameters["a"]
            return np.where(k < 1, 0.0, 1 - special.zeta(a, k + 1) / special.zeta(a, 1))
        return family.cdf(k, **parameters)

    return Law(cdf, support, discrete, location, float(parameters.get("scale", 1.0)), dist.stats)


def _from_von_mises(dist: Any, probe: Floats) -> Law:
    """Samplers wrap angles into [-pi, pi], but SciPy's CDF counts turns from loc - pi."""
    _support_of(dist)
    wrapped = np.abs(probe).max() <= np.float32(np.pi)  # a little over pi
    start = dist.cdf(-np.pi) if wrapped else 0.0
    return Law(lambda x: dist.cdf(x) - start)


def _from_random_variable(dist: Any) -> Law:
    """SciPy's newer interface: `stats.Normal()`, `stats.Binomial(...)`, `stats.Mixture(...)`."""
    # SciPy does not export this base class.
    discrete = any(base.__name__ == "DiscreteDistribution" for base in type(dist).__mro__)
    moments = {"m": dist.mean, "v": dist.variance, "k": lambda: dist.kurtosis() - 3}
    return Law(
        (lambda x: dist.cdf(np.floor(x))) if discrete else dist.cdf,
        _support_of(dist),
        discrete,
        moment=lambda letter: moments[letter](),
    )


def _from_cdf(cdf: Callable[[Any], Any], probe: Floats) -> Law:
    if isinstance(cdf, np.vectorize):  # it would make every answer an int if the first one is 0
        cdf = cdf.pyfunc

    def of_one(x: float) -> float:
        try:
            value = cdf(x)
        except (ValueError, ArithmeticError):  # `math` raises where NumPy gives NaN
            return math.nan
        return math.nan if isinstance(value, complex) else float(value)

    def one_by_one(x: Floats) -> Array:
        return np.fromiter(map(of_one, x.tolist()), np.float64, x.size)

    try:
        with np.errstate(all="ignore"):
            answer = np.asarray(cdf(probe.copy()))
    except (TypeError, ValueError, AttributeError):
        return Law(one_by_one)
    if answer.shape != probe.shape:
        return Law(one_by_one)
    coarse = answer.dtype in (np.float16, np.float32)
    return Law(cdf, error=2 * float(np.finfo(answer.dtype).eps) if coarse else 0.0)
