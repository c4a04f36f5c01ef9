// Cauchy law by inversion: -cot(pi u), from the nearer tail.
#include "kernel.h"
#include "math/sincos.h"

VR_KERNEL kernel(vr_block b) {
    VR_EACH (i, b) {
        vf sine, cosine;
        v_sincospi(v_nearer_tail(vr_word(b, i)), &sine, &cosine);
        v_store(b.out + i, v_flip_sign(v_neg(v_div(cosine, sine)), vr_word(b, i)));
    }
}

VR_LAW(standard_cauchy, kernel, .input = VR_ONE_WORD);
