// Standard exponential variates, for every law that needs them. They are never 0.
#pragma once
#include "math/log.h"
#include "ziggurat.h"

// Right unless vr_misses_exponential.
VR_INLINE vf vr_quick_exponential(const uint64_t *words) {
    vf u = v_plus(vr_low_bits_from(1, u_load(words)), -(1 - 0x1p-53));
    return v_mul(u, v_lookup(vr_exponential_ziggurat.width, words, VR_SLOT_SHIFT));
}

VR_INLINE vm vr_misses_exponential(vu word) {
    return vr_misses_rectangles(&vr_exponential_ziggurat, word);
}

// The variate of each word that misses; other lanes are unspecified.
vf VR_TARGETED(vr_slow_exponential)(vu word);

VR_KERNEL vr_slow_exponentials(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, VR_TARGETED(vr_slow_exponential)(vr_word(b, i)));
}

// Fills b.out from b.words, and ignores the parameters.
VR_KERNEL vr_exponentials(vr_block b) {
    VR_LIST(missed);
    VR_EACH (i, b) {
        v_store(b.out + i, vr_quick_exponential(b.words + i));
        vr_note(&missed, i, vr_misses_exponential(vr_word(b, i)));
    }
    b.varies = 0;
    vr_redo(b, missed, vr_slow_exponentials);
}

// -log(1 - u), which grows with the word and is accurate at both ends.
VR_INLINE vf vr_exponential_by_inversion(vu word) {
    vm upper = u_top_bit(word);
    vf p = v_nearer_tail(word), q = v_one_minus(p);
    vf rest = v_select(upper, v_splat(0), v_sub(v_one_minus(q), p));
    return v_neg(v_log_of_sum(v_select(upper, p, q), rest));
}
