// Blocks of consecutive PCG64 words.
//
// From state s, with d = next(s) - s, state i is s + G[i] d mod 2^128, where the constant G[i] is
// 1 + a + ... + a^(i-1) for the multiplier a. No lane waits for another, and the words are the
// serial ones.
#include "target_parts.h"

enum { RUN = 128 }; // words made from one s and d

// Each header makes a GROUP of vectors at a time. The idle scalar multiplier makes words BESIDE
// them.
#if defined(VR_HAS_MADD52)
#include "engine/states_madd52.h"
#define BESIDE(dxsm) 0
#elif defined(VR_HAS_HALVES)
#include "engine/states_halves.h"
#define BESIDE(dxsm) ((dxsm) ? 3 : 1)
#endif // two lanes lose to the 64-bit scalar multiplier

typedef struct {
#ifdef BESIDE
    limb_table limbs; // of the G that gives word i
#endif
    vr_u128 sum[RUN + 1]; // G
    vr_u128 power;        // a^RUN, which takes d from one run to the next
} geometric_sums;

static geometric_sums sums_of_variant[2];

void VR_TARGETED(vr_pcg_prepare)(void) {
    for (int dxsm = 0; dxsm < 2; dxsm++) {
        geometric_sums *g = &sums_of_variant[dxsm];
        g->power = (vr_u128){1, 0};
        for (size_t i = 0; i < RUN; i++) {
            g->sum[i + 1] = vr_add128(g->sum[i], g->power);
            g->power = vr_mul128(g->power, vr_pcg_multiplier(dxsm));
#ifdef BESIDE
            set_limbs(&g->limbs, i, g->sum[i + !dxsm]);
#endif
        }
    }
}

VR_INLINE uint64_t scalar_word(vr_u128 s, vr_u128 d, size_t i, bool dxsm) {
    return vr_pcg_output(vr_add128(s, vr_mul128(sums_of_variant[dxsm].sum[i + !dxsm], d)), dxsm);
}

#ifdef BESIDE
enum { GROUP_WORDS = GROUP * VR_LANES };
_Static_assert((int)GROUP_WORDS <= (int)VR_MOST_LANES, "callers leave no more room");

VR_INLINE vu output(vu high, vu low, bool dxsm) {
    if (!dxsm)
        return u_rotr(u_xor(high, low), u_shr(high, 58));
    vu mixed = u_mul(u_xor(high, u_shr(high, 32)), u_splat(VR_DXSM_MULTIPLIER));
    return u_mul(u_xor(mixed, u_shr(mixed, 48)), u_or(low, u_splat(1)));
}

VR_INLINE void fill_group(const run_start *r, uint64_t *words, size_t i, bool dxsm) {
    vu high[GROUP], low[GROUP];
    states(r, &sums_of_variant[dxsm].limbs, i, high, low);
    for (int k = 0; k < GROUP; k++)
        u_store(words + i + k * VR_LANES, output(high[k], low[k], dxsm));
}
#endif

VR_INLINE void fill_run(vr_u128 s, vr_u128 d, uint64_t *words, size_t n, bool dxsm) {
    size_t j = 0; // the next word for the scalar multiplier
#ifdef BESIDE
    const run_start r = start_run(s, d);
    if (BESIDE(dxsm) == 0 || n < RUN) {
        for (size_t i = 0; i < n; i += GROUP_WORDS)
            fill_group(&r, words, i, dxsm);
        return;
    }
    const size_t split = j = RUN / (GROUP_WORDS + BESIDE(dxsm)) * GROUP_WORDS;
    for (size_t i = 0; i < split; i += GROUP_WORDS) {
        fill_group(&r, words, i, dxsm);
        for (int k = 0; k < BESIDE(dxsm); k++, j++)
            words[j] = scalar_word(s, d, j, dxsm);
    }
#endif
    for (; j < n; j++)
        words[j] = scalar_word(s, d, j, dxsm);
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
