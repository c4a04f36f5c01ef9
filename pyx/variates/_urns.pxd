cimport numpy as cnp

from variates._rows cimport RowJob


cdef RowJob weighted_job(str method, str name, cnp.ndarray weights, bint logs)
cdef int prepare_urns(RowJob job) except -1
