"""Generator's normal and exponential methods, which offer a choice of algorithm."""

from variates._driver cimport choose, draw
from variates._laws cimport Law


cdef dict normal_laws(str method):
    return {
        "ziggurat": Law("normal", method),
        "box-muller": Law("normal_box_muller", method),
        "polar": Law("normal_polar", method),
        "inverse": Law("normal_inverse", method),
    }


cdef dict exponential_laws(str method):
    ziggurat, inverse = Law("exponential", method), Law("exponential_inverse", method)
    return {"ziggurat": ziggurat, "inverse": inverse, "zig": ziggurat, "inv": inverse}


cdef dict STANDARD_NORMALS = normal_laws("standard_normal"), NORMALS = normal_laws("normal")
cdef dict STANDARD_EXPONENTIALS = exponential_laws("standard_exponential")
cdef dict EXPONENTIALS = exponential_laws("exponential")

# The default is known by identity, which spares the common call a look-up.
cdef str ZIGGURAT = "ziggurat"
cdef Law STANDARD_NORMAL = STANDARD_NORMALS[ZIGGURAT], NORMAL = NORMALS[ZIGGURAT]
cdef Law STANDARD_EXPONENTIAL = STANDARD_EXPONENTIALS[ZIGGURAT]
cdef Law EXPONENTIAL = EXPONENTIALS[ZIGGURAT]
cdef object ZERO = 0.0, ONE = 1.0


cdef class NormalMethods:
    def standard_normal(self, size=None, dtype=None, out=None, *, method="ziggurat"):
        """Normal with mean 0 and standard deviation 1.

        method is "ziggurat", "box-muller", "polar" or "inverse".
        """
        cdef Law law = STANDARD_NORMAL if method is ZIGGURAT else choose(STANDARD_NORMALS, method)
        return draw(self, law, size, dtype, out, ZERO, ONE)

    def normal(self, loc=0.0, scale=1.0, size=None, *, dtype=None, out=None, method="ziggurat"):
        """Normal with mean loc and standard deviation scale; `method` as in standard_normal."""
        cdef Law law = NORMAL if method is ZIGGURAT else choose(NORMALS, method)
        return draw(self, law, size, dtype, out, loc, scale)

    def standard_exponential(self, size=None, dtype=None, method="ziggurat", out=None):
        """Exponential with mean 1; never 0. method is "ziggurat" ("zig") or "inverse" ("inv")."""
        cdef Law law = (
            STANDARD_EXPONENTIAL if method is ZIGGURAT else choose(STANDARD_EXPONENTIALS, method)
        )
        return draw(self, law, size, dtype, out, ONE)

    def exponential(self, scale=1.0, size=None, *, dtype=None, out=None, method="ziggurat"):
        """Exponential with mean scale; `method` as in standard_exponential."""
        cdef Law law = EXPONENTIAL if method is ZIGGURAT else choose(EXPONENTIALS, method)
        return draw(self, law, size, dtype, out, scale)
