"""The suite's one false-alarm budget. Every statistical assertion goes through here.

Seeds are fixed, so a run is deterministic; the budget is the chance that a correct change of
values fails the suite.
"""

import math

from scipy import stats

SUITE_FALSE_ALARM = 0.01
MOST_COMPARISONS = 20_000
ALPHA = SUITE_FALSE_ALARM / MOST_COMPARISONS
Z_LIMIT = stats.norm.isf(ALPHA / 2)  # 5.03 standard errors


def assert_plausible(p_value, what="", comparisons=1):
    """`p_value` is the least of `comparisons` p-values, which share one unit of the budget."""
    assert p_value * comparisons > ALPHA, f"{what}: p = {p_value:.3g}"


def assert_near(estimate, exact, standard_error):
    assert abs(estimate - exact) <= Z_LIMIT * standard_error, (
        f"{estimate} is not {exact} ± {standard_error:.3g}"
    )


def assert_share(events, p):
    """The share of true values in the array `events` is `p`."""
    assert_near(events.mean(), p, math.sqrt(p * (1 - p) / events.size))
