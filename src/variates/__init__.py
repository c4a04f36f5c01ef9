"""Fast, exact, reproducible random variates behind NumPy's Generator interface."""

from variates._bit_generators import PCG64, PCG64DXSM
from variates._generator import Generator, default_rng
from variates._laws import cpu_target, cpu_targets

__version__ = "0.1.0"

__all__ = [
    "PCG64",
    "PCG64DXSM",
    "Generator",
    "cpu_target",
    "cpu_targets",
    "default_rng",
]
