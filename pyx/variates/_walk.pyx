"""Runs a walk (selection/walk.h) under the lock: without the GIL, answering Ctrl-C, rolled back."""
from cpython.exc cimport PyErr_CheckSignals

from variates._c cimport vr_source_init
from variates._laws cimport Law
from variates._stream cimport SHORT_JOB

cdef const vr_target *TARGET = Law("word").c.target
# Saving a foreign state can take microseconds. A walk with less work never pauses.
cdef size_t LEAST_INTERRUPTIBLE = 1 << 17


cdef int pause(vr_walk *state) except 0 with gil:
    cdef Stream stream = <Stream>state.owner
    # A signal handler may draw too.
    if stream.pcg:
        stream.pcg[0] = state.source.pcg
    PyErr_CheckSignals()
    if stream.pcg:
        state.source.pcg = stream.pcg[0]
    return 1


cdef int walk(Stream stream, Task task, void *subject, size_t work, bint needs_gil) except -1:
    """`work` is about the number of items that the task moves."""
    cdef vr_walk state
    cdef bint interruptible = work >= LEAST_INTERRUPTIBLE
    state.target, state.work, state.pause, state.owner = TARGET, 0, pause, <void *>stream
    saved = None
    stream.enter()
    try:
        vr_source_init(&state.source)
        if stream.pcg:
            state.source.pcg = stream.pcg[0]
        else:
            state.source.foreign = &stream.foreign
        if interruptible:
            saved = stream.save()
        if needs_gil or work <= 4 * SHORT_JOB:
            task(&state, subject)
        else:
            with nogil:
                task(&state, subject)
        if interruptible:
            pause(&state)
        elif stream.pcg:
            stream.pcg[0] = state.source.pcg
    except BaseException:
        if saved is not None:
            stream.restore(saved)
        raise
    finally:
        stream.leave()
    return 0
