"""The driver for laws whose parameter or result is a row (rows/rows.h)."""
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.float cimport DBL_EPSILON, FLT_EPSILON
from libc.stdlib cimport free, malloc
from libc.string cimport memset

import numpy as np

from variates._arguments cimport (
    as_tuple,
    contiguous,
    covers,
    describe,
    output_array,
    parameter_array,
    read_scalar,
    read_size,
    widen,
)
from variates._c cimport (
    VR_FLOAT64,
    VR_INT64,
    VR_MOST_LANES,
    vr_source_init,
    vr_type,
    vr_type_size,
)
from variates._elementwise cimport Elementwise
from variates._items cimport guard
from variates._laws cimport Law
from variates._schedule cimport run_job
from variates._spans cimport spans_over

from variates._laws import cpu_target

cnp.import_array()


cdef extern from *:
    """
    #define convert_values(target, ...) (target)->convert(__VA_ARGS__)
    """
    void convert_values(const vr_target *, const double *, void *out, size_t n, vr_type) nogil

cdef enum:
    CHECKED_AT_ONCE = 1 << 22
    CHECKED_WITH_GIL = 1 << 14
    LONG_WORK = 1 << 17

cdef Law WORD = Law("word")
cdef const vr_row_loops *LOOPS = vr_find_row_loops(cpu_target().encode())


cdef RowJob new_job(str method, const vr_row_law *law):
    cdef RowJob job = RowJob.__new__(RowJob)
    job.method, job.law, job.rows.target, job.rows.loops = method, law, WORD.c.target, LOOPS
    job.words_each = job.width = job.footprint = 1
    return job


cdef cnp.ndarray real_rows(str method, str name, value):
    """As parameter_array. A list of floats, the usual way to write a short row, is read faster."""
    cdef cnp.npy_intp length, i
    cdef cnp.ndarray row
    if type(value) is list and 0 < len(<list>value) <= VR_TILE:
        value = tuple(<list>value)
        length = len(<tuple>value)
        row = cnp.PyArray_EMPTY(1, &length, cnp.NPY_FLOAT64, False)
        for i in range(length):
            item = (<tuple>value)[i]
            if type(item) is not float:
                break
            (<double *>cnp.PyArray_DATA(row))[i] = item
        else:
            return row
    return parameter_array(method, name, value, False)


cdef double epsilon_of(cnp.ndarray array) noexcept:
    """How coarsely the array's values were rounded."""
    cdef int kind = cnp.PyArray_TYPE(array)
    return (
        2.0 ** -10 if kind == cnp.NPY_FLOAT16 else FLT_EPSILON if kind == cnp.NPY_FLOAT32
        else DBL_EPSILON
    )


cdef object refusal(str method, str name, str rule, cnp.ndarray array, offends):
    """The error for the first element where `offends` is true, or None."""
    if not offends.any():
        return None
    found = describe(name, array, offends.argmax())
    return ValueError(f"{method}: {name} must be {rule}, but {found}")


cdef void describe_broadcast(
    const Shape *batch, cnp.ndarray array, int ndim, size_t step, vr_broadcast *b
) noexcept:
    """The array's first `ndim` axes broadcast to `batch`, and the last of them has this step."""
    cdef size_t steps[64]
    cdef int axis, own
    cdef bint varies = False
    for axis in reversed(range(batch.ndim)):
        own, steps[axis] = axis - (batch.ndim - ndim), 0
        if own >= 0 and cnp.PyArray_DIM(array, own) > 1:
            steps[axis], varies = step, True
            step *= cnp.PyArray_DIM(array, own)
    b.axes = 0
    for axis in range(batch.ndim if varies else 0):
        if batch.dims[axis] > 1:
            b.dims[b.axes], b.steps[b.axes] = batch.dims[axis], steps[axis]
            b.axes += 1


