"""The bookkeeping of a rejection sampler: which elements still wait, and their next trials."""
cimport cython
from libc.stdint cimport uint64_t

import numpy as np

# Two words of the private stream. See engine/private_stream.h.
cdef uint64_t GAMMA = 0x9E3779B97F4A7C15ULL, TRIAL_STEP = 2 * GAMMA


@cython.final
cdef class Trials:
    """Fills `results`, 64 bits an element, in batches of at most `capacity` trials.

    Elements that are rejected stay in the batch and new ones top it up, so batches stay full
    whatever the acceptance rate. Once few are left, each gets up to `most_each` trials at a time.
    """

    cdef const uint64_t[::1] words
    cdef uint64_t[::1] results, keys, repeated_keys
    cdef Py_ssize_t[::1] elements
    cdef Py_ssize_t waiting, started, each, most_each
    cdef readonly long long proposals  # up to each element's first acceptance

    def __cinit__(self, words, results, Py_ssize_t capacity, Py_ssize_t most_each):
        self.words, self.results, self.most_each = words, results, most_each
        capacity = min(capacity, len(words) * most_each)
        self.keys = np.empty(capacity, np.uint64)
        self.repeated_keys = np.empty(capacity, np.uint64)
        self.elements = np.empty(capacity, np.intp)

    def next_keys(self):
        """The keys of the next batch of trials; None once every element is accepted."""
        cdef Py_ssize_t i, j, capacity = self.keys.shape[0]
        cdef Py_ssize_t new = min(capacity - self.waiting, self.words.shape[0] - self.started)
        cdef Py_ssize_t waiting = self.waiting, started = self.started
        for i in range(new):
            self.keys[waiting + i] = self.words[started + i]
            self.elements[waiting + i] = started + i
        self.waiting += new
        self.started += new
        if not self.waiting:
            return None
        self.each = min(capacity // self.waiting, self.most_each)
        if self.each == 1:
            return self.keys.base[:self.waiting]
        for i in range(self.waiting):
            for j in range(self.each):
                self.repeated_keys[i * self.each + j] = self.keys[i] + j * TRIAL_STEP
        return self.repeated_keys.base[:self.waiting * self.each]

    def settle(
        self,
        const uint64_t[::1] proposed,
        const double[::1] ratio,
        const double[::1] height,
        double bound,
    ):
        """Accept the trials whose `height`, a uniform, is below `ratio` over `bound`."""
        cdef Py_ssize_t i, trial, left = 0, each = self.each
        cdef Py_ssize_t *elements = &self.elements[0]
        cdef uint64_t *keys = &self.keys[0]
        cdef uint64_t *results = &self.results[0]
        if each == 1:  # without a branch, which would be mispredicted
            for i in range(self.waiting):
                results[elements[i]] = proposed[i]
                keys[left], elements[left] = keys[i] + TRIAL_STEP, elements[i]
                left += height[i] * bound >= ratio[i]
            self.proposals += self.waiting
        else:
            for i in range(self.waiting):
                for trial in range(i * each, (i + 1) * each):
                    self.proposals += 1
                    if height[trial] * bound < ratio[trial]:
                        results[elements[i]] = proposed[trial]
                        break
                else:
                    keys[left], elements[left] = keys[i] + each * TRIAL_STEP, elements[i]
                    left += 1
        self.waiting = left
