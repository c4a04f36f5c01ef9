"""The library's own samplers serve as `dist`."""

import numpy as np
import pytest
from scipy import stats

import variates
from support.budget import assert_plausible
from variates.diagnostics import check
from variates.samplers import Discrete, Inverse, Mixture, Rejection

SAMPLERS = {
    "table": lambda: Discrete([0.2, 0.5, 0.3], [-1, 0, 2]),
    "table of fractions": lambda: Discrete([0.2, 0.5, 0.3], [0.1, 0.25, 1e6]),
    "long table": lambda: Discrete(1 / np.arange(1, 100_001)),
    "mixed": lambda: Mixture([0.0, stats.expon(scale=0.5)], [0.3, 0.7]),
    "mixed, from its CDF": lambda: Inverse.from_cdf(
        lambda x: np.where(x < 0, 0, 1 - 0.7 * np.exp(-2 * np.abs(x)))
    ),
    "density": lambda: Inverse.from_pdf(lambda x: 3 * x**2, domain=(0, 1)),
    "rejection": lambda: Rejection(lambda x: 6 * x * (1 - x), stats.uniform(), 1.5),
    "quantile function": lambda: Inverse.from_ppf(np.sqrt),
    "heavy": lambda: Inverse.from_scipy(stats.pareto(0.1)),
    "pole": lambda: Inverse.from_scipy(stats.gamma(0.1)),
}


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_sampler_passes_its_own_draws_and_fails_others(name):
    sampler = SAMPLERS[name]()
    x = sampler.sample(100_000, rng=variates.default_rng(508))
    report = check(x, sampler)
    assert_plausible(report.p_value, repr(report))
    assert not report.notes
    assert "Kolmogorov-Smirnov" in check(np.maximum(x[1::2], x[::2]), sampler).failed


def test_an_item_of_weight_zero_is_outside_the_support():
    table = Discrete(np.arange(1000) != 500)
    x = np.append(table.sample(1000, rng=variates.default_rng(509)), 500)
    assert check(x, table).tests["support"].finding.endswith("1, such as 500")


def test_a_sampler_without_a_cdf_is_refused():
    class Unknown:
        def cdf(self, x):
            raise NotImplementedError

    with pytest.raises(TypeError, match="Unknown does not know its CDF"):
        check(range(30), Unknown())
