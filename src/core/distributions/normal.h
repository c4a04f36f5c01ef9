// Standard normal variates by the ziggurat, for every law that needs them.
#pragma once
#include "ziggurat.h"

// Right unless vr_misses_normal. The uniform is symmetric about 0 and never 0.
VR_INLINE vf vr_quick_normal(const uint64_t *words) {
    vf u = v_plus(v_plus(vr_low_bits_from(2, u_load(words)), -3), 0x1p-52);
    return v_mul(u, v_lookup(vr_normal_ziggurat.width, words, VR_SLOT_SHIFT));
}

VR_INLINE vm vr_misses_normal(vu word) { return vr_misses_rectangles(&vr_normal_ziggurat, word); }

// The variate of each word that misses; other lanes are unspecified.
vf VR_TARGETED(vr_slow_normal)(vu word);

// The whole method on one vector, for retries. Blocks gain from vr_normals.
VR_INLINE vf vr_normal(vu word) {
    uint64_t words[VR_LANES];
    u_store(words, word);
    vm misses = vr_misses_normal(word);
    vf z = vr_quick_normal(words);
    return VR_RARELY(m_any(misses)) ? v_select(misses, VR_TARGETED(vr_slow_normal)(word), z) : z;
}

VR_KERNEL vr_slow_normals(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, VR_TARGETED(vr_slow_normal)(vr_word(b, i)));
}

// Fills b.out from b.words, and ignores the parameters.
VR_KERNEL vr_normals(vr_block b) {
    VR_LIST(missed);
    VR_EACH (i, b) {
        v_store(b.out + i, vr_quick_normal(b.words + i));
        vr_note(&missed, i, vr_misses_normal(vr_word(b, i)));
    }
    b.varies = 0;
    vr_redo(b, missed, vr_slow_normals);
}
