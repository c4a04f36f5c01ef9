import math
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samplers.references import SHARES, assert_inverts, law
from scipy import special, stats

from support.fit import assert_fits
from support.words import TOP, scripted
from variates import Inverse

INF = np.inf
CONTINUOUS = [
    stats.norm,
    stats.norm(1e9, 1e-3),
    stats.norm(0, 1e-300),
    stats.beta(0.1, 0.1, 1, 4),
    stats.gamma(1e-3),
    stats.t(0.3),
    stats.pareto(0.1),
    stats.genextreme(-0.3),
    stats.triang(0.2),
    stats.skewnorm(30),
    stats.rv_histogram(([1, 0, 3], [0, 1, 1.001, 5]), density=False),
]
DISCRETE = [
    stats.bernoulli(1),
    stats.poisson(5),
    stats.poisson(1e6),
    stats.binom(400, 0.5),
    stats.geom(1e-9),
    stats.randint(-(10**12), 10**12),
    stats.yulesimon(2.5),
    stats.dlaplace(0.01, loc=7),
    stats.rv_discrete(values=([-3, 5, 900], [0.2, 0.5, 0.3])),
]


@pytest.mark.parametrize("dist", CONTINUOUS)
def test_continuous(dist):
    sampler = Inverse.from_scipy(dist)
    assert_inverts(sampler, dist)
    assert_array_equal(sampler.ppf([0, 1]), dist.support())


@pytest.mark.parametrize("dist", DISCRETE)
def test_discrete(dist):
    sampler = Inverse.from_scipy(dist)
    assert_inverts(sampler, dist, whole=True)
    x = sampler.sample(100_000, rng=1)
    assert x.dtype == np.int64
    assert_allclose(sampler.pdf(x[:50]), dist.pmf(x[:50]), rtol=1e-6)
    assert_array_equal(sampler.pdf(x[:50] + 0.5), 0)
    if np.ptp(x):
        assert_fits(x, dist.cdf)


@pytest.mark.skipif(not hasattr(stats, "Binomial"), reason="needs SciPy 1.16")
def test_new_style():
    normal = stats.Normal(mu=3, sigma=2)
    for dist in (
        normal,
        stats.exp(normal) * 3 + 1,
        stats.Mixture([normal, stats.Normal(mu=9876)]),
        stats.make_distribution(stats.gamma)(a=0.2),
    ):
        exact = SimpleNamespace(cdf=dist.cdf, sf=dist.ccdf)
        assert_inverts(Inverse.from_scipy(dist), exact)
    assert_inverts(
        Inverse.from_scipy(stats.truncate(normal, 1, 2)), stats.truncnorm(-1, -0.5, 3, 2)
    )
    binomial = Inverse.from_scipy(stats.Binomial(n=30, p=0.2))
    assert_inverts(binomial, stats.binom(30, 0.2), whole=True)
    assert isinstance(binomial.sample(), int)


def test_ppf_undoes_cdf_at_every_atom():
    sampler, k = Inverse.from_scipy(stats.poisson(20)), np.arange(60)
    assert_array_equal(sampler.ppf(sampler.cdf(k)), k)


def test_values_beyond_int64_come_as_floats():
    sampler = Inverse.from_scipy(stats.zipf(1.05))
    exact = law(lambda k: 1 - special.zeta(1.05, k + 1) / special.zeta(1.05))
    assert_inverts(sampler, exact, whole=True)
    assert sampler.sample(3).dtype == float
    assert Inverse.from_scipy(stats.zipf(2)).sample(3).dtype == np.int64


def test_values_that_are_not_whole():
    assert Inverse.from_scipy(stats.poisson(3, loc=0.1)).ppf(0.5) == 3.1
    table = stats.rv_discrete(values=([1.5, 3, 9], [0.2, 0.5, 0.3]))
    assert_array_equal(Inverse.from_scipy(table(loc=1), (3, 20)).ppf([0.625, 0.63]), [4, 10])


@pytest.mark.parametrize("domain", [(-1, 2), (12, INF), (40, INF), (-INF, -300)])
def test_a_domain_truncates(domain):
    assert_inverts(Inverse.from_scipy(stats.norm(), domain), stats.truncnorm(*domain))


def test_a_domain_too_narrow_for_the_cdf():
    assert_inverts(Inverse.from_scipy(stats.norm(), (0, 1e-15)), stats.uniform(0, 1e-15))


def test_a_domain_keeps_its_ends():
    sampler = Inverse.from_scipy(stats.poisson(5), (3, 4))
    assert_allclose(sampler.pdf([2, 3, 4, 5]), [0, 4 / 9, 5 / 9, 0])
    assert sampler.normalizing_constant == pytest.approx(stats.poisson(5).pmf([3, 4]).sum())
    assert Inverse.from_scipy(stats.poisson(5), (300, INF)).ppf(0.5) == 300


def test_a_mode_that_the_density_hides_is_found_by_the_cdf():
    class Needle(stats.rv_continuous):
        def _pdf(self, x):
            return 0.99 * stats.norm.pdf(x) + 0.01 * stats.norm.pdf(x, 76543.21, 1e-3)

        def _cdf(self, x):
            return 0.99 * stats.norm.cdf(x) + 0.01 * stats.norm.cdf(x, 76543.21, 1e-3)

    assert_inverts(Inverse.from_scipy(Needle()), Needle())


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ((stats.gamma,), TypeError, "needs its parameters"),
        ((stats.multivariate_normal([0, 0]),), TypeError, "univariate"),
        ((stats.gamma(-1),), ValueError, "not valid"),
        ((stats.norm([1, 2]),), ValueError, "scalars"),
        ((stats.expon(), (-2, -1)), ValueError, "misses the support"),
        ((stats.poisson(1), (0.2, 0.8)), ValueError, "misses the support"),
    ],
)
def test_refusals(arguments, kind, message):
    with pytest.raises(kind, match=message):
        Inverse.from_scipy(*arguments)


@pytest.mark.parametrize("ppf", [special.logit, lambda u: math.log(u / (1 - u))])
def test_a_logistic_quantile(ppf):
    sampler = Inverse.from_ppf(ppf)
    assert_fits(sampler.sample(100_000, rng=1), stats.logistic.cdf)
    assert np.isfinite(sampler.sample(2, rng=scripted(0, TOP))).all()
    assert_allclose(sampler.ppf(SHARES), special.logit(SHARES), atol=1e-15)
    assert_allclose(sampler.cdf([-INF, -30, 1, INF]), special.expit([-INF, -30, 1, INF]))
    with pytest.raises(NotImplementedError):
        sampler.pdf(0)


def test_a_quantile_function_sees_blocks_of_open_uniforms():
    seen = []
    sampler = Inverse.from_ppf(lambda u: seen.append(np.copy(u)) or np.cbrt(u))
    seen.clear()
    sampler.sample(3000, rng=scripted(0, TOP, 12345))
    (u,) = seen
    assert u.size == 3000 and u.min() > 0 and u.max() < 1


def test_a_bad_quantile_function():
    with pytest.raises(ValueError, match="must not decrease"):
        Inverse.from_ppf(lambda u: -np.log(u))
    with pytest.raises(ValueError, match="NaN at u = "):
        Inverse.from_ppf(lambda u: np.log(u - 0.5))
    sampler = Inverse.from_ppf(lambda u: np.where(abs(u - 0.3) < 1e-4, np.nan, u))
    with pytest.raises(ValueError, match=r"NaN at u = 0\.[23]"):
        sampler.sample(100_000, rng=1)
