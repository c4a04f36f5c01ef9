# The C core's declarations. Its headers explain them.
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t


cdef extern from "fill.h" nogil:
    enum:
        VR_BLOCK
        VR_MOST_LANES
        VR_MOST_PARAMS

    ctypedef union vr_value:
        double f
        int64_t i
        uint64_t u

    ctypedef struct vr_u128:
        uint64_t low
        uint64_t high

    ctypedef struct vr_pcg:
        vr_u128 state
        vr_u128 increment
        uint32_t half
        bint half_waits
        bint dxsm

    uint64_t vr_pcg_next(vr_pcg *g)
    uint32_t vr_pcg_next_half(vr_pcg *g)
    void vr_pcg_jump(vr_pcg *g, vr_u128 words)
    void vr_pcg_seed(vr_pcg *g, const uint64_t *seed)

    ctypedef enum vr_input:
        VR_ONE_WORD
        VR_TWO_WORDS
        VR_PAIRS
        VR_HALF_WORD
        VR_DOUBLE

    ctypedef enum vr_type:
        VR_FLOAT64
        VR_FLOAT32
        VR_INT64
        VR_INT32
        VR_INT16
        VR_INT8

    ctypedef struct vr_parameter:
        const char *name
        bint integer
        const char *requirement

    ctypedef struct vr_condition:
        const char *requirement
        bint overflow

    ctypedef struct vr_target:
        size_t lanes
        Py_ssize_t (*list_verdicts)(uint64_t *, size_t n, size_t first, uint16_t *) noexcept nogil

    ctypedef struct vr_law:
        const char *name
        const vr_target *target
        bint (*accepts_one)(const vr_value *param) noexcept nogil
        vr_value (*draw_one)(const uint64_t *, const vr_value *, const void *) noexcept nogil
        vr_input input
        bint integer
        vr_parameter param[4]
        vr_condition condition[2]

    int vr_param_count(const vr_law *law)

    ctypedef struct vr_foreign:
        void *state
        uint64_t (*next_uint64)(void *state) noexcept nogil
        uint32_t (*next_uint32)(void *state) noexcept nogil
        double (*next_double)(void *state) noexcept nogil
        bint is_twister

    ctypedef struct vr_source:
        vr_pcg pcg
        const vr_foreign *foreign
        const uint64_t *given

    void vr_source_init(vr_source *source)
    void vr_read_words(vr_source *source, const vr_target *target, uint64_t *words, size_t n)
    void vr_skip(vr_source *source, uint64_t n, bint halves)

    ctypedef struct vr_request:
        const vr_law *law
        const vr_value *param[4]
        unsigned varies
        const void *table
        vr_type type
        double most
        bint has_nan

    ctypedef struct vr_fault:
        size_t element
        int param
        int condition

    bint vr_check(vr_request *request, size_t n, vr_fault *fault)
    void vr_fill(const vr_request *request, vr_source *source, size_t n, void *out)
    size_t vr_type_size(vr_type type)
