"""Any part of a call's array, made alone: positions in a PCG64 stream, and a box's words."""
cimport numpy as cnp
from libc.stdint cimport uint64_t

import numpy as np

from variates._c cimport (
    VR_HALF_WORD,
    VR_PAIRS,
    VR_TWO_WORDS,
    vr_input,
    vr_pcg,
    vr_skip,
    vr_source,
    vr_source_init,
    vr_target,
)
from variates._laws cimport Law
from variates._pcg64 cimport read_state, state_of
from variates._stream cimport Stream, stream_of

cnp.import_array()


cdef extern from "box.h" nogil:
    ctypedef struct vr_box:
        int ndim
        const uint64_t *shape
        const uint64_t *start
        const uint64_t *extent

    void vr_box_words(const vr_pcg *, const vr_target *, vr_input, vr_box, uint64_t *words)


cdef vr_pcg pcg_of(dict state) except *:
    cdef vr_pcg pcg
    pcg.dxsm = state["bit_generator"] == "PCG64DXSM"
    read_state(state, &pcg)
    return pcg


cdef vr_pcg after(vr_pcg pcg, Law law, count) except *:
    cdef vr_source source
    vr_source_init(&source)
    source.pcg = pcg
    count += count if law.c.input == VR_TWO_WORDS else count % 2 if law.c.input == VR_PAIRS else 0
    vr_skip(&source, count, law.c.input == VR_HALF_WORD)
    return source.pcg


def can_jump(generator):
    cdef Stream stream = stream_of(generator)
    return stream.pcg != NULL or stream.is_numpy_pcg


def reserve(generator, Law law not None, count):
    """Move a held generator past `count` elements, and return its state before them."""
    cdef Stream stream = stream_of(generator)
    state = stream.bit_generator.state
    cdef vr_pcg pcg = after(pcg_of(state), law, count)
    if stream.pcg:
        stream.pcg[0] = pcg
    else:
        stream.bit_generator.state = state_of(&pcg)
    return state


def state_after(dict state, Law law not None, count):
    cdef vr_pcg pcg = after(pcg_of(state), law, count)
    return state_of(&pcg)


def is_paired(Law law not None):
    return law.c.input == VR_PAIRS


def box_words(dict state, Law law not None, shape, start, extent):
    """The words of part of an array of that shape: see box.h. Two an element add an axis."""
    cdef vr_pcg pcg = pcg_of(state)
    cdef const uint64_t[:, ::1] axes = np.array([shape, start, extent], np.uint64)
    if not 1 <= axes.shape[1] <= 64:
        raise ValueError(f"a box cannot have {axes.shape[1]} dimensions")
    cdef vr_box box = vr_box(axes.shape[1], &axes[0, 0], &axes[1, 0], &axes[2, 0])
    two = (2,) if law.c.input in (VR_PAIRS, VR_TWO_WORDS) else ()
    cdef cnp.ndarray words = np.empty((*extent, *two), np.uint64)
    cdef uint64_t *data = <uint64_t *>cnp.PyArray_DATA(words)
    with nogil:
        vr_box_words(&pcg, law.c.target, law.c.input, box, data)
    return words
