// Private streams: as many words as a sampler needs, from the one word of its element.
//
// Word j is the SplitMix64 mixer (Steele, Lea and Flood 2014, with Stafford's variant 13) applied
// to key + (salt 2^32 + j) gamma. Salts therefore select disjoint stretches of one sequence.
#pragma once
#include "simd/simd.h"

// A salt is four letters that name the sampler. A test checks that no two files use the same.
#define VR_SALT(a, b, c, d)                                                                        \
    ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

VR_INLINE vu vr_private_word(vu key, uint32_t salt, uint32_t j) {
    vu z = u_add(key, u_splat(((uint64_t)salt << 32 | j) * UINT64_C(0x9E3779B97F4A7C15)));
    z = u_mul(u_xor(z, u_shr(z, 30)), u_splat(UINT64_C(0xBF58476D1CE4E5B9)));
    z = u_mul(u_xor(z, u_shr(z, 27)), u_splat(UINT64_C(0x94D049BB133111EB)));
    return u_xor(z, u_shr(z, 31));
}
