// Lognormal law: exp(mean + sigma z), for a normal z.
#include "math/exp.h"
#include "normal.h"

VR_KERNEL kernel(vr_block b) {
    vr_normals(b);
    vf mean = v_splat(0), sigma = mean;
    vm narrow = v_lt(mean, mean); // so much that the exponent loses digits of sigma z
    VR_EACH (i, b) {
        if (vr_new_params(b, i)) {
            mean = vr_param(b, 0, i), sigma = vr_param(b, 1, i);
            narrow = m_and(v_lt(sigma, v_splat(1e-6)), v_lt(v_abs(mean), v_splat(709)));
        }
        vf z = v_load(b.out + i), exponent = v_fma(sigma, z, mean), x = v_exp(exponent);
        if (VR_RARELY(m_any(narrow)))
            x = v_select(narrow, v_fma(x, v_fma(sigma, z, v_sub(mean, exponent)), x), x);
        v_store(b.out + i, x);
    }
}

VR_LAW(lognormal, kernel, .param = {VR_LOCATION("mean"), VR_NON_NEGATIVE("sigma")});
