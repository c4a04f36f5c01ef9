"""Paths that random words seldom take, driven by chosen words."""

import re
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest
from scipy import special, stats

import variates
from support.fit import assert_fits
from support.words import private_word
from variates._driver import from_words
from variates._laws import Law

CORE = Path(__file__).parent.parent / "src" / "core"


@pytest.mark.parametrize(
    ("law", "params", "half"),
    [("normal", (0, 1), stats.halfnorm), ("exponential", (1,), stats.expon)],
)
def test_the_ziggurats_slow_path_has_the_law_that_the_rectangles_leave(law, params, half):
    table = (CORE / "ziggurat_tables.c").read_text().split(f"vr_{law}_ziggurat")[1]
    widths = np.array([float.fromhex(x) for x in re.findall(r"0x[^,]+", table.split("}")[0])])
    spare = 1024 - widths.size

    def cdf(x):
        in_rectangles = np.minimum(x[:, None] / widths, 1).sum(axis=1)
        return (1024 * half.cdf(x) - in_rectangles) / spare

    words = ~variates.default_rng(1).integers(spare << 54, size=2_000_000, dtype=np.uint64)
    assert_fits(abs(from_words(Law(law), words, *params)), cdf)


def poisson(lam):
    return lambda k: mp.exp(k * mp.log(lam) - lam - mp.loggamma(k + 1)) if k >= 0 else 0


def binomial(n, p):
    return lambda k: mp.binomial(n, k) * mp.mpf(p) ** k * (1 - mp.mpf(p)) ** (n - k)


def hypergeometric(good, bad, n):
    return lambda k: mp.binomial(good, k) * mp.binomial(bad, n - k) / mp.binomial(good + bad, n)


