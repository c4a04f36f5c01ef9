from libc.stdint cimport uint64_t

from variates._c cimport VR_FLOAT64, vr_fill, vr_request, vr_source, vr_source_init, vr_value
from variates._laws cimport Law


cdef extern from "distributions/tables.h":
    enum:
        VR_SHAPE_TERMS
        VR_CELL_TERMS
        VR_CELL_OCTAVES
        VR_SUBCELLS

    ctypedef struct vr_discrete_table:
        const uint64_t *thresholds
        const uint64_t *guide
        int guide_bits
        const vr_value *values

    ctypedef struct vr_pieces:
        size_t count
        const double *low
        const double *high
        const double *mass
        const double *power
        const double *slack
        const double *below
        const double *above
        const uint64_t *shape_at
        const double *shapes
        double median
        bint whole

    ctypedef struct vr_inverse_table:
        const vr_pieces *pieces
        const double *cells
        int cell_bits


cdef inline void apply(
    Law law, const uint64_t *words, size_t n, void *out, const double *each=NULL, double *fixed=NULL
) noexcept nogil:
    """The first parameter, if there are any, has a value for each word; two more are `fixed`."""
    cdef vr_request request
    cdef vr_source source
    request.law, request.table, request.type = law.c, law.table, VR_FLOAT64
    request.varies, request.has_nan = each != NULL, False
    request.param[0] = <const vr_value *>each
    request.param[1] = request.param[2] = request.param[3] = <const vr_value *>fixed
    if fixed:
        request.param[2] += 1
    vr_source_init(&source)
    source.given = words
    vr_fill(&request, &source, n, out)
