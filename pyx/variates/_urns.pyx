"""Jobs that draw indices by weight, with replacement."""
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from variates._rows cimport new_job, vr_row_law, vr_rows, vr_urn

cnp.import_array()


cdef extern from "rows/picks.h" nogil:
    const vr_row_law vr_weighted_picks, vr_prepared_picks
    void vr_line_up_rows(const vr_rows *rows, size_t first, size_t count, uint64_t *end)
    size_t vr_guide_room(size_t classes, size_t draws)
    void vr_add_guide(vr_urn *urn, size_t *guide, size_t room)

cdef enum:
    AT_ONCE = 1 << 22
    WITH_GIL = 1 << 14


cdef RowJob weighted_job(str method, str name, cnp.ndarray weights, bint logs):
    cdef RowJob job = new_job(method, &vr_weighted_picks)
    job.set_param(name, weights, False)
    job.rows.logs = logs
    return job


cdef int prepare_urns(RowJob job) except -1:
    """Line up each row of checked weights in advance, if rows serve several elements."""
    if job.count <= job.row_count:
        return 0
    cdef Py_ssize_t classes = job.rows.length, cells = job.row_count * classes, first = 0, count
    cdef size_t room = vr_guide_room(classes, job.count) if job.row_count == 1 else 0
    cdef cnp.npy_intp total = cells + room
    job.keep = cnp.PyArray_EMPTY(1, &total, cnp.NPY_UINT64, False)
    cdef uint64_t *end = <uint64_t *>cnp.PyArray_DATA(job.keep)
    if cells < WITH_GIL:
        vr_line_up_rows(&job.rows, 0, job.row_count, end)
    while cells >= WITH_GIL and first < job.row_count:
        count = min(AT_ONCE // classes + 1, job.row_count - first)
        with nogil:
            vr_line_up_rows(&job.rows, first, count, end)
        PyErr_CheckSignals()
        first += count
    job.law, job.footprint = &vr_prepared_picks, 1
    job.rows.urn.classes, job.rows.urn.end = classes, end
    if room and cells < WITH_GIL:
        vr_add_guide(&job.rows.urn, <size_t *>(end + cells), room)
    elif room:
        with nogil:
            vr_add_guide(&job.rows.urn, <size_t *>(end + cells), room)
    return 0
