"""Factors covariance matrices, and remembers the last few.

The work is done on the correlation matrix, so that no tolerance depends on the variables' units.
"""
cimport cython
cimport numpy as cnp
from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY, fabs, isfinite, sqrt
from libc.string cimport memcmp

import weakref

import numpy as np

from variates._arguments cimport describe
from variates._c cimport VR_MOST_LANES

cnp.import_array()

cdef enum:
    MOST_KEPT = 32
    MOST_KEPT_BYTES = 1 << 26

# Cholesky may also succeed on a singular matrix, with a pivot that is rounding error.
cdef double LEAST_PIVOT = 1e-5
cdef double MOST_FLAW = 1e-5  # beyond it, the correlations say nothing about the matrix

cdef tuple recent = ()  # newest first; replaced whole, so threads need no lock


@cython.final
cdef class Factor:
    cdef double absolute_flaw(self) except -1:
        """How far cov itself is from valid, relative to its largest eigenvalue."""
        if not self.known_absolute_flaw:
            cov = self.cov / abs(self.cov).max()
            self.known_absolute_flaw = max(-square_root(cov, 0)[1], abs(cov - cov.T).max(), 1e-300)
        return self.known_absolute_flaw


cdef inline double *entries(cnp.ndarray array) noexcept:
    return <double *>cnp.PyArray_DATA(array)


cdef tuple square_root(matrix, double noise):
    """The symmetric root of the nearest valid matrix, and the least eigenvalue over the largest.

    Unlike the eigenvectors, this root is the same to rounding with any LAPACK.
    """
    values, vectors = np.linalg.eigh(matrix)
    cdef double least = values[0], largest = max(values[len(values) - 1], -least)
    roots = np.sqrt(np.where(values > noise * largest, values, 0))
    return (vectors * roots) @ vectors.T, least / largest if largest else 0.0


cdef double correlate(
    cnp.ndarray cov, double *scale, double *correlation, double *asymmetry
) noexcept:
    """Use the lower triangle, and return the flaw that shows without factoring."""
    cdef Py_ssize_t d = cov.shape[0], i, j
    cdef const double *c = entries(cov)
    cdef double flaw = 0, lower, upper
    for i in range(d):
        scale[i] = sqrt(max(c[i * d + i], 0.0))
    for i in range(d):
        for j in range(i + 1):
            lower, upper = c[i * d + j], c[j * d + i]
            if scale[i] and scale[j]:
                lower, upper = lower / scale[i] / scale[j], upper / scale[i] / scale[j]
                flaw = max(flaw, fabs(lower) - 1)
                asymmetry[0] = max(asymmetry[0], fabs(lower - upper))
            elif lower or upper:  # a constant has no covariance
                flaw = INFINITY
            correlation[i * d + j] = correlation[j * d + i] = 1 if i == j else lower
    return flaw


cdef cnp.ndarray correlation_root(Factor factor, cnp.ndarray correlation):
    """R with R R' = correlation."""
    cdef Py_ssize_t d = correlation.shape[0], i
    cdef cnp.ndarray root
    try:
        root = np.ascontiguousarray(np.linalg.cholesky(correlation))
    except np.linalg.LinAlgError:
        pass
    else:
        factor.definite = True
        for i in range(d):
            if not entries(root)[i * d + i] > LEAST_PIVOT:
                break
        else:
            factor.upper = True
            return root
    root, least = square_root(correlation, 2 * sqrt(d) * DBL_EPSILON)
    factor.flaw = max(factor.flaw, -least)
    return root


cdef Factor new_factor(cnp.ndarray cov):
    cdef Factor factor = Factor.__new__(Factor)
    cdef cnp.npy_intp d = cov.shape[0], i, j
    factor.cov = cov = cnp.PyArray_NewCopy(cov, cnp.NPY_CORDER)
    for i in range(d * d):
        if not isfinite(entries(cov)[i]):
            raise np.linalg.LinAlgError(
                f"multivariate_normal: cov must be finite, but {describe('cov', cov, i)}"
            )
    cdef cnp.ndarray scale = cnp.PyArray_EMPTY(1, &d, cnp.NPY_FLOAT64, False), root
    cdef cnp.ndarray correlation = cnp.PyArray_EMPTY(2, cov.shape, cnp.NPY_FLOAT64, False)
    cdef double asymmetry = 0
    factor.flaw = correlate(cov, entries(scale), entries(correlation), &asymmetry)
    if factor.flaw <= MOST_FLAW:
        root = correlation_root(factor, correlation)
    if factor.flaw > MOST_FLAW:
        # Small variances that are rounding error, as in a conditional covariance, give wild
        # correlations. Mending those would distort the variables that are sound.
        largest = abs(cov).max()
        root = square_root(cov / largest, 0)[0]
        factor.definite = factor.upper = False
        scale.fill(sqrt(largest))
    factor.flaw = max(factor.flaw, asymmetry)
    for i in range(d):
        factor.definite = factor.definite and entries(scale)[i] > 0

    cdef cnp.npy_intp[2] shape = [d, d + (-d & VR_MOST_LANES - 1) if d <= MOST_OWN_PRODUCT else d]
    factor.matrix = cnp.PyArray_ZEROS(2, shape, cnp.NPY_FLOAT64, False)
    for i in range(d):
        for j in range(i + 1 if factor.upper else d):
            entries(factor.matrix)[j * shape[1] + i] = entries(scale)[i] * entries(root)[i * d + j]
    return factor


def forget_unwatched(_):
    global recent
    cdef Factor factor
    recent = tuple(
        [factor for factor in recent if factor.watcher is None or factor.watcher() is not None]
    )


cdef Factor factor_of(cnp.ndarray cov, given):
    """For a square, C-contiguous float64 matrix that was made from the array `given`."""
    global recent
    cdef Factor factor, other
    cdef size_t size = cnp.PyArray_NBYTES(cov)
    cdef tuple known = recent
    for factor in known:
        if <size_t>cnp.PyArray_NBYTES(factor.cov) == size:
            if memcmp(entries(factor.cov), entries(cov), size) == 0:
                return factor
    factor = new_factor(cov)
    if 2 * size > MOST_KEPT_BYTES:  # too large to keep for longer than the caller keeps its own
        factor.watcher = weakref.ref(given, forget_unwatched)
    cdef list kept = [factor]
    for other in known[:MOST_KEPT - 1]:
        size += cnp.PyArray_NBYTES(other.cov)
        if 2 * size <= MOST_KEPT_BYTES:
            kept.append(other)
    recent = tuple(kept)
    return factor
