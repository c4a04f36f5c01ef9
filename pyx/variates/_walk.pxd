from libc.stdint cimport uint64_t

from variates._c cimport vr_source, vr_target
from variates._stream cimport Stream


cdef extern from "selection/shuffle.h" nogil:
    enum:
        VR_INDEX_BLOCK

    ctypedef struct vr_walk:
        vr_source source
        const vr_target *target
        size_t work
        int (*pause)(vr_walk *walk) except 0 nogil
        void *owner

    bint vr_spend(vr_walk *walk, size_t work) except False
    size_t vr_rising_indices(vr_walk *walk, uint64_t first, uint64_t end, uint64_t *index)


ctypedef bint (*Task)(vr_walk *walk, void *subject) except False nogil

cdef int walk(Stream stream, Task task, void *subject, size_t work, bint needs_gil) except -1
