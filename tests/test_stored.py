"""What release 0.1 stored must open for ever. Never regenerate these files: add others."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import variates

DATA = Path(__file__).parent / "data"


@pytest.mark.parametrize("engine", ["PCG64", "PCG64DXSM", "MT19937"])
def test_format_1_generators(engine):
    stored = pickle.loads((DATA / "generators-format-1.pickle").read_bytes())[engine]
    twin = np.random.Generator(getattr(np.random, engine)(2027))
    twin.random(3, "float32")
    twin.spawn(2)
    assert (type(stored), stored.threads) == (variates.Generator, 3)
    assert type(stored.bit_generator) is getattr(variates, engine, np.random.MT19937)
    np.testing.assert_array_equal(stored.random(5, "float32"), twin.random(5, "float32"))
    assert stored.spawn(1)[0].random() == twin.spawn(1)[0].random()


def test_a_state_dict_as_json():
    bit_generator = variates.PCG64()
    bit_generator.state = json.loads((DATA / "pcg64-state.json").read_text())
    assert bit_generator.random_raw() == np.random.PCG64(2027).random_raw(3)[2]


@pytest.mark.parametrize("thing", [variates.PCG64(1), variates.default_rng(1)])
def test_a_newer_format_is_refused(thing):
    with pytest.raises(ValueError, match="newer variates"):
        thing.__setstate__(thing.__getstate__() | {"format": 99})
