// Blocks of consecutive PCG64 words.
//
// From state s, with d = next(s) - s, state i is s + G[i] d mod 2^128, where the constant G[i] is
// 1 + a + ... + a^(i-1) for the multiplier a. No lane waits for another, and the words are the
// serial ones.
#include "target_parts.h"

#ifdef VR_HAS_MADD52
enum { LIMB_BITS = 52, LIMBS = 3 };
#else
enum { LIMB_BITS = 32, LIMBS = 4 };
#endif
enum { RUN = 128 }; // words made from one s and d

typedef struct {
    VR_ALIGNED uint64_t limb[LIMBS][RUN]; // of the G that gives word i
    vr_u128 sum[RUN + 1];                 // G
    vr_u128 power;                        // a^RUN, which takes d from one run to the next
} geometric_sums;

static geometric_sums sums_of_variant[2];

// Bits above the limb's width are left in place where the multiply instructions ignore them.
VR_INLINE uint64_t limb_of(vr_u128 x, int j) {
    int shift = j * LIMB_BITS;
    return shift == 0   ? x.low
           : shift < 64 ? x.low >> shift | x.high << (64 - shift)
                        : x.high >> (shift - 64);
}

void VR_TARGETED(vr_pcg_prepare)(void) {
    for (int dxsm = 0; dxsm < 2; dxsm++) {
        geometric_sums *g = &sums_of_variant[dxsm];
        g->power = (vr_u128){1, 0};
        for (int i = 0; i < RUN; i++) {
            g->sum[i + 1] = vr_add128(g->sum[i], g->power);
            g->power = vr_mul128(g->power, vr_pcg_multiplier(dxsm));
            for (int j = 0; j < LIMBS; j++)
                g->limb[j][i] = limb_of(g->sum[i + !dxsm], j);
        }
    }
}

typedef struct {
    vu s[LIMBS], d[LIMBS];
} run_start;

#ifdef VR_HAS_MADD52
VR_INLINE void states(const run_start *r, const geometric_sums *g, size_t i, vu *high, vu *low) {
    vu g0 = u_load(g->limb[0] + i), g1 = u_load(g->limb[1] + i), g2 = u_load(g->limb[2] + i);
    vu x0 = u_madd52_low(r->s[0], g0, r->d[0]);
    vu x1 = u_madd52_high(r->s[1], g0, r->d[0]);
    x1 = u_madd52_low(u_madd52_low(x1, g0, r->d[1]), g1, r->d[0]);
    vu x2 = u_madd52_high(u_madd52_high(r->s[2], g0, r->d[1]), g1, r->d[0]);
    x2 = u_madd52_low(u_madd52_low(u_madd52_low(x2, g0, r->d[2]), g1, r->d[1]), g2, r->d[0]);
    // Limbs overlap, so the words are sums; only the carry out of the low word needs a fix.
    *low = u_add(x0, u_shl(x1, 52));
    *high = u_add(u_shr(u_add(x1, u_shr(x0, 52)), 12), u_shl(x2, 40));
}
#else
VR_INLINE void states(const run_start *r, const geometric_sums *g, size_t i, vu *high, vu *low) {
    vu g0 = u_load(g->limb[0] + i), g1 = u_load(g->limb[1] + i);
    vu g2 = u_load(g->limb[2] + i), g3 = u_load(g->limb[3] + i), half = u_splat(VR_LOW_HALF);
    vu x0 = u_add(u_mul32(g0, r->d[0]), r->s[0]);
    vu first = u_add(u_add(u_mul32(g0, r->d[1]), r->s[1]), u_shr(x0, 32));
    vu x1 = u_add(u_mul32(g1, r->d[0]), u_and(first, half));
    vu x2 = u_add(u_add(u_mul32(g0, r->d[2]), u_mul32(g1, r->d[1])),
                  u_add(u_mul32(g2, r->d[0]), r->s[2]));
    vu x3 = u_add(u_add(u_mul32(g0, r->d[3]), u_mul32(g1, r->d[2])),
                  u_add(u_mul32(g2, r->d[1]), u_mul32(g3, r->d[0])));
    *low = u_or(u_and(x0, half), u_shl(x1, 32));
    *high = u_add(u_add(x2, u_shl(x3, 32)), u_add(u_shr(first, 32), u_shr(x1, 32)));
}
#endif

VR_INLINE vu vector_words(const run_start *r, const geometric_sums *g, size_t i, bool dxsm) {
    vu high, low;
    states(r, g, i, &high, &low);
    if (!dxsm)
        return u_rotr(u_xor(high, low), u_shr(high, 58));
    vu mixed = u_mul(u_xor(high, u_shr(high, 32)), u_splat(VR_DXSM_MULTIPLIER));
    return u_mul(u_xor(mixed, u_shr(mixed, 48)), u_or(low, u_splat(1)));
}

VR_INLINE uint64_t scalar_word(vr_u128 s, vr_u128 d, const geometric_sums *g, size_t i, bool dxsm) {
    return vr_pcg_output(vr_add128(s, vr_mul128(g->sum[i + !dxsm], d)), dxsm);
}

VR_INLINE void fill_run(vr_u128 s, vr_u128 d, uint64_t *words, size_t n, bool dxsm) {
    const geometric_sums *g = &sums_of_variant[dxsm];
    if (VR_LANES <= 2) { // two 32-bit lanes lose to the 64-bit scalar multiplier
        for (size_t i = 0; i < n; i++)
            words[i] = scalar_word(s, d, g, i, dxsm);
        return;
    }
    run_start r;
    for (int j = 0; j < LIMBS; j++) {
        // The third limb of s keeps all its bits, so that the fourth need not be added.
        r.s[j] = u_splat(limb_of(s, j) & (j < 2 ? (UINT64_C(1) << LIMB_BITS) - 1 : UINT64_MAX));
        r.d[j] = u_splat(limb_of(d, j));
    }
    if (VR_LANES == 4 && n == RUN) { // the idle scalar multiplier makes a quarter of the words
        enum { SPLIT = RUN / 4 * 3 };
        for (size_t i = 0, j = SPLIT; i < SPLIT; i += 12, j += 4) {
            for (size_t k = 0; k < 3; k++) {
                u_store(words + i + 4 * k, vector_words(&r, g, i + 4 * k, dxsm));
                words[j + k] = scalar_word(s, d, g, j + k, dxsm);
            }
            words[j + 3] = scalar_word(s, d, g, j + 3, dxsm);
        }
        return;
    }
    for (size_t i = 0; i < n; i += VR_LANES)
        u_store(words + i, vector_words(&r, g, i, dxsm));
}

VR_INLINE void fill(vr_pcg *pcg, uint64_t *words, size_t n, bool dxsm) {
    const geometric_sums *g = &sums_of_variant[dxsm];
    vr_u128 s = pcg->state, d = vr_sub128(vr_pcg_step(s, pcg->increment, dxsm), s);
    for (size_t done = 0; done < n; done += RUN) {
        size_t count = vr_least(RUN, n - done);
        fill_run(s, d, words + done, count, dxsm);
        s = vr_add128(s, vr_mul128(g->sum[count], d));
        d = vr_mul128(d, g->power);
    }
    pcg->state = s;
}

void VR_TARGETED(vr_pcg_fill)(vr_pcg *pcg, uint64_t *words, size_t n) {
    if (pcg->dxsm)
        fill(pcg, words, n, true);
    else
        fill(pcg, words, n, false);
}
