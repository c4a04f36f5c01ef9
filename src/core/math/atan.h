// atan(y / x) within 2.6 ULP, for y, x >= 0 that are finite and not both zero.
//
// The angle is measured from the nearest of 0, pi/4 and pi/2, which leaves |t| <= tan(pi/8).
#pragma once
#include "math/polynomial.h"

VR_INLINE vf v_atan_of_ratio(vf y, vf x) {
    const double tan_pi_8 = 0.41421356237309503;
    vm flat = v_le(y, v_scale(tan_pi_8, x)), steep = v_lt(x, v_scale(tan_pi_8, y));
    vf t = v_div(v_select(flat, y, v_select(steep, v_neg(x), v_sub(y, x))),
                 v_select(flat, x, v_select(steep, y, v_add(y, x))));
    vf half_turns = v_select(flat, v_splat(0), v_select(steep, v_splat(0.5), v_splat(0.25)));
    vf t2 = v_square(t);
    vf angle = v_fma(v_mul(t, t2), V_POLYNOMIAL(t2, vr_atan_series), t);
    return v_fma(half_turns, v_splat(vr_pi), angle);
}
