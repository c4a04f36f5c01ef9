"""The one way in for every element-wise method.

Scalar parameters take a short cut. Whatever it cannot accept goes the general way,
which alone reports errors.
"""
cimport numpy as cnp
from libc.stdint cimport uint64_t

import numpy as np

from variates._arguments cimport Output, Shape, read_output, read_scalar, result_array
from variates._c cimport (
    VR_DOUBLE,
    VR_FLOAT32,
    VR_HALF_WORD,
    VR_INT64,
    VR_ONE_WORD,
    VR_PAIRS,
    VR_TWO_WORDS,
    vr_fill,
    vr_pcg_next,
    vr_pcg_next_half,
    vr_request,
    vr_source,
    vr_source_init,
    vr_value,
)
from variates._elementwise cimport Elementwise
from variates._schedule cimport run_job
from variates._stream cimport SHORT_JOB, Stream, stream_of

cnp.import_array()


cdef inline uint64_t next_word(Stream stream) noexcept:
    if stream.pcg:
        return vr_pcg_next(stream.pcg)
    return stream.foreign.next_uint64(stream.foreign.state)


cdef inline object boxed(Law law, vr_value x):
    if law.c.integer:
        return x.i
    return x.f


cdef inline object draw_one(Stream stream, Law law, const vr_value *param):
    cdef uint64_t words[2]
    cdef vr_value x
    cdef bint one_word = law.c.input == VR_ONE_WORD or law.c.input == VR_DOUBLE
    if one_word and stream.pcg and stream.take_if_free(words):
        return boxed(law, law.c.draw_one(words, param, law.table))
    stream.enter()
    if law.c.input == VR_HALF_WORD:
        words[0] = <uint64_t>(
            vr_pcg_next_half(stream.pcg) if stream.pcg
            else stream.foreign.next_uint32(stream.foreign.state)
        ) << 32
    elif law.c.input == VR_DOUBLE and not stream.pcg:
        x.f = stream.foreign.next_double(stream.foreign.state)
        stream.leave()
        return x.f
    else:
        words[0] = next_word(stream)
        if not one_word:
            words[1] = next_word(stream)
    stream.leave()
    return boxed(law, law.c.draw_one(words, param, law.table))


cdef inline int fill_few(
    Stream stream, Law law, const vr_value *param, const Output *output, size_t n, void *out
) except -1:
    cdef vr_request request
    cdef vr_source source
    cdef int j
    request.law, request.table, request.type = law.c, law.table, output.type
    request.varies = request.has_nan = 0
    for j in range(4):
        request.param[j] = param + j
    stream.open(&source)
    vr_fill(&request, &source, n, out)
    return stream.close(&source)


cdef object draw(generator, Law law, size, dtype, out, a=None, b=None, c=None, d=None):
    """The law's variates, with parameters a to d, as a method returns them."""
    cdef Stream stream = stream_of(generator)
    cdef vr_value param[4]
    cdef Output output
    cdef int count = law.param_count
    cdef cnp.npy_intp n
    cdef float single
    cdef Shape scalar_shape
    cdef cnp.ndarray result
    if not (
        (count < 1 or read_scalar(a, law.c.param[0].integer, &param[0]))
        and (count < 2 or read_scalar(b, law.c.param[1].integer, &param[1]))
        and (count < 3 or read_scalar(c, law.c.param[2].integer, &param[2]))
        and (count < 4 or read_scalar(d, law.c.param[3].integer, &param[3]))
    ):
        return draw_general(stream, law, size, dtype, out, (a, b, c, d))
    while count and not law.c.accepts_one(param):
        if law.otherwise is None:
            return draw_general(stream, law, size, dtype, out, (a, b, c, d))
        law = law.otherwise
    if size is None and dtype is None and out is None:
        return draw_one(stream, law, param)

    read_output(law.method, dtype, law.c.integer, &output)
    if output.type > VR_INT64 and not law.fits_any_type:  # the values may not fit
        return draw_general(stream, law, size, dtype, out, (a, b, c, d))
    if size is None and out is None:
        if output.type != VR_FLOAT32 or law.c.input == VR_HALF_WORD:
            return draw_one(stream, law, param)
        fill_few(stream, law, param, &output, 1, &single)
        return single
    scalar_shape.ndim = 0
    result = result_array(law.method, &scalar_shape, size, out, output.type_number)
    n = cnp.PyArray_SIZE(result)
    if n <= SHORT_JOB and cnp.PyArray_ISCARRAY(result):
        fill_few(stream, law, param, &output, n, cnp.PyArray_DATA(result))
    else:
        draw_general(stream, law, None, dtype, result, (a, b, c, d))
    return result if out is None else out


cdef object draw_general(Stream stream, Law law, size, dtype, out, tuple params):
    cdef Elementwise job = Elementwise.__new__(Elementwise)
    job.bind(law, params, dtype)
    cdef cnp.ndarray result = result_array(
        law.method, &job.shape, size, out, job.output.type_number
    )
    job.check()
    job.aim(result, out is not None)
    stream.run(job)
    if out is not None:
        return out
    return result.item() if size is None and not job.shape.ndim else result


cdef Law choose(dict laws, method):
    """The law that a `method=` argument names."""
    law = laws.get(method) if isinstance(method, str) else None
    if law is None:
        name = (<Law>next(iter(laws.values()))).method
        raise ValueError(f"{name}: method must be one of {list(laws)}, not {method!r}")
    return <Law>law


def sample(generator, Law law not None, *params, size=None, dtype=None, out=None):
    """`draw`, for Python callers."""
    a, b, c, d = (params + (None,) * 4)[:4]
    return draw(generator, law, size, dtype, out, a, b, c, d)


def from_words(Law law not None, words, *params, dtype=None, out=None, threads=1):
    """The variates that the given words make, in the words' shape.

    A law that reads two words an element, or a pair, takes them from a flat array.
    """
    cdef cnp.ndarray given = np.asarray(words, np.uint64, order="C")
    cdef Elementwise job = Elementwise.__new__(Elementwise)
    cdef vr_source source
    job.bind(law, params, dtype)
    job.check()
    size = given.size // 2 if job.law.c.input == VR_TWO_WORDS else (<object>given).shape
    if job.law.c.input == VR_HALF_WORD or job.law.c.input == VR_PAIRS and given.size % 2:
        raise ValueError(f"{law.method}: cannot be made from {given.size} whole words")
    cdef cnp.ndarray result = result_array(
        law.method, &job.shape, size, out, job.output.type_number
    )
    job.aim(result, out is not None)
    vr_source_init(&source)
    source.given = <const uint64_t *>cnp.PyArray_DATA(given)
    run_job(job, &source, threads)
    return result if out is None else out
