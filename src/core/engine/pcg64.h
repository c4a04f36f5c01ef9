// PCG64 (XSL-RR 128/64) and PCG64DXSM, a word at a time, as NumPy defines them.
// O'Neill, "PCG: a family of simple fast space-efficient statistically good algorithms for random
// number generation", HMC-CS-2014-0905.
#pragma once
#include "base.h"

#define VR_DXSM_MULTIPLIER UINT64_C(0xDA942042E4DD58B5)

typedef struct {
    vr_u128 state, increment;
    uint32_t half;   // the high half of the last word that was split in two
    bool half_waits; // and whether it is still to be used
    bool dxsm;
} vr_pcg;

VR_INLINE vr_u128 vr_pcg_multiplier(bool dxsm) {
    return dxsm ? (vr_u128){VR_DXSM_MULTIPLIER, 0}
                : (vr_u128){UINT64_C(0x4385DF649FCCF645), UINT64_C(0x2360ED051FC65DA4)};
}

VR_INLINE vr_u128 vr_pcg_step(vr_u128 state, vr_u128 increment, bool dxsm) {
    return vr_add128(vr_mul128(state, vr_pcg_multiplier(dxsm)), increment);
}

VR_INLINE uint64_t vr_pcg_output(vr_u128 state, bool dxsm) {
    if (dxsm) {
        uint64_t mixed = (state.high ^ state.high >> 32) * VR_DXSM_MULTIPLIER;
        return (mixed ^ mixed >> 48) * (state.low | 1);
    }
    uint64_t folded = state.high ^ state.low, turn = state.high >> 58;
    return folded >> turn | folded << ((0 - turn) & 63);
}

// PCG64 permutes the state after the step, PCG64DXSM the state before it.
VR_INLINE uint64_t vr_pcg_next(vr_pcg *g) {
    vr_u128 before = g->state;
    if (g->dxsm) {
        g->state = vr_pcg_step(before, g->increment, true);
        return vr_pcg_output(before, true);
    }
    g->state = vr_pcg_step(before, g->increment, false);
    return vr_pcg_output(g->state, false);
}

VR_INLINE uint32_t vr_pcg_next_half(vr_pcg *g) {
    g->half_waits = !g->half_waits;
    if (!g->half_waits)
        return g->half;
    uint64_t word = vr_pcg_next(g);
    g->half = (uint32_t)(word >> 32);
    return (uint32_t)word;
}

// Skips words in logarithmic time, and keeps a waiting half.
// Brown, "Random number generation with arbitrary strides", Trans. Am. Nucl. Soc. 71 (1994).
VR_INLINE void vr_pcg_jump(vr_pcg *g, vr_u128 words) {
    vr_u128 multiplier = vr_pcg_multiplier(g->dxsm), increment = g->increment;
    for (; words.low | words.high;
         words = (vr_u128){words.low >> 1 | words.high << 63, words.high >> 1}) {
        if (words.low & 1)
            g->state = vr_add128(vr_mul128(g->state, multiplier), increment);
        increment = vr_add128(vr_mul128(increment, multiplier), increment);
        multiplier = vr_mul128(multiplier, multiplier);
    }
}

// Both variants are seeded with the 128-bit multiplier. `seed` holds the high word first.
VR_INLINE void vr_pcg_seed(vr_pcg *g, const uint64_t seed[4]) {
    g->increment = (vr_u128){seed[3] << 1 | 1, seed[2] << 1 | seed[3] >> 63};
    vr_u128 start = vr_add128(g->increment, (vr_u128){seed[1], seed[0]});
    g->state = vr_pcg_step(start, g->increment, false);
    g->half = 0;
    g->half_waits = false;
}
