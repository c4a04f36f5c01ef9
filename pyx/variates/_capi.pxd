cimport cython

from variates._cursor cimport variates_api, variates_stream, variates_table, vr_cursor
from variates._stream cimport Stream


@cython.final
cdef class Lease:
    cdef vr_cursor *cursor
    cdef object generator
    cdef Stream stream
    cdef Py_ssize_t depth


cdef variates_api table_of_functions
cdef vr_cursor *new_cursor() except NULL nogil
cdef variates_stream *acquire(generator) except NULL
cdef Lease lease_over(vr_cursor *cursor, generator)
cdef int table_of(sampler, variates_table *table) except -1
