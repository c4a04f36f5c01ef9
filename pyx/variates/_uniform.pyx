"""Generator's methods for uniform real numbers."""

from variates._arguments cimport Output, read_output
from variates._c cimport VR_FLOAT32
from variates._driver cimport draw
from variates._laws cimport Law

cdef Law RANDOM = Law("random"), RANDOM_FLOAT32 = Law("random_float32", "random")
cdef Law OPEN_UNIFORM = Law("open_uniform"), UNIFORM = Law("uniform")


cdef class UniformMethods:
    def random(self, size=None, dtype=None, out=None):
        """Uniform on [0, 1): NumPy's own values, in float64 and in float32."""
        cdef Output output
        if dtype is not None:
            read_output("random", dtype, False, &output)
            if output.type == VR_FLOAT32:
                return draw(self, RANDOM_FLOAT32, size, dtype, out)
        return draw(self, RANDOM, size, dtype, out)

    def open_uniform(self, size=None, *, dtype=None, out=None):
        """Uniform on (0, 1): never 0 and never 1."""
        return draw(self, OPEN_UNIFORM, size, dtype, out)

    def uniform(self, low=0.0, high=1.0, size=None, *, dtype=None, out=None):
        """Uniform on [low, high). It equals high only if low does."""
        return draw(self, UNIFORM, size, dtype, out, low, high)
