cimport numpy as cnp
from libc.stdint cimport uint64_t

from variates._rows cimport RowJob
from variates._stream cimport Stream


cdef int draw_subset(Stream stream, uint64_t population, bint shuffled, cnp.ndarray out) except -1
cdef int draw_successively(generator, RowJob picks, cnp.ndarray out) except -1
