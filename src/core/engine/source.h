// Where a fill's words come from: PCG64, another BitGenerator, or an array.
#pragma once
#include "law.h"

// The functions of a NumPy bitgen_t.
typedef struct {
    void *state;
    uint64_t (*next_uint64)(void *state);
    uint32_t (*next_uint32)(void *state);
    double (*next_double)(void *state);
} vr_foreign;

typedef struct {
    vr_pcg pcg; // used if the next two are null
    const vr_foreign *foreign;
    const uint64_t *given;
    uint64_t split_pair[2]; // the words of a pair whose second variate is still to be made
    bool pair_waits;
} vr_source;

VR_INLINE void vr_source_init(vr_source *source) {
    source->foreign = NULL;
    source->given = NULL;
    source->pair_waits = false;
}

// Reads n words. `words` must have room up to the next multiple of VR_MOST_LANES.
void vr_read_words(vr_source *source, const vr_target *target, uint64_t *words, size_t n);
// Reads n <= VR_BLOCK half-words, each into the top of a word.
void vr_read_halves(vr_source *source, const vr_target *target, uint64_t *words, size_t n);
// Leaves PCG64 or an array as reading n words, or halves, would.
void vr_skip(vr_source *source, uint64_t n, bool halves);
