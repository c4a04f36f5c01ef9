# Declarations from src/core/compiled/cursor.h and the public headers that it includes.
from libc.stdint cimport uint64_t

from variates._c cimport vr_foreign, vr_law, vr_pcg, vr_value


cdef extern from "compiled/cursor.h" nogil:
    enum:
        VARIATES_ABI_VERSION, VARIATES_LAW_COUNT, VARIATES_SLOTS, VARIATES_TABLE_SLOTS

    ctypedef struct variates_api:
        int abi_version
        int law_count
        void *draw[64]
        void *fill
        void *fill_table
        void *sync
        void *open
        void *release
        void *acquire
        void *streams_of
        void *table_of

    ctypedef struct variates_stream:
        int error

    int variates_take_error(variates_stream *s)

    ctypedef struct variates_streams:
        const variates_api *api
        uint64_t key[4]

    ctypedef struct variates_table:
        uint64_t serial
        const void *law
        const void *data
        int slot
        int integer

    ctypedef struct vr_listed_law:
        const char *name
        int count
        const vr_law *law

    vr_listed_law *vr_listed_laws
    void vr_list_law(int number, const vr_law *law, const vr_law *wide)

    ctypedef struct vr_refusal:
        long long slot
        vr_value param[4]

    ctypedef struct vr_cursor:
        variates_stream head
        vr_pcg *pcg
        const vr_foreign *foreign
        vr_pcg own
        uint64_t family
        vr_refusal refusal
        void *owner

    int vr_home_page(int slot)
    vr_cursor *vr_cursor_new(const variates_api *api)
    void vr_cursor_free(vr_cursor *cursor)
    void vr_cursor_unbuffer(vr_cursor *cursor)
    uint64_t vr_family(const variates_streams *streams)
    void vr_index_seed(const uint64_t *key, uint64_t index, uint64_t *seed)

    # Only their addresses are used here.
    void vr_cursor_draw()
    void vr_cursor_fill()
    void vr_cursor_fill_table()
    void vr_cursor_sync(variates_stream *s)