@pytest.mark.parametrize(
    ("law", "params"),
    [
        (poisson, (5.0,)),
        (poisson, (19.99,)),
        (poisson, (1e-5,)),
        (binomial, (30, 0.3)),
        (binomial, (10**15, 1e-14)),
        (hypergeometric, (30, 70, 40)),
        (hypergeometric, (10**8, 9 * 10**8, 150)),
    ],
)
@mp.workprec(200)
def test_inversion_steps_at_the_exact_thresholds(law, params):
    thresholds = np.cumsum([law(*params)(k) for k in range(100)])
    steps = [(k, int(c * 2**64)) for k, c in enumerate(thresholds) if 1 - c > 2**-60]
    # Each step is right to 13 digits from below. Deep in the tail, it is to as many of the tail's.
    slack = [max((w if w < 2**64 - 2**44 else 2**64 - w) // 10**13, 2) for _, w in steps]
    words = [w + side * s for (_, w), s in zip(steps, slack, strict=True) for side in (-1, 1)]
    expected = [k + side for k, _ in steps for side in (0, 1)]
    assert from_words(Law(law.__name__), words, *params).tolist() == expected

    # The guide table, which scalar parameters get, agrees with the search at every distance.
    places = [w for _, w in steps] + [cell << 56 for cell in range(256)]
    near = [(w + s * 2**j) % 2**64 for w in places for j in range(30) for s in (-1, 1)]
    searched = from_words(Law(law.__name__), near, *(np.full(len(near), p) for p in params))
    np.testing.assert_array_equal(from_words(Law(law.__name__), near, *params), searched)


class Hat:
    """count_rejection.h's hat. `scale` times a probability is its exp(-D), to first order."""

    def __init__(self, mean, variance, skew, margins):
        sigma = np.sqrt(variance)
        self.b = 2.53 * sigma + 1.15
        self.a = 0.0248 * self.b - 0.005 * skew - 0.0823
        self.centre = mean + 0.5
        self.sure = 0.92 - 4.1 / self.b
        scale = np.sqrt(2 * np.pi * variance) * np.exp(-margins / 12)
        self.height = sigma * (2.83 + 4.3 / self.b) / scale

    def chance(self, margin, mass):
        return mass * (self.a / margin**2 + self.b) / self.height

    def margin_at(self, x):
        reach = 2 * self.a + self.b / 2 + abs(x - self.centre)
        return 0.5 - (reach - np.sqrt(reach**2 - 2 * self.b * abs(x - self.centre))) / (2 * self.b)


def poisson_hat(lam):
    return Hat(lam, lam, 1, 0)


def binomial_hat(n, p):
    return Hat(n * p, n * p * (1 - p), 1 - 2 * p, 1 / n)


def hypergeometric_hat(good, bad, n):
    total = good + bad
    p, f = good / total, n / total
    margins = 1 / good + 1 / bad + 1 / n + 1 / (total - n) - 1 / total
    return Hat(n * p, n * p * (1 - p) * (1 - f), (1 - 2 * p) * (1 - 2 * f), margins)


def log_choose(n, k):
    return special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)


def hats_and_masses():
    source = np.random.default_rng(4)
    for _ in range(1500):
        mean = 20 * min(np.exp(source.exponential() ** 2 / 2), 1e4)
        k = np.arange(max(0, int(mean - 12 * mean**0.5)), int(mean + 14 * mean**0.5))
        p, f = 0.5 * np.exp(-source.exponential(0.7, 2) * source.integers(2, size=2))
        yield poisson_hat(mean), k, stats.poisson.pmf(k, mean)
        n = int(mean / p) + 1
        yield binomial_hat(n, mean / n), k, stats.binom.pmf(k, n, mean / n)
        total = int(n / f) + 9
        good, n = int(total * p), int(total * f)
        logs = log_choose(good, k) + log_choose(total - good, n - k) - log_choose(total, n)
        if good * n >= 20 * total:
            yield hypergeometric_hat(good, total - good, n), k, np.exp(logs)


def test_the_hat_covers_each_law_and_the_squeeze_is_under_it():
    for hat, k, mass in hats_and_masses():
        ends = hat.margin_at(k), hat.margin_at(k + 1)
        nearest = np.where((k < hat.centre) & (hat.centre < k + 1), 0.5, np.maximum(*ends))
        assert hat.chance(np.minimum(*ends), mass).max() < 1 - 1e-4
        assert hat.chance(nearest, mass)[nearest >= 0.07].min() > hat.sure + 1e-4


@pytest.mark.parametrize(
    ("law", "hat", "salt", "params"),
    [
        (binomial, binomial_hat, b"bino", (400, 0.5)),
        (binomial, binomial_hat, b"bino", (10**9, 1e-7)),
        (poisson, poisson_hat, b"pois", (20.5,)),
        (poisson, poisson_hat, b"pois", (1e9,)),
        (hypergeometric, hypergeometric_hat, b"hype", (300, 500, 350)),
    ],
)
@mp.workprec(120)
def test_the_acceptance_test_is_the_exact_ratio_of_masses(law, hat, salt, params):
    """Of 4 million words, those whose v lies nearest to the exact chance of acceptance."""
    words = variates.PCG64(5).random_raw(4_000_000)
    hat, u = hat(*params), ((words >> 12) + 0.5) / 2**52 - 0.5
    words, u = words[abs(u) < 0.47], u[abs(u) < 0.47]
    margin, v = 0.5 - abs(u), private_word(words, salt, 1) / 2**64
    k = np.floor((2 * hat.a / margin + hat.b) * u + hat.centre).astype(int)
    chosen = np.isin(k, np.unique(k)[:: max(1, np.ptp(k) // 300)])
    values, where = np.unique(k[chosen], return_inverse=True)
    mass = np.array([float(law(*params)(int(value))) for value in values])[where]
    excess = v[chosen] / hat.chance(margin[chosen], mass) - 1
    kept = from_words(Law(law.__name__), words[chosen], *params) == k[chosen]
    assert kept[excess < -1e-8].all()
    # A rejected word may draw the same k again, but only by chance.
    just_over = np.argsort(np.where(excess > 1e-8, excess, np.inf))[:12]
    assert kept[just_over].mean() <= 0.5
