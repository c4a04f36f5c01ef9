// Geometric variates, 1 + floor(E / rate) for an exponential E, saturating at the largest int64.
#pragma once
#include "exponential.h"
#include "truncated_exponential.h"

#define LOW_HALF_SALT VR_SALT('g', 'e', 'o', 'm')

// At a small rate one double has too few digits for the count. But its high and low 32 bits are
// independent: one is geometric, and the other geometric and cut off.
VR_KERNEL in_two_halves(vr_block b) {
    vr_exponentials(b);
    vf span = v_splat(0), mass = span;
    VR_EACH (i, b) {
        if (vr_new_params(b, i)) {
            span = v_max(v_scale(0x1p32, vr_param(b, 0, i)), v_splat(0x1p-900));
            mass = vr_exponential_mass(span);
        }
        vf high = v_floor(v_div(v_load(b.out + i), span));
        vf rest = vr_truncated_exponential(vr_private_word(vr_word(b, i), LOW_HALF_SALT, 0), mass);
        vf low =
            v_clamp(v_floor(v_scale(0x1p32, v_div(rest, span))), v_splat(0), v_splat(0x1p32 - 1));
        vu count = u_add(u_add(u_shl(v_to_small_int(high), 32), v_to_small_int(low)), u_splat(1));
        vm saturates = m_or(v_ge(high, v_splat(0x1p31)), u_top_bit(count));
        u_store(b.out + i, u_select(saturates, u_splat(INT64_MAX), count));
    }
}

VR_KERNEL at_once(vr_block b) {
    vr_exponentials(b);
    vf mean = v_splat(0);
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            mean = v_reciprocal(vr_param(b, 0, i));
        u_store(b.out + i,
                u_add(v_to_small_int(v_floor(v_mul(v_load(b.out + i), mean))), u_splat(1)));
    }
}

VR_INLINE vm has_small_rate(vr_block b, size_t i) {
    return v_lt(vr_param(b, 0, i), v_splat(0x1p-26));
}

VR_INLINE void vr_geometrics(vr_block b, const double *rate, bool varies) {
    vr_branch(vr_with_param(b, rate, varies), has_small_rate, in_two_halves, at_once);
}

// With success chance p, a count beyond 1 + 53 / p has probability below 2^-76.
VR_INLINE vm vr_geometric_fits(vf p, vf most) {
    return m_or(v_ge(v_mul(p, v_plus(most, -1)), v_splat(53)), v_eq(most, v_splat(0x1p63)));
}
