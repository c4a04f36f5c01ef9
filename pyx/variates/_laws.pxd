cimport cython

from variates._c cimport vr_law


@cython.final
cdef class Law:
    cdef const vr_law *c
    cdef int param_count
    cdef readonly str method
    cdef readonly tuple names
    cdef const void *table  # handed to the kernel
    cdef object table_owner
    cdef Law otherwise
    cdef bint fits_any_type  # the method has seen to it that the values fit dtype

    cdef void *step(self) noexcept
    cdef Law with_table(self, const void *table, owner)
