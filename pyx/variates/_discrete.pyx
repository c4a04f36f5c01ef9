"""Generator's methods for laws of counts. dtype is any integer type that holds every value."""
from variates._driver cimport choose, draw
from variates._laws cimport Law

cdef Law BERNOULLI = Law("bernoulli")
cdef Law BINOMIAL = Law("binomial")
cdef Law GEOMETRIC = Law("geometric")
cdef Law HYPERGEOMETRIC = Law("hypergeometric")
cdef Law LOGSERIES = Law("logseries")
cdef Law NEGATIVE_BINOMIAL = Law("negative_binomial")
cdef Law POISSON = Law("poisson")
cdef Law ZIPF = Law("zipf")

cdef str AUTO = "auto"
cdef dict POISSON_METHODS = {
    AUTO: POISSON,
    "knuth": Law("poisson_knuth", "poisson"),
    "ptrd": Law("poisson_ptrd", "poisson"),
    "normal": Law("poisson_normal", "poisson"),
}


cdef class DiscreteMethods:
    def bernoulli(self, p, size=None, *, dtype=None, out=None):
        """1 with probability p, and otherwise 0. dtype may be bool."""
        return draw(self, BERNOULLI, size, dtype, out, p)

    def binomial(self, n, p, size=None, *, dtype=None, out=None):
        """Successes in n trials that each succeed with probability p."""
        return draw(self, BINOMIAL, size, dtype, out, n, p)

    def geometric(self, p, size=None, *, dtype=None, out=None):
        """Trials up to the first success, from 1. Saturates at the largest int64."""
        return draw(self, GEOMETRIC, size, dtype, out, p)

    def hypergeometric(self, ngood, nbad, nsample, size=None, *, dtype=None, out=None):
        """Good items among nsample drawn without replacement."""
        return draw(self, HYPERGEOMETRIC, size, dtype, out, ngood, nbad, nsample)

    def logseries(self, p, size=None, *, dtype=None, out=None):
        """The law with masses proportional to p**k / k, from 1."""
        return draw(self, LOGSERIES, size, dtype, out, p)

    def negative_binomial(self, n, p, size=None, *, dtype=None, out=None):
        """Failures before the n-th success. n need not be whole."""
        return draw(self, NEGATIVE_BINOMIAL, size, dtype, out, n, p)

    def poisson(self, lam=1.0, size=None, *, dtype=None, out=None, method="auto"):
        """Poisson with mean lam.

        method is "auto", "knuth" (lam <= 700) or "ptrd" (lam >= 10), which are exact, or "normal",
        which is only an approximation.
        """
        cdef Law law = POISSON if method is AUTO else choose(POISSON_METHODS, method)
        return draw(self, law, size, dtype, out, lam)

    def zipf(self, a, size=None, *, dtype=None, out=None):
        """The law with masses proportional to k**-a, from 1 to the largest int64."""
        return draw(self, ZIPF, size, dtype, out, a)
