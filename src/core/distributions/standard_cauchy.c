// Cauchy law by inversion: -cot(pi u), from the nearer tail.
#include "kernel.h"
#include "math/sincos.h"

VR_KERNEL kernel(vr_block b) {
    VR_EACH (i, b) {
        vu word = vr_word(b, i);
        v_store(b.out + i, v_flip_sign(v_neg(v_cotpi(v_nearer_tail(word))), word));
    }
}

VR_LAW(standard_cauchy, kernel, .input = VR_ONE_WORD);