cdef class RowJob(Job):
    """Use in this order: set_param, set_trials, result_for, the checks, fill."""

    cdef int set_param(self, str name, cnp.ndarray array, bint integer) except -1:
        cdef int axis, ndim = array.ndim
        if not ndim:
            raise ValueError(f"{self.method}: {name} must have at least one dimension")
        self.param = contiguous(array, cnp.NPY_INT64 if integer else cnp.NPY_FLOAT64)
        self.rows.param = <const vr_value *>cnp.PyArray_DATA(self.param)
        self.rows.length = self.footprint = cnp.PyArray_DIM(array, ndim - 1)
        self.batch.ndim, self.row_count = ndim - 1, 1
        for axis in range(ndim - 1):
            self.batch.dims[axis] = cnp.PyArray_DIM(array, axis)
            self.row_count *= self.batch.dims[axis]
        return 0

    cdef int set_trials(self, str name, value) except -1:
        cdef vr_value scalar
        if read_scalar(value, True, &scalar) and scalar.i >= 0:
            self.shared_trials, self.rows.trials = scalar.i, &self.shared_trials
            return 0
        cdef cnp.ndarray given = parameter_array(self.method, name, value, True)
        # A copy, which `out` cannot overlap and which stays as it was checked.
        self.trials = given.astype(np.int64, order="C")
        self.rows.trials = <const int64_t *>cnp.PyArray_DATA(self.trials)
        for i in range(cnp.PyArray_SIZE(given)):
            if self.rows.trials[i] < 0:
                raise refusal(self.method, name, "between 0 and 2**63 - 1", given, self.trials < 0)
        rows = as_tuple(&self.batch)
        if not widen(&self.batch, given):
            raise ValueError(
                f"{self.method}: shape mismatch: cannot broadcast {name} {np.shape(given)} over "
                f"rows {rows}"
            )
        return 0

    cdef Py_ssize_t first_refused(self) except -2:
        """The first row of the parameter that the law does not accept, or -1."""
        cdef Py_ssize_t length = self.rows.length or 1, first = 0, count, end
        while first < self.row_count:
            count = min(CHECKED_AT_ONCE // length + 1, self.row_count - first)
            if count * length < CHECKED_WITH_GIL:
                end = vr_first_refused(self.law, &self.rows, first, count)
            else:
                with nogil:
                    end = vr_first_refused(self.law, &self.rows, first, count)
                PyErr_CheckSignals()
            first += count
            if end < first:
                return end
        return -1

    cdef cnp.ndarray result_for(self, size, out, bint has_rows):
        """`out` or a new array. With `has_rows` an element is a row, which `size` leaves out."""
        cdef Shape shape
        cdef cnp.ndarray result = None
        if has_rows:
            self.words_each = self.width = self.rows.length
        if out is not None:
            result = output_array(self.method, out, self.output.type_number)
        if size is not None:
            read_size(self.method, size, &shape)
        elif out is not None:
            read_size(self.method, np.shape(result)[:result.ndim - has_rows], &shape)
        if size is not None or out is not None:
            if not covers(&shape, &self.batch):
                raise ValueError(
                    f"{self.method}: Output size {as_tuple(&shape)} is not compatible with "
                    f"broadcast dimensions of inputs {as_tuple(&self.batch)}."
                )
            self.batch = shape
        if self.batch.ndim + has_rows > 64:
            raise ValueError(f"{self.method}: the result would have more than 64 dimensions")
        if has_rows:
            self.batch.dims[self.batch.ndim] = self.width
        if out is None:
            result = cnp.PyArray_SimpleNew(
                self.batch.ndim + has_rows, self.batch.dims, self.output.type_number
            )
        else:
            wanted = as_tuple(&self.batch) + (self.width,) * has_rows
            if np.shape(result) != wanted:
                raise ValueError(
                    f"{self.method}: out has shape {np.shape(result)}, but the result has {wanted}"
                )
            if np.may_share_memory(result, self.param):
                self.param = self.param.copy()
                self.rows.param = <const vr_value *>cnp.PyArray_DATA(self.param)
        self.count = cnp.PyArray_MultiplyList(self.batch.dims, self.batch.ndim)
        describe_broadcast(
            &self.batch, self.param, self.param.ndim - 1, self.rows.length, &self.rows.param_at
        )
        if self.trials is not None:
            describe_broadcast(&self.batch, self.trials, self.trials.ndim, 1, &self.rows.trials_at)
        return result

    cdef int fill(self, Stream stream, cnp.ndarray result) except -1:
        if not self.count or not self.width:
            return 0
        self.result = cnp.PyArray_BYTES(result)
        if self.items is None and not cnp.PyArray_ISCARRAY(result):
            self.spans = spans_over([result], &self.output.type_number, result.size, True)
        cdef Py_ssize_t work_each = max(self.footprint, self.item_bytes // 8)
        if work_each > 8 * self.words_each and work_each * self.count > LONG_WORK:
            with guard(stream, <double>work_each * self.count):
                return self.fill_from_words(stream)
        return stream.run(self)

    cdef int fill_from_words(self, Stream stream) except -1:
        """Chunks are measured in words. A job with much work to a word claims to read more."""
        cdef Elementwise reader = Elementwise.__new__(Elementwise)
        cdef cnp.ndarray words = np.empty(self.count * self.words_each, np.int64)
        cdef vr_source unused
        reader.bind(WORD, (), None)
        reader.check()
        reader.aim(words, False)
        stream.run(reader)
        self.words, self.given_each = <const uint64_t *>cnp.PyArray_DATA(words), self.words_each
        self.words_each = max(self.footprint, self.item_bytes // 8)
        memset(&unused, 0, sizeof(unused))
        run_job(self, &unused, stream.threads)
        return PyErr_CheckSignals()

    cdef bint deliver(self, const vr_value *values, Py_ssize_t first, Py_ssize_t n) noexcept nogil:
        cdef vr_type kind = self.output.type
        cdef Py_ssize_t length
        if self.items is not None:
            vr_gather(
                cnp.PyArray_BYTES(self.items), cnp.PyArray_STRIDE(self.items, 0), self.item_bytes,
                values, n, self.result + first * self.item_bytes,
            )
            return True
        if self.spans is None:
            convert_values(
                self.rows.target, &values.f, self.result + first * vr_type_size(kind), n, kind
            )
            return True
        length = self.spans.first(first, first + n)
        while length > 0:
            convert_values(self.rows.target, &values.f, self.spans.pointer[0], length, kind)
            values += length
            length = self.spans.next()
        return length == 0

    cdef bint run(self, vr_source *source, Py_ssize_t first, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t tile = max(VR_TILE // self.footprint, 1), end = first + count, n
        tile = min(tile - tile % VR_MOST_LANES or tile, count)  # whole vectors, if rows are short
        cdef bint delivered = True, in_place = (
            self.items is None and self.spans is None
            and (self.output.type == VR_FLOAT64 or self.output.type == VR_INT64)
        )
        cdef vr_source given
        cdef vr_memo memo
        cdef vr_scratch scratch
        cdef vr_value *values
        if self.words:
            vr_source_init(&given)
            given.given, source = self.words + first * self.given_each, &given
        memset(&memo, 0, sizeof(memo))
        scratch.each, scratch.memo = tile * self.footprint + VR_TILE_SPARE, &memo
        scratch.next = <vr_value *>malloc((self.law.arrays + 1) * scratch.each * sizeof(vr_value))
        if not scratch.next:
            return False
        values = scratch.next + self.law.arrays * scratch.each
        while first < end and delivered:
            n = min(tile, end - first)
            if in_place:
                values = <vr_value *>self.result + first * self.width
            self.law.draw(&self.rows, source, first, n, values, scratch)
            delivered = in_place or self.deliver(values, first * self.width, n * self.width)
            first += n
        free(scratch.next)
        return delivered

    cdef Job for_another_thread(self):
        if self.spans is None:
            return self
        cdef RowJob other = new_job(self.method, self.law)
        other.rows, other.output, other.spans = self.rows, self.output, self.spans.copy()
        other.words_each, other.width, other.footprint = self.words_each, self.width, self.footprint
        other.words, other.given_each = self.words, self.given_each
        return other
