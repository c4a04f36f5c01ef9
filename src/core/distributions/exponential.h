// Standard exponential variates, for every law that needs them. They are never 0.
#pragma once
#include "math/log.h"
#include "ziggurat.h"

// NaN for a word that misses the rectangles.
VR_INLINE vf vr_quick_exponential(const uint64_t *words) {
    vf u = v_plus(vr_low_bits_from(1, u_load(words)), -(1 - 0x1p-53));
    return v_mul(u, v_lookup(vr_exponential_ziggurat.width, words, VR_SLOT_SHIFT));
}

// For words that miss.
vf VR_TARGETED(vr_slow_exponential)(vu word);

VR_KERNEL vr_slow_exponentials(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, vr_locate(b, i, VR_TARGETED(vr_slow_exponential)(vr_word(b, i))));
}

// Fills b.out from b.words, with the first two parameters as loc and scale. Neither may vary.
VR_KERNEL vr_scaled_exponentials(vr_block b) {
    vr_fill_by_ziggurat(b, vr_quick_exponential, vr_slow_exponentials);
}

// Fills b.out from b.words, and ignores the parameters.
VR_INLINE void vr_exponentials(vr_block b) { vr_scaled_exponentials(vr_unscaled(b)); }

// -log(1 - u), which grows with the word and is accurate at both ends.
VR_INLINE vf vr_exponential_by_inversion(vu word) {
    vm upper = u_top_bit(word);
    vf p = v_nearer_tail(word), q = v_one_minus(p);
    vf rest = v_select(upper, v_splat(0), v_sub(v_one_minus(q), p));
    return v_neg(v_log_of_sum(v_select(upper, p, q), rest));
}
