// Poisson, binomial and hypergeometric laws as one. Each is the law of one of 1, 2 or 4 independent
// Poisson counts, the cells of a table, given the table's margins. So the probability of k is
// proportional to exp(-D), where D sums v_poisson_deviance over the cells, and nothing large
// cancels in it.
//
// A law's file defines CELLS and these, and then includes count_kernel.h:
//     vr_counts describe(vr_block b, size_t i)
//     vf total_mass(const vr_counts *c)           1 / P(0)
//     vf mass_ratio(const vr_counts *c, int k)    P(k + 1) / P(k)
#pragma once
#include "kernel.h"
#include "math/log_forms.h"

typedef struct {
    vf mean, variance, skew; // skew is the third cumulant over the variance
    // Huge means have no digits to spare, so counts are kept as offsets from a whole number.
    vf base, rest;                 // mean = base + rest
    vf cell_mean[4], cell_base[4]; // cells 0 and 3 rise with the offset, and 1 and 2 fall
    vf factor[3];                  // for mass_ratio
    // By symmetry, the first cell is the smallest. The variate is origin + k, or origin - k.
    vu origin;
    vm mirrored;
} vr_counts;

VR_INLINE vu vr_count_result(const vr_counts *c, vu k) {
    return u_select(c->mirrored, u_sub(c->origin, k), u_add(c->origin, k));
}

// A Poisson or gamma variate exceeds this with probability below 2^-64, by Bernstein's inequality.
VR_INLINE vf vr_upper_bound(vf mean) {
    return v_add(v_fma(v_splat(10), v_sqrt(mean), v_splat(45)), mean);
}

// Poisson variates with mean b->param[0].
void VR_TARGETED(vr_poissons)(const vr_block *b);
