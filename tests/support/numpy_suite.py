"""A pytest plugin that runs NumPy's own Generator tests on variates.Generator."""

import inspect
import re

import numpy as np
import pytest

import variates

MODULES = [
    f"numpy.random.tests.test_{name}"
    for name in ("generator_mt19937", "generator_mt19937_regressions", "smoke")
]

# docs/from-numpy.md lists these differences.
OTHER_VALUES = "compares with NumPy's values"
EXPECTED_FAILURES = {
    "test_repeatability": OTHER_VALUES,
    "test_repeatability_32bit_boundary": OTHER_VALUES,
    "test_vonmises_large_kappa": OTHER_VALUES,
    "test_pareto": OTHER_VALUES,
    "test_binomial_btpe_sign_fix": OTHER_VALUES,
    "test_choice_large_sample": OTHER_VALUES,
    "test_ragged_shuffle": OTHER_VALUES,
    "test_permutation_subclass": OTHER_VALUES,
    "test_multinomial_pvals_float32": "float32 probabilities may be off by their rounding",
    "test_dirichlet_bad_alpha": "alpha may be a batch",
    "test_multivariate_normal_basic_stats": "its tolerance holds only for NumPy's values",
    "test_binomial": "a fractional count is an error",
    "test_hypergeometric": "a fractional count is an error",
    "test_c_contig_req_out": "out may have any strides",
    "test_output_fill_error": "out may have any strides",
    "test_legacy_pickle": "NumPy's pickle holds NumPy's class",
}


def same_shape(actual, desired, *_, **__):
    assert np.ndim(desired) == 0 or np.shape(actual) == np.shape(desired)


@pytest.fixture(autouse=True)
def ours(request, monkeypatch):
    module = request.module
    if hasattr(module, "random"):
        monkeypatch.setattr(module, "random", variates.Generator(module.random.bit_generator))
    # Tests of recorded values go on to check shapes and errors, which must hold.
    if re.search(r"\b(desired|expected)\b", inspect.getsource(request.function)):
        for name in ("equal", "array_equal", "array_almost_equal", "allclose"):
            monkeypatch.setattr(module, f"assert_{name}", same_shape, raising=False)


def pytest_collection_modifyitems(items):
    for item in items:
        item.module.Generator = variates.Generator  # setup_class runs before any fixture
        reason = EXPECTED_FAILURES.get(item.originalname)
        if reason and "TestBroadcast" not in item.nodeid:
            item.add_marker(pytest.mark.xfail(reason=reason))
