#include "engine/source.h"

void vr_read_words(vr_source *source, const vr_target *target, uint64_t *words, size_t n) {
    if (vr_twists(source, n)) {
        target->twister_fill(source->foreign->state, VR_ONE_WORD, words, n);
    } else if (source->foreign) {
        const vr_foreign foreign = *source->foreign;
        for (size_t i = 0; i < n; i++)
            words[i] = foreign.next_uint64(foreign.state);
    } else if (source->given) {
        memcpy(words, source->given, n * sizeof *words);
        source->given += n;
    } else {
        target->pcg_fill(&source->pcg, words, n);
    }
}

void vr_read_halves(vr_source *source, const vr_target *target, uint64_t *words, size_t n) {
    if (vr_twists(source, n)) {
        target->twister_fill(source->foreign->state, VR_HALF_WORD, words, n);
        return;
    }
    if (source->foreign) {
        const vr_foreign foreign = *source->foreign;
        for (size_t i = 0; i < n; i++)
            words[i] = (uint64_t)foreign.next_uint32(foreign.state) << 32;
        return;
    }
    vr_pcg *pcg = &source->pcg;
    if (n && pcg->half_waits) {
        *words++ = (uint64_t)vr_pcg_next_half(pcg) << 32;
        n--;
    }
    VR_ALIGNED uint64_t whole[VR_BLOCK / 2];
    size_t pairs = n / 2;
    if (pairs) {
        target->pcg_fill(pcg, whole, pairs);
        target->split_words(whole, words, pairs);
        pcg->half = (uint32_t)(whole[pairs - 1] >> 32); // NumPy's state shows the used half too
    }
    if (n % 2)
        words[n - 1] = (uint64_t)vr_pcg_next_half(pcg) << 32;
}

void vr_skip(vr_source *source, uint64_t n, bool halves) {
    vr_pcg *pcg = &source->pcg;
    if (source->given) {
        source->given += n;
    } else if (!halves) {
        vr_pcg_jump(pcg, (vr_u128){n, 0});
    } else {
        // The last word is split for real, which leaves the right half in the state.
        uint64_t jumped = n > 3 ? (n - 2) / 2 : 0;
        vr_pcg_jump(pcg, (vr_u128){jumped, 0});
        for (n -= 2 * jumped; n; n--)
            vr_pcg_next_half(pcg);
    }
}
