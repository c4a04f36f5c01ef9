"""Other libraries accept our Generator, and draw through our methods rather than NumPy's."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import stats
from scipy.stats import qmc

import variates
from support.budget import assert_near, assert_plausible


def ours():
    return variates.default_rng(1)


@pytest.mark.parametrize(
    ("distribution", "method", "params"),
    [
        (stats.norm(), "standard_normal", ()),
        (stats.gamma(2.5), "standard_gamma", (2.5,)),
        (stats.poisson(5), "poisson", (5,)),
        (stats.dirichlet([1, 2, 3]), "dirichlet", ([1, 2, 3],)),
    ],
)
def test_rvs_uses_our_methods(distribution, method, params):
    expected = getattr(ours(), method)(*params, size=100)
    assert_array_equal(distribution.rvs(size=100, random_state=ours()), expected)


@pytest.mark.parametrize(
    "distribution", [stats.truncnorm(-1, 2), stats.rice(2), stats.geninvgauss(2, 1), stats.t(3)]
)
def test_rvs_by_scipys_own_algorithms(distribution):
    sample = distribution.rvs(size=500, random_state=ours())
    assert_plausible(stats.kstest(sample, distribution.cdf).pvalue)


def test_bootstrap():
    data = ours().normal(size=200)
    first, second = (stats.bootstrap((data,), np.mean, random_state=ours()) for _ in range(2))
    assert first.confidence_interval == second.confidence_interval
    resampled = data[ours().integers(200, size=(9999, 200))].mean(axis=1)
    assert_array_equal(first.bootstrap_distribution, resampled)
    exact = data.std() / np.sqrt(200)
    assert_near(first.standard_error, exact, exact / np.sqrt(2 * 9999))


@pytest.mark.parametrize("engine", [qmc.Sobol, qmc.Halton, qmc.LatinHypercube])
def test_qmc(engine):
    points = engine(2, seed=ours()).random(256)
    assert_array_equal(points, engine(2, seed=ours()).random(256))
    assert (points != engine(2, seed=variates.default_rng(2)).random(256)).any()
    assert sorted((points[:, 0] * 256).astype(int)) == list(range(256))


def test_pandas_sample():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"weight": [0, 1] * 50, "group": np.arange(100) % 5})
    assert_array_equal(frame.sample(9, random_state=ours()).index, ours().choice(100, 9, False))
    assert frame.sample(9, weights="weight", random_state=ours()).weight.all()
    assert len(frame.groupby("group").sample(3, random_state=ours())) == 15


def test_scikit_learn_through_a_random_state():
    selection = pytest.importorskip("sklearn.model_selection")

    def split(rng):
        state = np.random.RandomState(rng.bit_generator)
        return selection.train_test_split(np.arange(50), random_state=state)[1].tolist()

    rng = ours()
    assert split(ours()) == split(rng) != split(rng)
