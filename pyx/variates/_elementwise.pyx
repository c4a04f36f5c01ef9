"""A law with its parameters, checked and broadcast over an output array."""
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memcpy

import numpy as np

from variates._arguments cimport (
    as_tuple,
    describe,
    parameter_array,
    read_output,
    read_scalar,
    widen,
)
from variates._c cimport VR_HALF_WORD, VR_PAIRS, VR_TWO_WORDS, vr_check, vr_fill
from variates._spans cimport spans_over

cnp.import_array()

cdef enum:
    CHECKED_AT_ONCE = 1 << 22
    CHECKED_WITH_GIL = 1 << 14


cdef bint same_elements(cnp.ndarray a, cnp.ndarray b):
    return (
        cnp.PyArray_DATA(a) == cnp.PyArray_DATA(b) and cnp.PyArray_SAMESHAPE(a, b)
        and (<object>a).strides == (<object>b).strides
        and cnp.PyArray_ITEMSIZE(a) == cnp.PyArray_ITEMSIZE(b)
    )


cdef class Elementwise(Job):
    """Use in this order: bind, check, aim, and then run as any job."""

    cdef int bind(self, Law law, tuple params, dtype) except -1:
        cdef cnp.ndarray array
        cdef list given = list(params[:law.param_count])
        cdef int j, type_number
        cdef bint integer
        read_output(law.method, dtype, law.c.integer, &self.output)
        self.law, self.arrays = law, []
        for j in range(law.param_count):
            integer = law.c.param[j].integer
            self.request.param[j] = &self.scalar[j]
            if read_scalar(given[j], integer, &self.scalar[j]):
                continue
            given[j] = array = parameter_array(law.method, law.names[j], given[j], integer)
            if not widen(&self.shape, array):
                shapes = ", ".join([f"{n} {np.shape(p)}" for n, p in zip(law.names, given)])
                raise ValueError(f"{law.method}: shape mismatch: cannot broadcast {shapes}")
            type_number = cnp.NPY_INT64 if integer else cnp.NPY_FLOAT64
            if cnp.PyArray_SIZE(array) == 1:
                array = cnp.PyArray_Cast(array, type_number)
                memcpy(&self.scalar[j], cnp.PyArray_DATA(array), sizeof(vr_value))
            else:
                self.request.varies |= 1 << j
                self.types[len(self.arrays)] = type_number
                self.arrays.append(array)
        self.given = tuple(given)
        self.request.table = law.table
        self.request.type, self.request.most = self.output.type, self.output.most
        return 0

    cdef void point_at_span(self, vr_request *request, Spans spans) noexcept nogil:
        cdef int j, operand = 0
        for j in range(4):
            if request.varies >> j & 1:
                request.param[j] = <const vr_value *>spans.pointer[operand]
                operand += 1

    cdef bint find_fault(self, vr_fault *fault) except -1:
        cdef Py_ssize_t size = cnp.PyArray_MultiplyList(self.shape.dims, self.shape.ndim)
        cdef Py_ssize_t done = 0, length
        cdef bint valid
        self.request.law = self.law.c
        if not self.arrays or not size:
            return not vr_check(&self.request, size, fault)
        cdef Spans spans = spans_over(self.arrays, self.types, size, False)
        while done < size:
            length = spans.first(done, min(done + CHECKED_AT_ONCE, size))
            if length < 0:
                raise MemoryError
            while length:
                self.point_at_span(&self.request, spans)
                if length < CHECKED_WITH_GIL:
                    valid = vr_check(&self.request, length, fault)
                else:
                    with nogil:
                        valid = vr_check(&self.request, length, fault)
                if not valid:
                    fault.element += done
                    return True
                done += length
                length = spans.next()
            PyErr_CheckSignals()
        return False

    cdef int check(self) except -1:
        cdef vr_fault fault
        while self.find_fault(&fault):
            if fault.condition < 0 or self.law.otherwise is None:
                raise self.error(&fault)
            self.law = self.law.otherwise
        return 0

    cdef object error(self, const vr_fault *fault):
        cdef Law law = self.law
        cdef tuple shape = tuple([max(n, 1) for n in as_tuple(&self.shape)])
        cdef int j = fault.param
        if j >= 0:
            rule = law.c.param[j].requirement.decode()
            found = describe(law.names[j], self.given[j], fault.element, shape)
            return ValueError(f"{law.method}: {law.names[j]} must be {rule}, but {found}")
        rule = law.c.condition[fault.condition].requirement.decode()
        found = ", ".join(
            [describe(name, p, fault.element, shape) for name, p in zip(law.names, self.given)]
        )
        kind = OverflowError if law.c.condition[fault.condition].overflow else ValueError
        return kind(f"{law.method}: {rule}: {found}")

    cdef int aim(self, cnp.ndarray result, bint is_out) except -1:
        cdef list operands = []
        cdef cnp.ndarray array
        for array in self.arrays:
            # An element may replace its own parameter, but not one that is still to be read.
            if is_out and not same_elements(array, result) and np.may_share_memory(array, result):
                array = array.copy()
            operands.append(array)
        self.types[len(operands)] = self.output.type_number
        operands.append(result)
        self.count = cnp.PyArray_SIZE(result)
        self.words_each = 2 if self.law.c.input == VR_TWO_WORDS else 1
        self.halves = self.law.c.input == VR_HALF_WORD
        self.paired = self.law.c.input == VR_PAIRS
        self.spans = spans_over(operands, self.types, self.count, True)
        return 0

    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil:
        cdef vr_request request = self.request
        cdef Py_ssize_t length = self.spans.first(first, first + count)
        while length > 0:
            self.point_at_span(&request, self.spans)
            vr_fill(&request, source, length, self.spans.pointer[self.spans.operand_count - 1])
            length = self.spans.next()
        return length == 0

    cdef Job for_another_thread(self):
        cdef Elementwise other = Elementwise.__new__(Elementwise)
        # The request points into this job's scalars, which outlive the helpers.
        other.request, other.spans = self.request, self.spans.copy()
        other.words_each, other.halves = self.words_each, self.halves
        return other
