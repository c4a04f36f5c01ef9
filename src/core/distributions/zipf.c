// Zipf law, conditioned on fitting int64. Devroye, "Non-uniform random variate generation" (1986),
// section X.6.1.
//
// With s = a - 1, propose x = floor(exp(E / s)), for an exponential E cut off so that x < 2^63, and
// accept it if u x (1 - (1 + 1/x)^-s) <= 1 - 2^-s. That holds if x is 1 or u s <= 1 - 2^-s.
#include "kernel.h"
#include "truncated_exponential.h"

#define SALT VR_SALT('z', 'i', 'p', 'f')

// exp gives a large x too few true digits. Below the first 32 bits, the law is flat to a / 2^31.
VR_INLINE vu with_random_low_bits(vf x, vu word) {
    vf power = v_from_bits(u_and(v_bits(x), u_splat(~VR_MANTISSA)));
    vu low_bits = u_sub(v_to_u63(v_max(v_scale(0x1p-31, power), v_splat(1))), u_splat(1));
    vu whole = v_to_u63(x);
    return u_xor(whole, u_and(u_xor(whole, word), low_bits));
}

VR_KERNEL attempt(vr_block b, uint32_t round, vr_list *rejected) {
    VR_SCRATCH(double, proposal);
    const double ln2 = vr_ln2_high + vr_ln2_low;
    vf s = v_splat(0), mass = s;
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            s = v_plus(vr_param(b, 0, i), -1), mass = vr_exponential_mass(v_scale(63 * ln2, s));
        vu word = vr_round_word(vr_word(b, i), SALT, round, 3, 0);
        v_store(proposal + i, v_div(vr_truncated_exponential(word, mass), s));
    }
    VR_EACH (i, b) {
        vf x = v_clamp(v_floor(v_exp(v_load(proposal + i))), v_splat(1), v_splat(0x1p63 - 1024));
        v_store(proposal + i, x);
        if (m_any(v_ge(x, v_splat(0x1p32))))
            u_store(b.out + i,
                    with_random_low_bits(x, vr_round_word(vr_word(b, i), SALT, round, 3, 2)));
        else
            u_store(b.out + i, v_to_u63(x));
    }
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            s = v_plus(vr_param(b, 0, i), -1), mass = vr_exponential_mass(v_scale(ln2, s));
        vf x = v_load(proposal + i);
        vf u = v_open_unit(vr_round_word(vr_word(b, i), SALT, round, 3, 1));
        vm unsure = m_and(v_gt(v_mul(u, s), mass), v_gt(x, v_splat(1)));
        if (m_any(unsure)) {
            vf cell = vr_exponential_mass(v_mul(s, v_log1p(v_reciprocal(x))));
            vr_note(rejected, i, m_and(unsure, v_gt(v_mul(v_mul(u, x), cell), mass)));
        }
    }
}

VR_KERNEL kernel(vr_block b) { vr_until_accepted(b, attempt); }

// Beyond `most` lies a mass below most^(1 - a) / (a - 1).
VR_INLINE vm values_fit(vr_block b, size_t i, vf most) {
    vm is_int64 = v_eq(most, v_splat(0x1p63));
    if (m_all(is_int64))
        return is_int64;
    return v_ge(v_mul(v_plus(vr_param(b, 0, i), -1), v_log_of_normal(most)), v_splat(53));
}
VR_CONDITION(fits, values_fit)

VR_LAW(zipf, kernel, .integer = true,
       .param = {VR_REAL("a", 2, 1 + 0x1p-52, VR_INFINITY, false, "greater than 1")},
       .condition = {{fits, "a is too small for the integer type"}});
