// sin(pi x) and cos(pi x) within 1.6 ULP, for |x| < 2^50. Counting half turns makes the reduction
// to |r| <= 1/4 exact.
#pragma once
#include "math/polynomial.h"

VR_INLINE void v_sincospi(vf x, vf *sine, vf *cosine) {
    vf shifted = v_fma(x, v_splat(2), v_splat(0x1.8p52));
    vf r = v_fnma(v_plus(shifted, -0x1.8p52), v_splat(0.5), x), r2 = v_square(r);
    vf s = v_fma(r, v_splat(vr_pi), v_mul(v_mul(r, r2), V_POLYNOMIAL(r2, vr_sinpi_series)));
    vf c = v_fma(r2, V_POLYNOMIAL(r2, vr_cospi_series), v_splat(1));
    vu quadrant = v_bits(shifted);
    vm odd = u_top_bit(u_shl(quadrant, 63));
    *sine = v_flip_sign(v_select(odd, c, s), u_shl(quadrant, 62));
    *cosine = v_flip_sign(v_select(odd, s, c), u_shl(u_add(quadrant, u_splat(1)), 62));
}
