// The probability that a standard normal exceeds z, within 8 ULP for z in [0, 10].
//
// It is exp(-z^2 / 2) t P(t), with t = 1 / (z + 4).
#pragma once
#include "math/exp.h"

VR_INLINE vf v_normal_upper_tail(vf z) {
    vf t = v_reciprocal(v_plus(z, 4)), square = v_square(z);
    vf ratio = v_mul(t, V_POLYNOMIAL(v_plus(t, -0.15625), vr_mills_series));
    vf lost = v_scale(0.5, v_fnma(z, z, square)); // from the exponent, in rounding the square
    return v_mul(v_exp(v_scale(-0.5, square)), v_fma(ratio, lost, ratio));
}
