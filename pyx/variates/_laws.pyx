"""The CPU target and its laws. This is the one module that the kernels are linked into."""
cimport cython

import os

from variates._c cimport vr_param_count


cdef extern from "dispatch.h":
    const char *vr_usable_target(size_t i)
    bint vr_use_target(const char *name)
    const vr_law *vr_find_law(const char *name)

cdef extern from "compiled/cursor.h":
    void *vr_find_step(const vr_law *law)


def cpu_targets():
    """The targets that this machine can run, best first. All give the same numbers."""
    names = []
    while vr_usable_target(len(names)):
        names.append(vr_usable_target(len(names)).decode())
    return tuple(names)


def cpu_target():
    """The target in use: the best one, unless VARIATES_CPU named another at import."""
    return target


cdef str target = os.environ.get("VARIATES_CPU") or cpu_targets()[0]
if not vr_use_target(target.encode()):
    raise ImportError(f"VARIATES_CPU is {target!r}, but this machine can run {cpu_targets()}")


@cython.final
cdef class Law:
    """A C law as one method presents it.

    Errors speak of `method` and of the parameters in `names`, which default to the C law's own.
    `otherwise` is the law to try when the parameters fail one of this law's conditions.
    """

    def __cinit__(self, str c_name, str method=None, tuple names=None, Law otherwise=None):
        self.c = vr_find_law(c_name.encode())
        if not self.c:
            raise LookupError(f"there is no law called {c_name!r}")
        self.param_count = vr_param_count(self.c)
        self.method = method or c_name
        self.names = names or tuple(
            [self.c.param[j].name.decode() for j in range(self.param_count)]
        )
        self.otherwise = otherwise

    cdef void *step(self) noexcept:
        """The law's function from compiled/step.h."""
        return vr_find_step(self.c)

    cdef Law with_table(self, const void *table, owner):
        """A copy that draws from `table`, and keeps `owner` alive."""
        cdef Law law = Law(self.c.name.decode(), self.method, self.names)
        law.table = table
        law.table_owner = owner
        return law
