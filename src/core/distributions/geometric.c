// Geometric law, 1 + floor(E / rate) with rate = -log(1 - p) and an exponential E, saturating at
// the largest int64. And the logarithmic series law, which is geometric with p = (1 - its own p)^u
// for a uniform u: Kemp, Appl. Statist. 30 (1981).
#include "exponential.h"
#include "truncated_exponential.h"

#define SALT VR_SALT('g', 'e', 'o', 'm')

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
        vf rest = vr_truncated_exponential(vr_private_word(vr_word(b, i), SALT, 0), mass);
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

VR_KERNEL geometric(vr_block b) {
    VR_SCRATCH(double, rate);
    VR_EACH (i, b) {
        v_store(rate + i, v_neg(v_log1p(v_neg(vr_param(b, 0, i)))));
        if (!b.varies)
            break;
    }
    vr_branch(vr_with_param(b, rate, b.varies), has_small_rate, in_two_halves, at_once);
}

VR_KERNEL log_series(vr_block b) {
    VR_SCRATCH(double, rate);
    vf log_q = v_splat(0);
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            log_q = v_log_one_minus(vr_param(b, 0, i));
        vf u = v_open_unit(vr_private_word(vr_word(b, i), VR_SALT('l', 'o', 'g', 's'), 0));
        v_store(rate + i, v_neg(v_log_one_minus_exp(v_mul(u, log_q))));
    }
    vr_branch(vr_with_param(b, rate, true), has_small_rate, in_two_halves, at_once);
}

// With success chance p, a count beyond 1 + 53 / p has probability below 2^-76.
VR_INLINE vm count_fits(vf p, vf most) {
    return m_or(v_ge(v_mul(p, v_plus(most, -1)), v_splat(53)), v_eq(most, v_splat(0x1p63)));
}
VR_INLINE vm geometric_fits(vr_block b, size_t i, vf most) {
    return count_fits(vr_param(b, 0, i), most);
}
VR_INLINE vm series_fits(vr_block b, size_t i, vf most) {
    return count_fits(v_one_minus(vr_param(b, 0, i)), most);
}
VR_CONDITION(geometric_range, geometric_fits)
VR_CONDITION(series_range, series_fits)

VR_LAW(geometric, geometric, .integer = true, .param = {VR_CHANCE("p")},
       .condition = {{geometric_range, "p is too small for the integer type"}});
VR_LAW(logseries, log_series, .integer = true,
       .param = {VR_REAL("p", 0.5, -0.0, 1 - 0x1p-53, false, "at least 0 and below 1")},
       .condition = {{series_range, "p is too near 1 for the integer type"}});
