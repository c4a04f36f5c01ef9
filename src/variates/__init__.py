"""Fast, exact, reproducible random variates behind NumPy's Generator interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from variates._bit_generators import PCG64, PCG64DXSM
from variates._compiled import Streams, get_include
from variates._generator import Generator, default_rng
from variates._laws import cpu_target, cpu_targets

__version__ = "0.1.2"

__all__ = [
    "PCG64",
    "PCG64DXSM",
    "Discrete",
    "EnvelopeError",
    "Generator",
    "Inverse",
    "Mixture",
    "Rejection",
    "Streams",
    "check",
    "check_independence",
    "cpu_target",
    "cpu_targets",
    "default_rng",
    "get_include",
]

# These load SciPy, so they wait for their first use.
_LAZY = {
    "Discrete": "samplers",
    "EnvelopeError": "samplers",
    "Inverse": "samplers",
    "Mixture": "samplers",
    "Rejection": "samplers",
    "check": "diagnostics",
    "check_independence": "diagnostics",
}

if TYPE_CHECKING:
    from variates.diagnostics import check, check_independence
    from variates.samplers import Discrete, EnvelopeError, Inverse, Mixture, Rejection
else:

    def __getattr__(name: str) -> object:
        if name in ("dask", "diagnostics", "samplers"):
            return import_module(f"variates.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'variates' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"variates.{_LAZY[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
