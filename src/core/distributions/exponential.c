// Exponential law by the ziggurat and by inversion. The tail beyond r is r plus an exponential.
#include "exponential.h"
#include "math/exp.h"

vf VR_TARGETED(vr_slow_exponential)(vu word) {
    const vr_ziggurat *z = &vr_exponential_ziggurat;
    vm waiting = m_every_lane();
    vf result = v_splat(0);
    for (uint32_t round = 0; m_any(waiting) && round < VR_MOST_ROUNDS; round++) {
        vr_overhang_point p = vr_propose_overhang(z, word, VR_SALT('e', 'x', 'p', 'o'), round);
        vm accepted = m_or(p.in_tail, v_lt(p.y, v_exp(v_neg(p.x))));
        if (VR_RARELY(m_any(m_and(p.in_tail, waiting)))) {
            vf x = v_sub(v_splat(z->region[0].x), v_log_of_normal(v_fine_unit(p.first)));
            p.x = v_select(p.in_tail, x, p.x);
        }
        result = v_select(waiting, p.x, result);
        waiting = m_and_not(waiting, accepted);
    }
    return result;
}

VR_INLINE void scale_up(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, v_mul(vr_param(b, 0, i), v_load(b.out + i)));
}

VR_KERNEL ziggurat(vr_block b) {
    if (VR_CAPACITY > 1 && !b.varies) {
        vr_block scaled = vr_unscaled(b.n, b.words, b.out);
        scaled.param[1] = b.param[0];
        vr_fill_by_ziggurat(scaled, vr_quick_exponential, vr_slow_exponentials, true);
        return;
    }
    vr_exponentials(b);
    scale_up(b);
}

VR_KERNEL inverse(vr_block b) {
    vr_exponentials_by_inversion(b);
    scale_up(b);
}

VR_LAW(exponential, ziggurat, .param = {VR_NON_NEGATIVE("scale")});
VR_LAW(exponential_inverse, inverse, .param = {VR_NON_NEGATIVE("scale")});
