cimport numpy as cnp

from variates._arguments cimport Output, Shape
from variates._c cimport vr_fault, vr_request, vr_source, vr_value
from variates._laws cimport Law
from variates._schedule cimport Job
from variates._spans cimport Spans


cdef class Elementwise(Job):
    cdef Law law
    cdef tuple given  # the parameters, as scalars or arrays
    cdef vr_value scalar[4]
    cdef list arrays  # those with other than one element; bits of request.varies say which
    cdef int types[5]
    cdef Shape shape  # of the parameters, broadcast
    cdef Output output
    cdef vr_request request
    cdef Spans spans

    cdef int bind(self, Law law, tuple params, dtype) except -1
    cdef int check(self) except -1
    cdef int aim(self, cnp.ndarray result, bint is_out) except -1
    cdef bint find_fault(self, vr_fault *fault) except -1
    cdef object error(self, const vr_fault *fault)
    cdef void point_at_span(self, vr_request *request, Spans spans) noexcept nogil
    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    cdef Job for_another_thread(self)
