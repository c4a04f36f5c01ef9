// Where a fill's words come from: PCG64, another BitGenerator, or an array.
#pragma once
#include "law.h"

// The functions of a NumPy bitgen_t.
typedef struct {
    void *state;
    uint64_t (*next_uint64)(void *state);
    uint32_t (*next_uint32)(void *state);
    double (*next_double)(void *state);
    bool is_twister; // whether `state` is a vr_twister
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

// Whether the source is MT19937, and n numbers are enough to gain from making them together.
VR_INLINE bool vr_twists(const vr_source *source, size_t n) {
    return source->foreign && source->foreign->is_twister && n >= 16;
}

// Reads n words. `words` must have room up to the next multiple of VR_MOST_LANES.
void vr_read_words(vr_source *source, const vr_target *target, uint64_t *words, size_t n);
// Reads n <= VR_BLOCK half-words, each into the top of a word.
void vr_read_halves(vr_source *source, const vr_target *target, uint64_t *words, size_t n);
// Leaves PCG64 or an array as reading n words, or halves, would.
void vr_skip(vr_source *source, uint64_t n, bool halves);
