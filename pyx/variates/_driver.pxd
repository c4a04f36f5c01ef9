from variates._laws cimport Law


cdef object draw(generator, Law law, size, dtype, out, a=*, b=*, c=*, d=*)
cdef Law choose(dict laws, method)
