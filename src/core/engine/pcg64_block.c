// Blocks of consecutive PCG64 words.
#include "engine/pcg64_runs.h"

geometric_sums VR_TARGETED(vr_sums_of_variant)[2];

void VR_TARGETED(vr_pcg_prepare)(void) {
    for (int dxsm = 0; dxsm < 2; dxsm++) {
        geometric_sums *g = sums_of(dxsm);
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
    return vr_pcg_output(vr_add128(s, vr_mul128(sums_of(dxsm)->sum[i + !dxsm], d)), dxsm);
}

VR_INLINE void fill_run(vr_u128 s, vr_u128 d, uint64_t *words, size_t n, bool dxsm) {
    size_t j = 0; // the next word for the scalar multiplier
#ifdef BESIDE
    const run_start r = start_run(s, d);
    if (BESIDE(dxsm) == 0 || n < RUN) {
        for (size_t i = 0; i < n; i += GROUP_WORDS)
            fill_group(&r, i, words + i, dxsm);
        return;
    }
    const size_t split = j = RUN / (GROUP_WORDS + BESIDE(dxsm)) * GROUP_WORDS;
    for (size_t i = 0; i < split; i += GROUP_WORDS) {
        fill_group(&r, i, words + i, dxsm);
        for (int k = 0; k < BESIDE(dxsm); k++, j++)
            words[j] = scalar_word(s, d, j, dxsm);
    }
#endif
    for (; j < n; j++)
        words[j] = scalar_word(s, d, j, dxsm);
}

VR_INLINE void fill(vr_pcg *pcg, uint64_t *words, size_t n, bool dxsm) {
    vr_u128 s = pcg->state, d = first_step(pcg, dxsm);
    for (size_t done = 0; done < n; done += RUN) {
        size_t count = vr_least(RUN, n - done);
        fill_run(s, d, words + done, count, dxsm);
        end_run(&s, &d, count, dxsm);
    }
    pcg->state = s;
}

void VR_TARGETED(vr_pcg_fill)(vr_pcg *pcg, uint64_t *words, size_t n) {
    if (pcg->dxsm)
        fill(pcg, words, n, true);
    else
        fill(pcg, words, n, false);
}
