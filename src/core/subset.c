// Runs kernels on the listed elements of a block, packed into whole vectors.
#include "kernel.h"

enum { BATCH = 256 };

typedef struct {
    VR_ALIGNED uint64_t words[BATCH];
    vr_value param[VR_MOST_PARAMS][BATCH];
    double out[BATCH];
} batch;

VR_INLINE void gather(const void *from, const uint64_t *index, size_t n, void *to) {
    for (size_t i = 0; i < n; i += VR_LANES)
        v_store((double *)to + i, v_lookup(from, index + i, 0));
}

VR_INLINE vr_block pack(const vr_block *b, const uint16_t *at, size_t n, batch *room) {
    vr_block packed = *b;
    packed.n = vr_round_up(n, VR_LANES);
    packed.words = room->words;
    packed.out = room->out;
    uint64_t index[BATCH];
    for (size_t i = 0; i < n; i++)
        index[i] = at[i];
    for (size_t i = n; i < packed.n; i++)
        index[i] = at[0];
    gather(b->words, index, packed.n, room->words);
    for (int j = 0; b->varies >> j; j++) {
        if (b->varies >> j & 1) {
            gather(b->param[j], index, packed.n, room->param[j]);
            packed.param[j] = room->param[j];
        }
    }
    return packed;
}

VR_INLINE void unpack(const vr_block *b, const uint16_t *at, size_t n, const batch *room) {
    uint64_t *out = (uint64_t *)b->out;
    for (size_t i = 0; i < n; i++)
        out[at[i]] = ((const uint64_t *)room->out)[i];
}

void VR_TARGETED(vr_redo)(const vr_block *b, vr_list list, void (*kernel)(vr_block)) {
    batch room;
    for (size_t first = 0; first < list.count; first += BATCH) {
        size_t n = vr_least(BATCH, list.count - first);
        kernel(pack(b, list.at + first, n, &room));
        unpack(b, list.at + first, n, &room);
    }
}

void VR_TARGETED(vr_retry)(const vr_block *b, vr_list list, vr_attempt *attempt, uint32_t round) {
    batch room;
    uint16_t storage[BATCH + VR_LANES];
    for (; list.count && round < VR_MOST_ROUNDS; round++) {
        size_t left = 0;
        for (size_t first = 0; first < list.count; first += BATCH) {
            size_t n = vr_least(BATCH, list.count - first);
            vr_list rejected = {0, storage};
            attempt(pack(b, list.at + first, n, &room), round, &rejected);
            unpack(b, list.at + first, n, &room);
            for (size_t r = 0; r < rejected.count && rejected.at[r] < n; r++)
                list.at[left++] = list.at[first + rejected.at[r]];
        }
        list.count = left;
    }
}
