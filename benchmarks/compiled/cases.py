"""The laws and parameters that the compiled and Dask benchmarks share."""

import numpy as np
from numpy.typing import NDArray

from variates import _capi

LAWS = dict(_capi.LAWS)
LAWS["integers"] = LAWS["integers_general"]._replace(params={"low": True, "high": True})

PARAMS: dict[str, tuple[float, ...]] = {
    "random": (),
    "open_uniform": (),
    "uniform": (1, 3),
    "integers": (0, 1000),
    "standard_normal": (),
    "normal": (1, 2),
    "standard_exponential": (),
    "exponential": (2,),
    "standard_gamma": (0.5,),
    "gamma": (2.5, 2),
    "beta": (2, 3),
    "chisquare": (4,),
    "f": (5, 9),
    "gumbel": (1, 2),
    "laplace": (1, 2),
    "logistic": (1, 2),
    "lognormal": (1, 0.5),
    "noncentral_chisquare": (3, 2),
    "noncentral_f": (5, 9, 2),
    "pareto": (3,),
    "power": (3,),
    "rayleigh": (2,),
    "skew_normal": (2, 1, 2),
    "standard_cauchy": (),
    "standard_t": (5,),
    "triangular": (0, 1, 3),
    "truncated_normal": (-1, 2, 0, 1),
    "vonmises": (1, 2),
    "wald": (1, 2),
    "weibull": (1.5,),
    "bernoulli": (0.3,),
    "binomial": (100, 0.3),
    "geometric": (0.2,),
    "hypergeometric": (60, 90, 30),
    "logseries": (0.7,),
    "negative_binomial": (5, 0.4),
    "poisson": (5,),
    "zipf": (2.5,),
}
ROWS = 256


def changing_params(name: str) -> NDArray[np.float64]:
    """Row 0 has the law's parameters, and the other rows are within 10% of them."""
    rows = PARAMS[name] * np.random.default_rng(0).uniform(0.9, 1.1, (ROWS, len(PARAMS[name])))
    rows[0] = PARAMS[name]
    return rows
