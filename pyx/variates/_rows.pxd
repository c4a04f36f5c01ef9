cimport numpy as cnp
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int64_t, uint64_t

from variates._arguments cimport Output, Shape
from variates._c cimport vr_law, vr_source, vr_target, vr_value
from variates._schedule cimport Job
from variates._spans cimport Spans
from variates._stream cimport Stream


cdef extern from "rows/picks.h" nogil:
    enum:
        VR_TILE
        VR_TILE_SPARE

    ctypedef struct vr_urn:
        size_t classes
        const uint64_t *end

    ctypedef struct vr_row_loops:
        pass

    ctypedef struct vr_broadcast:
        int axes
        size_t dims[64]
        size_t steps[64]

    ctypedef struct vr_rows:
        Py_ssize_t length
        const vr_value *param
        const int64_t *trials
        vr_broadcast param_at
        vr_broadcast trials_at
        const vr_law *law
        const vr_law *log_law
        const vr_target *target
        const vr_row_loops *loops
        vr_urn urn
        const double *factor
        bint upper
        bint logs
        double tolerance

    ctypedef struct vr_memo:
        pass

    ctypedef struct vr_scratch:
        vr_value *next
        size_t each
        vr_memo *memo

    ctypedef struct vr_row_law:
        void (*draw)(
            const vr_rows *, vr_source *, size_t first, size_t count, vr_value *out, vr_scratch
        ) noexcept nogil
        size_t arrays

    const vr_row_loops *vr_find_row_loops(const char *target)
    size_t vr_first_refused(const vr_row_law *, const vr_rows *, size_t first, size_t count)
    void vr_gather(const char *, ptrdiff_t, size_t bytes, const vr_value *, size_t n, char *out)


cdef class RowJob(Job):
    cdef str method
    cdef const vr_row_law *law
    cdef vr_rows rows
    cdef cnp.ndarray param, trials  # C-contiguous, with 64-bit values
    cdef int64_t shared_trials
    cdef Py_ssize_t row_count  # of param
    cdef Shape batch  # of the elements
    cdef Py_ssize_t width  # values in an element
    cdef Py_ssize_t footprint  # values that the law works through for an element
    cdef Output output
    cdef object keep  # what `rows` points into
    cdef Spans spans  # over a result that cannot be written in place
    cdef char *result
    cdef cnp.ndarray items  # if not None, the result is these items at the indices drawn
    cdef Py_ssize_t item_bytes
    cdef const uint64_t *words  # read in advance
    cdef Py_ssize_t given_each

    cdef int set_param(self, str name, cnp.ndarray array, bint integer) except -1
    cdef int set_trials(self, str name, value) except -1
    cdef Py_ssize_t first_refused(self) except -2
    cdef cnp.ndarray result_for(self, size, out, bint has_rows)
    cdef int fill(self, Stream stream, cnp.ndarray result) except -1
    cdef int fill_from_words(self, Stream stream) except -1
    cdef bint deliver(self, const vr_value *values, Py_ssize_t first, Py_ssize_t n) noexcept nogil
    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef Job for_another_thread(self)


cdef RowJob new_job(str method, const vr_row_law *law)
cdef cnp.ndarray real_rows(str method, str name, value)
cdef double epsilon_of(cnp.ndarray array) noexcept
cdef object refusal(str method, str name, str rule, cnp.ndarray array, offends)
