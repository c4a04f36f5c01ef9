"""The rows of include/variates/law_list.h, as Python sees them."""

import struct
from typing import NamedTuple

import numpy as np

# The rows whose kernel has another name.
C_NAMES = {
    "standard_uniform": "uniform",  # unlike `random`, from a word on every bit generator
    "standard_normal": "normal",
    "standard_exponential": "exponential",
    "integers_general": "integers",
}


class ListedLaw(NamedTuple):
    name: str
    number: int
    params: dict[str, bool]  # whether each is an integer
    integer: bool


def refusal_error(slot: int, *bits: int) -> Exception:
    """What Python raises for a call that compiled code was refused, from its parameters' bits."""
    from variates import default_rng
    from variates._capi import LAWS

    if slot < 0:
        return ValueError("variates_fill: no law has that number, those arrays and that type")
    if slot >= len(LAWS):
        return TypeError("variates_sample_integer: the sampler's values are not integers")
    law = list(LAWS.values())[slot]
    params = [
        value if integer else struct.unpack("d", struct.pack("q", value))[0]
        for value, integer in zip(bits, law.params.values(), strict=False)
    ]
    rng = default_rng(0)
    try:
        if law.name == "integers_general":
            dtype = np.int64 if params[3] else np.uint64
            low, high = np.array(params[:2]).astype(dtype).tolist()
            rng.integers(low, high, None, dtype, bool(params[2]))
        else:
            getattr(rng, law.name)(*params)
    except (ValueError, OverflowError) as error:
        return error.with_traceback(None)
    return ValueError(f"{law.name}: the parameters {params} are not valid")
