// Laws that are one formula in a standard exponential E.
#include "exponential.h"
#include "math/exp.h"

VR_INLINE void transform(vr_block b, vf (*formula)(vr_block b, size_t i, vf e)) {
    vr_exponentials(b);
    VR_EACH (i, b)
        v_store(b.out + i, formula(b, i, v_load(b.out + i)));
}

// loc - scale log E
VR_INLINE vf gumbel_of(vr_block b, size_t i, vf e) {
    return vr_locate(b, i, v_neg(v_log_of_normal(e)));
}

// loc +- scale E. The ziggurat leaves bit 53 of the word unused.
VR_INLINE vf laplace_of(vr_block b, size_t i, vf e) {
    return vr_locate(b, i, v_flip_sign(e, u_shl(vr_word(b, i), 10)));
}

// exp(E / a) - 1: the Lomax form, as in NumPy.
VR_INLINE vf pareto_of(vr_block b, size_t i, vf e) { return v_expm1(v_div(e, vr_param(b, 0, i))); }

// exp(-E / a)
VR_INLINE vf power_of(vr_block b, size_t i, vf e) {
    return v_exp(v_div(v_neg(e), vr_param(b, 0, i)));
}

// scale sqrt(2 E)
VR_INLINE vf rayleigh_of(vr_block b, size_t i, vf e) {
    return v_mul(vr_param(b, 0, i), v_sqrt(v_add(e, e)));
}

VR_KERNEL gumbel(vr_block b) { transform(b, gumbel_of); }
VR_KERNEL laplace(vr_block b) { transform(b, laplace_of); }
VR_KERNEL pareto(vr_block b) { transform(b, pareto_of); }
VR_KERNEL power(vr_block b) { transform(b, power_of); }
VR_KERNEL rayleigh(vr_block b) { transform(b, rayleigh_of); }

// E^(1/a), and 0 for a = 0, as in NumPy. Two short loops overlap better than one long one.
VR_KERNEL weibull(vr_block b) {
    vr_exponentials(b);
    VR_EACH (i, b)
        v_store(b.out + i, v_log_of_normal(v_load(b.out + i)));
    VR_EACH (i, b) {
        vf a = vr_param(b, 0, i), exponent = v_div(v_load(b.out + i), a);
        v_store(b.out + i, v_exp(v_select(v_eq(a, v_splat(0)), v_splat(-INFINITY), exponent)));
    }
}

VR_LAW(gumbel, gumbel, VR_LOC_AND_SCALE);
VR_LAW(laplace, laplace, VR_LOC_AND_SCALE);
VR_LAW(pareto, pareto, .param = {VR_POSITIVE_OR_INFINITE("a")});
VR_LAW(power, power, .param = {VR_POSITIVE_OR_INFINITE("a")});
VR_LAW(rayleigh, rayleigh, .param = {VR_NON_NEGATIVE("scale")});
VR_LAW(weibull, weibull, .param = {VR_REAL("a", 1, 0, VR_INFINITY, true, "0 or more")});
