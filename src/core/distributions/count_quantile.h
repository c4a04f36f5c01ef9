// Large variances: the quantile at Phi(z), for a normal z. See counts.h.
//
// The Cornish-Fisher expansion, with Sheppard's correction for a lattice, gives it as the integer
// nearest to
//     mean + sigma z + g (z^2 - 1) / 6 + (h (z^3 - 3z) / 24 - g^2 (2z^3 - 5z) / 36 - z / 24) /
//     sigma,
// where g and h are the third and fourth cumulants over the variance. From a variance of 10, that
// is off by less than (0.025 + 0.012 z^4) / sigma^2; tests/test_count_laws.py checks the bound.
// Where it leaves the integer in doubt, the tail is summed. Giles, "Algorithm 955: approximation of
// the inverse Poisson cumulative distribution function", ACM TOMS 42 (2016), does so for one law.
//
// The kernels here find z in place of each word.
#pragma once
#include "math/normal_tail.h"
#include "normal.h"

typedef struct {
    vf coefficient[4]; // of the offset from the base, plus 1/2, in powers of z
    vf error_unit;
} expansion;

VR_INLINE expansion expand(const vr_counts *c) {
    vf sigma = v_sqrt(c->variance), inverse = v_reciprocal(c->variance);
    vf g = v_scale(1.0 / 6, c->skew), g2 = v_square(g), h = v_scale(1.0 / 24, c->kurtosis);
    vf linear = v_fma(v_splat(5), g2, v_fma(v_splat(-3), h, v_splat(-1.0 / 24)));
    // Beyond this variance the doubt is no more than the rounding error, and sums would be long.
    vm rounding_rules = v_gt(c->variance, v_splat(0x1p30));
    return (expansion){{v_sub(v_plus(c->rest, 0.5), g), //
                        v_fma(v_mul(linear, inverse), sigma, sigma), g,
                        v_mul(v_mul(v_fnma(v_splat(2), g2, h), inverse), sigma)},
                       v_select(rounding_rules, v_splat(0), inverse)};
}

// Beyond 9.2 lies a mass of less than 2^-65.
VR_INLINE vf normal_of(vr_block b, size_t i) {
    return v_clamp(v_load(b.words + i), v_splat(-9.2), v_splat(9.2));
}

// The least and greatest offsets that the variate can have.
VR_INLINE void bracket(const expansion *e, vf z, vf *least, vf *greatest) {
    vf z2 = v_square(z);
    vf y = v_fma(v_fma(e->coefficient[3], z, e->coefficient[2]), z2,
                 v_fma(e->coefficient[1], z, e->coefficient[0]));
    vf error = v_fma(v_splat(0.012), v_square(z2), v_splat(0.025));
    *least = v_floor(v_fnma(error, e->error_unit, y));
    *greatest = v_floor(v_fma(error, e->error_unit, y));
}

// P(offset + step) / P(offset), for a step of 1 or -1.
VR_INLINE vf step_ratio(const vr_counts *c, vf offset, vf step) {
    vf top = v_splat(1), bottom = top;
    VR_UNROLLED
    for (int j = 0; j < CELLS; j++) {
        vf count = vr_cell_count(c, j, offset), mean = c->cell_mean[j];
        vm grows = vr_cell_falls(j) ? v_lt(step, v_splat(0)) : v_gt(step, v_splat(0));
        top = v_mul(top, v_select(grows, mean, count));
        bottom = v_mul(bottom, v_select(grows, v_plus(count, 1), mean));
    }
    return v_div(top, bottom);
}

// Starts at the outer end of the bracket, and walks in until the tail holds more than z's does.
VR_KERNEL sum_the_tail(vr_block b) {
    VR_EACH (i, b) {
        vr_counts c = describe(b, i);
        expansion e = expand(&c);
        vf z = normal_of(b, i), least, greatest;
        bracket(&e, z, &least, &greatest);
        least = v_max(least, v_neg(c.base));
        if (CELLS > 1)
            greatest = v_min(greatest, v_min(c.cell_base[1], c.cell_base[CELLS / 2]));
        vm upper = v_gt(z, v_splat(0));
        vf outwards = v_select(upper, v_splat(1), v_splat(-1));
        vf offset = v_select(upper, greatest, least), last = v_select(upper, least, greatest);

        // Masses are in units of the first.
        vf deviance = v_sub(vr_total_deviance(&c, CELLS, offset), margin_deviance(&c));
        vf goal = v_mul(v_mul(v_normal_upper_tail(v_abs(z)), v_exp(deviance)),
                        v_sqrt(v_scale(2 * vr_pi, c.spread)));
        vf tail = v_splat(1), mass = tail;
        for (vf at = offset; m_any(v_gt(mass, v_splat(0))); at = v_add(at, outwards)) {
            mass = v_select(v_gt(mass, v_splat(0x1p-56)), v_mul(mass, step_ratio(&c, at, outwards)),
                            v_splat(0));
            tail = v_add(tail, mass);
        }
        mass = v_splat(1);
        for (;;) {
            vm moves =
                m_and(v_le(tail, goal), v_gt(v_mul(outwards, v_sub(offset, last)), v_splat(0)));
            if (!m_any(moves))
                break;
            mass = v_select(moves, v_mul(mass, step_ratio(&c, offset, v_neg(outwards))), mass);
            tail = v_select(moves, v_add(tail, mass), tail);
            offset = v_select(moves, v_sub(offset, outwards), offset);
        }
        u_store(b.out + i, vr_count_at(&c, offset));
    }
}

VR_KERNEL quantile_at_normal(vr_block b) {
    VR_LIST(in_doubt, b);
    vr_counts c = {0};
    expansion e = {0};
    VR_EACH (i, b) {
        if (vr_new_params(b, i)) {
            c = describe(b, i), e = expand(&c);
            c.origin = vr_count_at(&c, v_splat(0));
        }
        vf least, greatest;
        bracket(&e, normal_of(b, i), &least, &greatest);
        u_store(b.out + i, vr_count_result(&c, v_to_small_int(greatest)));
        vr_note(&in_doubt, i, v_lt(least, greatest));
    }
    vr_redo(b, in_doubt, sum_the_tail);
}

VR_KERNEL by_normal(vr_block b) {
    VR_SCRATCH(double, z);
    vr_normals(vr_into(b, z));
    b.words = (const uint64_t *)z;
    quantile_at_normal(b);
}
