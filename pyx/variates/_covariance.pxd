cimport cython
cimport numpy as cnp


cdef enum:
    MOST_OWN_PRODUCT = 256  # dimensions; beyond, BLAS is faster than the core's loop


@cython.final
cdef class Factor:
    cdef cnp.ndarray cov  # a copy, by which it is found again
    cdef cnp.ndarray matrix  # F with F'F = cov; up to MOST_OWN_PRODUCT, padded for the core
    cdef bint definite  # cov has a Cholesky factor
    cdef bint upper  # F is triangular
    cdef double flaw  # how far the correlation matrix is from valid
    cdef double known_absolute_flaw
    cdef object watcher  # a weak reference to the caller's matrix, if that is huge

    cdef double absolute_flaw(self) except -1


cdef Factor factor_of(cnp.ndarray cov, given)
