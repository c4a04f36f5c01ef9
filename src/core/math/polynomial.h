#pragma once
#include "math/coefficients.h"
#include "simd/simd.h"

// c[0] + c[1] x + ... for n >= 2. Even and odd terms run as two chains, which halves the latency.
VR_INLINE vf v_polynomial(vf x, const double *c, int n) {
    vf x2 = v_square(x), top = v_splat(c[n - 1]), next = v_splat(c[n - 2]);
    VR_UNROLLED
    for (int k = n - 3; k >= 0; k -= 2) {
        top = v_fma(top, x2, v_splat(c[k]));
        if (k > 0)
            next = v_fma(next, x2, v_splat(c[k - 1]));
    }
    return n % 2 ? v_fma(next, x, top) : v_fma(top, x, next);
}

#define V_POLYNOMIAL(x, c) v_polynomial(x, c, (int)VR_LENGTH(c))
