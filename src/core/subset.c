// Runs kernels on the listed elements of a block, packed into whole vectors.
#include "kernel.h"

enum { BATCH = 256 };

typedef struct {
    VR_ALIGNED uint64_t words[BATCH];
    vr_value param[VR_MOST_PARAMS][BATCH];
    double out[BATCH];
} batch;

// These work on whole vectors, as a loop over the elements would end where no branch predictor
// expects it. The spare lanes repeat the last position.
VR_INLINE void pad(uint16_t *at, size_t count) {
    const uint16_t last = at[count - 1];
    for (size_t j = 0; j < VR_LANES; j++)
        at[count + j] = last;
}

VR_INLINE void gather(const void *from, const uint16_t *at, size_t n, void *to) {
    for (size_t i = 0; i < n; i += VR_LANES) {
        uint64_t keys[VR_LANES];
        VR_UNROLLED
        for (size_t j = 0; j < VR_LANES; j++)
            keys[j] = at[i + j];
        v_store((double *)to + i, v_lookup(from, keys, 0));
    }
}

VR_INLINE vr_block pack(const vr_block *b, const uint16_t *at, size_t n, batch *room) {
    vr_block packed = *b;
    packed.n = vr_round_up(n, VR_LANES);
    packed.words = room->words;
    packed.out = room->out;
    gather(b->words, at, n, room->words);
    for (int j = 0; b->varies >> j; j++) {
        if (b->varies >> j & 1) {
            gather(b->param[j], at, n, room->param[j]);
            packed.param[j] = room->param[j];
        }
    }
    return packed;
}

VR_INLINE void unpack(const vr_block *b, const uint16_t *at, size_t n, const batch *room) {
    uint64_t *out = (uint64_t *)b->out;
    for (size_t i = 0; i < n; i += VR_LANES) {
        VR_UNROLLED
        for (size_t j = i; j < i + VR_LANES; j++)
            out[at[j]] = ((const uint64_t *)room->out)[j];
    }
}

void VR_TARGETED(vr_redo)(const vr_block *b, const uint8_t *lanes, void (*kernel)(vr_block)) {
    batch room;
    uint16_t at[VR_MOST_POSITIONS];
    size_t count = vr_positions(lanes, b->n, at);
    pad(at, count);
    for (size_t first = 0; first < count; first += BATCH) {
        size_t n = vr_least(BATCH, count - first);
        kernel(pack(b, at + first, n, &room));
        unpack(b, at + first, n, &room);
    }
}

void VR_TARGETED(vr_retry)(const vr_block *b, const uint8_t *lanes, vr_attempt *attempt,
                           uint32_t round) {
    batch room;
    uint16_t at[VR_MOST_POSITIONS], again[VR_MOST_POSITIONS];
    for (size_t count = vr_positions(lanes, b->n, at); count && round < VR_MOST_ROUNDS; round++) {
        size_t left = 0;
        pad(at, count);
        for (size_t first = 0; first < count; first += BATCH) {
            size_t n = vr_least(BATCH, count - first);
            vr_block packed = pack(b, at + first, n, &room);
            VR_LIST(rejected, packed);
            attempt(packed, round, &rejected);
            unpack(b, at + first, n, &room);
            size_t rejections = rejected.any ? vr_positions(rejected.lanes, n, again) : 0;
            for (size_t r = 0; r < rejections && again[r] < n; r++)
                at[left++] = at[first + again[r]];
        }
        count = left;
    }
}
