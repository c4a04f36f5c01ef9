"""The C functions that Numba's machine code calls, and the places of the fields that it reads."""
cimport cython
from cpython.exc cimport PyErr_Clear
from cpython.ref cimport Py_DECREF, Py_INCREF
from libc.math cimport nextafter
from libc.stdint cimport uint64_t

import numpy as np

from variates._c cimport vr_pcg
from variates._capi cimport Lease, acquire, lease_over, new_cursor, table_of, table_of_functions
from variates._cursor cimport (
    VARIATES_LAW_COUNT,
    variates_streams,
    variates_table,
    variates_take_error,
    vr_cursor,
    vr_cursor_free,
    vr_cursor_sync,
    vr_cursor_unbuffer,
    vr_family,
    vr_home_page,
    vr_refusal,
)
from variates._lock cimport PyThread_get_thread_ident
from variates._pcg64 cimport PCGEngine
from variates._stream cimport stream_of

from variates._generator import default_rng
from variates._listed_laws import refusal_error


cdef extern from "variates/stream.h":
    """
    #define AT(field) offsetof(variates_stream, field)
    #define MEMO_SIZE (AT(memo[1]) - AT(memo[0]))
    #define HOME_PAGE_AT(page) (offsetof(vr_cursor, home_pages) + (page) * 8 * VR_BUFFERED)
    """
    const size_t NEXT "AT(next)", API "AT(api)", ERROR "AT(error)", READY "AT(ready)"
    const size_t PARAM "AT(memo[0].param)", VALUES "AT(memo[0].values)", MEMO_SIZE
    const size_t DRAW "offsetof(variates_api, draw)"
    const size_t SERIAL "offsetof(variates_table, serial)", SLOT "offsetof(variates_table, slot)"
    size_t HOME_PAGE_AT(int page)

LAYOUT = {
    "next": NEXT, "api": API, "error": ERROR, "ready": READY, "param": PARAM, "values": VALUES,
    "memo_size": MEMO_SIZE, "draw": DRAW, "serial": SERIAL, "slot": SLOT,
    "streams_words": sizeof(variates_streams) // 8,
}
HOME_PAGES = {
    law: HOME_PAGE_AT(vr_home_page(law))
    for law in range(VARIATES_LAW_COUNT)
    if vr_home_page(law) >= 0
}


# Numba counts references to a stream by itself, and calls drop after the last.

cdef vr_cursor *acquire_counted(generator) except NULL:
    cdef vr_cursor *cursor = <vr_cursor *>acquire(generator)
    Py_INCREF(<object>cursor.owner)
    return cursor


cdef vr_cursor *borrow(generator) except NULL:
    """With no lock and no buffer, so that it needs no release."""
    stream_of(generator)
    cdef Lease lease = lease_over(new_cursor(), generator)
    vr_cursor_unbuffer(lease.cursor)
    Py_INCREF(lease)
    return lease.cursor


cdef void drop_lease(void *owner) noexcept with gil:
    cdef Lease lease = <Lease>owner
    Py_DECREF(lease)
    if not lease.depth:
        vr_cursor_sync(&lease.cursor.head)


cdef void drop(vr_cursor *cursor) noexcept nogil:
    if cursor.owner:
        drop_lease(cursor.owner)
    else:
        vr_cursor_free(cursor)


cdef object generator_of(vr_cursor *cursor):
    """Ready to go on from the cursor's place. An index's stream moves into a new Generator."""
    cdef vr_pcg own
    vr_cursor_sync(&cursor.head)
    if not cursor.owner:
        generator = default_rng(0)
        (<PCGEngine>generator.bit_generator).pcg = own = cursor.own
        generator.bit_generator._restore(
            generator.bit_generator.state, np.random.SeedSequence([own.state.low, own.state.high])
        )
        Py_INCREF(lease_over(cursor, generator))
    return (<Lease>cursor.owner).generator


cdef int shuffle(vr_cursor *cursor, void *array, Py_ssize_t axis) except -1:
    if not array:  # Numba could not make it, and has set the error
        return -1
    generator_of(cursor).shuffle(<object>array, axis)
    return 0


# Compiled code can safely raise only a fixed exception, so each thread's last error waits here
# for Numba to build that. Numba loses what is raised inside prange, so the errors of an index's
# stream are also kept by its family of streams, to be raised again after the loop.
cdef dict waiting = {}, kept = {}
cdef bint any_kept = False


class Refusal(Exception):
    def __init__(self, *args):
        super().__init__(*(args or waiting[PyThread_get_thread_ident()].args))


class ParameterError(Refusal, ValueError):
    pass


class RangeError(Refusal, OverflowError):
    pass


REFUSALS = {1: ParameterError, 2: RangeError}


cdef int announce(error) except -1:
    waiting[PyThread_get_thread_ident()] = error
    return 2 if isinstance(error, OverflowError) else 1


# These return the key in REFUSALS of what to raise, or 0.

cdef int note_refusal(vr_cursor *cursor) noexcept with gil:
    global any_kept
    cdef const vr_refusal *r = &cursor.refusal
    PyErr_Clear()  # what an earlier iteration of prange left
    variates_take_error(&cursor.head)
    error = refusal_error(r.slot, r.param[0].i, r.param[1].i, r.param[2].i, r.param[3].i)
    if cursor.family:
        kept.setdefault(cursor.family, error)
        any_kept = True
    return announce(error)


cdef int recall_with_gil(uint64_t family) noexcept with gil:
    error = kept.pop(family, None)
    return 0 if error is None else announce(error)


cdef int recall_refusal(uint64_t family) noexcept nogil:
    return recall_with_gil(family) if any_kept else 0


cdef uint64_t family_of(const variates_streams *streams) noexcept nogil:
    return vr_family(streams)


@cython.final
cdef class TableView:
    cdef variates_table table
    cdef readonly object sampler

    def __cinit__(self, sampler):
        table_of(sampler, &self.table)
        self.sampler = sampler

    @property
    def integer(self):
        return bool(self.table.integer)


cdef object view_of(sampler, variates_table **table):
    cdef TableView view = TableView(sampler)
    table[0] = &view.table
    return view


ADDRESSES = {
    "acquire": <size_t><void *>acquire_counted,
    "release": <size_t>table_of_functions.release,
    "fill": <size_t>table_of_functions.fill,
    "fill_table": <size_t>table_of_functions.fill_table,
    "open": <size_t>table_of_functions.open,
    "streams_of": <size_t>table_of_functions.streams_of,
    "borrow": <size_t><void *>borrow,
    "drop": <size_t><void *>drop,
    "generator_of": <size_t><void *>generator_of,
    "shuffle": <size_t><void *>shuffle,
    "note_refusal": <size_t><void *>note_refusal,
    "recall_refusal": <size_t><void *>recall_refusal,
    "family_of": <size_t><void *>family_of,
    "view_of": <size_t><void *>view_of,
    "nextafter": <size_t><void *>nextafter,
}
