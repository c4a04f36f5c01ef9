from variates._c cimport vr_source


cdef class Job:
    cdef Py_ssize_t count  # of elements
    cdef Py_ssize_t words_each
    cdef bint halves  # words_each counts half-words
    cdef bint paired  # an odd count reads one word more

    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef Job for_another_thread(self)


cdef int run_job(Job job, const vr_source *start, threads) except -1
