// Student's t law: z sqrt(a / x), for a normal z and a gamma variate x of shape a = df / 2.
#include "gamma.h"
#include "normal.h"

VR_KERNEL kernel(vr_block b) {
    VR_SCRATCH(vr_value, shape);
    VR_SCRATCH(uint64_t, words);
    vr_gammas x;
    vr_normals(b);
    b = vr_df_to_shape(b, 0, 1e300, shape);
    vr_draw_gammas(vr_rekey(b, VR_SALT('s', 't', 'u', 'd'), 0, words), 0, &x);
    VR_EACH (i, b) {
        // Below 1e-100 the boost alone makes every result infinite.
        vf a = v_max(vr_param(b, 0, i), v_splat(1e-100)), z = v_load(b.out + i);
        vf size = v_mul(v_abs(z), v_sqrt(v_div(a, v_load(x.g + i))));
        if (x.boosted)
            size = v_scaled_exp(size, v_div(v_load(x.e + i), v_scale(2, a)));
        v_store(b.out + i, v_flip_sign(size, v_bits(z)));
    }
}

VR_LAW(standard_t, kernel, .param = {VR_POSITIVE_OR_INFINITE("df")});
