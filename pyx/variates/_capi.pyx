"""The functions behind include/variates/, which tie cursors to Python objects."""
cimport cython
from cpython.pycapsule cimport PyCapsule_New
from cpython.ref cimport Py_DECREF, Py_INCREF
from libc.stdint cimport uint64_t

import os
from itertools import count

from variates._c cimport vr_pcg_seed
from variates._cursor cimport (
    VARIATES_ABI_VERSION,
    VARIATES_LAW_COUNT,
    VARIATES_SLOTS,
    VARIATES_TABLE_SLOTS,
    variates_stream,
    variates_streams,
    variates_table,
    variates_take_error,
    vr_cursor_draw,
    vr_cursor_fill,
    vr_cursor_fill_table,
    vr_cursor_free,
    vr_cursor_new,
    vr_cursor_sync,
    vr_cursor_unbuffer,
    vr_family,
    vr_index_seed,
    vr_list_law,
    vr_listed_laws,
    vr_refusal,
)
from variates._laws cimport Law
from variates._stream cimport stream_of

from variates._listed_laws import C_NAMES, ListedLaw, refusal_error


cdef dict list_laws():
    cdef Law law, wide = Law("integers_wide")
    laws = {}
    for slot in range(VARIATES_SLOTS):
        table_of_functions.draw[slot] = <void *>vr_cursor_draw
    for number in range(VARIATES_LAW_COUNT):
        name = vr_listed_laws[number].name.decode()
        law = Law(C_NAMES.get(name, name))
        vr_list_law(number, law.c, wide.c if law.method == "integers" else NULL)
        if vr_listed_laws[number].count:
            table_of_functions.draw[number] = law.step()
        params = {
            law.names[j]: law.c.param[j].integer for j in range(vr_listed_laws[number].count)
        }
        laws[name] = ListedLaw(name, number, params, law.c.integer)
    return laws


LAWS = list_laws()


@cython.final
cdef class Lease:
    """Owns a cursor over a Generator. The cursor is buffered only while depth holds the lock."""

    def __dealloc__(self):
        if self.cursor:
            vr_cursor_free(self.cursor)


cdef Lease lease_over(vr_cursor *cursor, generator):
    cdef Stream stream = stream_of(generator)
    cdef Lease lease = Lease.__new__(Lease)
    lease.cursor, lease.generator, lease.stream = cursor, generator, stream
    cursor.owner = <void *>lease
    cursor.pcg = stream.pcg
    if not stream.pcg:
        cursor.foreign = &stream.foreign
        vr_cursor_unbuffer(cursor)
    return lease


# By bit generator, so that nested acquisitions share one buffer. Its lock guards each entry.
cdef dict leases = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=leases.clear)


cdef vr_cursor *new_cursor() except NULL nogil:
    cdef vr_cursor *cursor = vr_cursor_new(&table_of_functions)
    if not cursor:
        with gil:
            raise MemoryError
    return cursor


cdef variates_stream *acquire(generator) except NULL:
    cdef Stream stream = stream_of(generator)
    cdef Lease lease
    stream.enter()
    try:
        lease = leases.get(id(stream.bit_generator))
        if lease is None:
            lease = leases[id(stream.bit_generator)] = lease_over(new_cursor(), generator)
    except BaseException:
        stream.leave()
        raise
    lease.depth += 1
    Py_INCREF(lease)
    return &lease.cursor.head


cdef int end_lease(void *owner) except -1 with gil:
    cdef Lease lease = <Lease>owner
    Py_DECREF(lease)
    lease.depth -= 1
    if not lease.depth:
        vr_cursor_unbuffer(lease.cursor)
        leases.pop(id(lease.stream.bit_generator), None)
    return lease.stream.leave()


cdef int raise_refusal(const vr_refusal *r) except -1 with gil:
    raise refusal_error(r.slot, r.param[0].i, r.param[1].i, r.param[2].i, r.param[3].i)


cdef int release(variates_stream *s) except -1 nogil:
    cdef vr_cursor *cursor = <vr_cursor *>s
    cdef vr_refusal refusal = cursor.refusal
    cdef int error = variates_take_error(s)
    if cursor.owner:
        end_lease(cursor.owner)
    else:
        vr_cursor_free(cursor)
    return raise_refusal(&refusal) if error else 0


cdef class StreamsKey:
    """The part of Streams that compiled code reads."""

    cdef public uint64_t[4] _key

    def _seed_of(self, uint64_t index):
        cdef uint64_t seed[4]
        vr_index_seed(self._key, index, seed)
        return seed


cdef int streams_of(source, variates_streams *streams) except -1:
    if not isinstance(source, StreamsKey):
        raise TypeError(f"expected a variates.Streams, not {type(source)}")
    streams.api, streams.key = &table_of_functions, (<StreamsKey>source)._key
    return 0


cdef variates_stream *open_index(const variates_streams *streams, uint64_t index) except NULL nogil:
    cdef vr_cursor *cursor = new_cursor()
    cdef uint64_t seed[4]
    vr_index_seed(streams.key, index, seed)
    vr_pcg_seed(&cursor.own, seed)
    cursor.family = vr_family(streams)
    return &cursor.head


cdef object serials = count(1)


cdef int table_of(sampler, variates_table *table) except -1:
    found = getattr(sampler, "_table", None)
    if not isinstance(found, Law):
        raise TypeError(
            f"compiled code needs a sampler that is wholly a table of numbers, not {sampler!r}"
        )
    cdef Law law = found
    table.serial = next(serials)
    table.law, table.data, table.integer = law.c, law.table, law.c.integer
    table.slot = VARIATES_SLOTS - 1 - table.serial % VARIATES_TABLE_SLOTS
    return 0


table_of_functions.abi_version = VARIATES_ABI_VERSION
table_of_functions.law_count = VARIATES_LAW_COUNT
table_of_functions.fill = <void *>vr_cursor_fill
table_of_functions.fill_table = <void *>vr_cursor_fill_table
table_of_functions.sync = <void *>vr_cursor_sync
table_of_functions.open = <void *>open_index
table_of_functions.release = <void *>release
table_of_functions.acquire = <void *>acquire
table_of_functions.streams_of = <void *>streams_of
table_of_functions.table_of = <void *>table_of
API = PyCapsule_New(&table_of_functions, "variates._capi.API", NULL)


cdef class NumbaSupport:
    # Numba asks for this before it looks at the class, where it would find NumPy's Generator.
    @property
    def _numba_type_(self):
        from variates.numba import generator_type

        return generator_type
