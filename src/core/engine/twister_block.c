// Blocks of MT19937, as NumPy's next_uint64, next_uint32 and next_double would give them. These
// are plain loops, which compilers vectorise.
// Matsumoto and Nishimura, "Mersenne Twister", ACM TOMACS 8 (1998), doi:10.1145/272991.272995.
#include "target_parts.h"

enum { LENGTH = VR_TWISTER_LENGTH, LEAD = 397, RUN = 512 };

VR_INLINE void twist_one(uint32_t *key, size_t i, size_t next, size_t lead) {
    uint32_t joined = (key[i] & 0x80000000) | (key[next] & 0x7FFFFFFF);
    key[i] = key[lead] ^ joined >> 1 ^ ((0 - (joined & 1)) & 0x9908B0DF);
}

static void twist(uint32_t *key) {
    for (size_t i = 0; i < LENGTH - LEAD; i++)
        twist_one(key, i, i + 1, i + LEAD);
    for (size_t i = LENGTH - LEAD; i < LENGTH - 1; i++)
        twist_one(key, i, i + 1, i + LEAD - LENGTH);
    twist_one(key, LENGTH - 1, 0, LEAD - 1);
}

VR_INLINE uint32_t temper(uint32_t x) {
    x ^= x >> 11;
    x ^= x << 7 & 0x9D2C5680;
    x ^= x << 15 & 0xEFC60000;
    return x ^ x >> 18;
}

static void read_numbers(vr_twister *t, uint32_t *restrict numbers, size_t n) {
    for (size_t count; n; n -= count, numbers += count) {
        if (t->position >= LENGTH)
            twist(t->key), t->position = 0;
        const uint32_t *key = t->key + t->position;
        count = vr_least(n, LENGTH - t->position);
        for (size_t i = 0; i < count; i++)
            numbers[i] = temper(key[i]);
        t->position += (uint32_t)count;
    }
}

void VR_TARGETED(vr_twister_fill)(vr_twister *t, vr_input form, uint64_t *words, size_t n) {
    VR_ALIGNED uint32_t x[2 * RUN];
    for (size_t count; n; n -= count, words += count) {
        count = vr_least(n, RUN);
        read_numbers(t, x, form == VR_HALF_WORD ? count : 2 * count);
        if (form == VR_HALF_WORD)
            for (size_t i = 0; i < count; i++)
                words[i] = (uint64_t)x[i] << 32;
        else if (form == VR_DOUBLE) // 27 bits of one number, and then 26 of the next
            for (size_t i = 0; i < count; i++)
                words[i] = (uint64_t)(x[2 * i] >> 5) << 37 | (uint64_t)x[2 * i + 1] << 5;
        else
            for (size_t i = 0; i < count; i++)
                words[i] = (uint64_t)x[2 * i] << 32 | x[2 * i + 1];
    }
}
