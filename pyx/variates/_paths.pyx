"""Generator's methods for Brownian paths. The element of the stream contract is a whole path."""
cimport cython
cimport numpy as cnp
from libc.math cimport isfinite, sqrt
from libc.string cimport memcpy

import numpy as np

from variates._arguments cimport (
    Shape,
    as_tuple,
    contiguous,
    covers,
    describe,
    output_array,
    parameter_array,
    read_size,
    result_array,
)
from variates._c cimport VR_BLOCK, VR_MOST_LANES, vr_request, vr_source
from variates._elementwise cimport Elementwise
from variates._laws cimport Law
from variates._schedule cimport Job
from variates._stream cimport Stream, stream_of

cnp.import_array()


cdef extern from "paths.h" nogil:
    ctypedef struct vr_grid:
        size_t length
        size_t rows
        const double *times
        const double *root_steps

    ctypedef struct vr_walker:
        size_t column
        double motion

    void vr_fill_paths(
        const vr_request *, const vr_grid *, vr_walker *, vr_source *, size_t n, void *out
    )

cdef Law BROWNIAN = Law("brownian"), GEOMETRIC_BROWNIAN = Law("geometric_brownian")


@cython.final
cdef class Paths(Elementwise):
    cdef vr_grid grid
    cdef cnp.ndarray grid_storage

    cdef int lay_grid(self, cnp.ndarray given, Py_ssize_t paths) except -1:
        cdef Py_ssize_t length = given.shape[0], rows = max(VR_BLOCK // max(length, 1), 1), j
        if rows > VR_MOST_LANES:  # a block of whole vectors is written in place
            rows -= rows % VR_MOST_LANES
        rows = max(min(rows, paths), 1)
        cdef cnp.npy_intp room = (rows + 1) * length
        self.grid_storage = cnp.PyArray_EMPTY(1, &room, cnp.NPY_FLOAT64, False)
        cdef cnp.ndarray native = contiguous(given, cnp.NPY_FLOAT64)
        cdef double *t = <double *>cnp.PyArray_DATA(self.grid_storage)
        cdef double *root_steps = t + rows * length
        cdef double before = 0
        for j in range(rows):
            memcpy(t + j * length, cnp.PyArray_DATA(native), length * sizeof(double))
        for j in range(length):
            if not (t[j] >= before and isfinite(t[j])):
                raise ValueError(
                    f"{self.law.method}: times must be finite, not negative and in order, "
                    f"but {describe('times', given, j)}"
                )
            root_steps[j] = sqrt(t[j] - before)
            before = t[j]
        self.grid = vr_grid(length, rows, t, root_steps)
        return 0

    cdef cnp.ndarray result_for(self, times, size, out):
        cdef str method = self.law.method
        cdef cnp.ndarray given = parameter_array(method, "times", times, False)
        if given.ndim != 1:
            raise ValueError(f"{method}: times must have one dimension, not {given.ndim}")
        cdef Shape shape = self.shape
        if size is not None:
            read_size(method, size, &shape)
        elif out is not None:
            whole = np.shape(output_array(method, out, self.output.type_number))
            read_size(method, whole[:len(whole) - 1], &shape)
        if not covers(&shape, &self.shape):
            raise ValueError(
                f"{method}: parameters of shape {as_tuple(&self.shape)} do not broadcast over "
                f"{as_tuple(&shape)} paths"
            )
        self.lay_grid(given, cnp.PyArray_MultiplyList(shape.dims, shape.ndim))
        if out is None and shape.ndim < 64:
            shape.dims[shape.ndim] = self.grid.length
            shape.ndim += 1
            return result_array(method, &shape, None, None, self.output.type_number)
        whole = (*as_tuple(&shape), self.grid.length)
        shape.ndim = 0
        return result_array(method, &shape, whole, out, self.output.type_number)

    cdef int aim(self, cnp.ndarray result, bint is_out) except -1:
        self.arrays = [array[..., None] for array in self.arrays]
        Elementwise.aim(self, result, is_out)
        self.words_each = self.grid.length
        self.count //= max(self.words_each, 1)
        return 0

    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil:
        cdef vr_request request = self.request
        cdef vr_walker walker = vr_walker(0, 0)
        cdef Py_ssize_t length = self.spans.first(
            first * self.words_each, (first + count) * self.words_each
        )
        while length > 0:
            self.point_at_span(&request, self.spans)
            vr_fill_paths(
                &request, &self.grid, &walker, source, length,
                self.spans.pointer[self.spans.operand_count - 1],
            )
            length = self.spans.next()
        return length == 0

    cdef Job for_another_thread(self):
        cdef Paths other = Paths.__new__(Paths)
        other.request, other.spans, other.grid = self.request, self.spans.copy(), self.grid
        other.words_each = self.words_each
        return other


cdef object draw_paths(generator, Law law, times, start, drift, sigma, size, dtype, out):
    cdef Stream stream = stream_of(generator)
    cdef Paths job = Paths.__new__(Paths)
    job.bind(law, (start, drift, sigma, 0.0), dtype)
    cdef cnp.ndarray result = job.result_for(times, size, out)
    job.check()
    job.aim(result, out is not None)
    stream.run(job)
    return result if out is None else out


cdef class PathMethods:
    def brownian(self, times, start=0.0, drift=0.0, sigma=1.0, size=None, *, dtype=None, out=None):
        """Paths of dX = drift dt + sigma dW at `times`, with X = start at time 0.

        The shape is size + (len(times),). The parameters broadcast over size, one for each path.
        """
        return draw_paths(self, BROWNIAN, times, start, drift, sigma, size, dtype, out)

    def geometric_brownian(self, times, start, drift, sigma, size=None, *, dtype=None, out=None):
        """Paths of dS = drift S dt + sigma S dW at `times`, with S = start at time 0.

        The shape is size + (len(times),). The parameters broadcast over size, one for each path.
        """
        return draw_paths(self, GEOMETRIC_BROWNIAN, times, start, drift, sigma, size, dtype, out)
