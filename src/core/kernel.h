// What a file in distributions/ is written with: loops over a block, retries, and VR_LAW.
//
// A lane's result must depend on its own word and parameters alone. A branch on m_any may skip
// work, but never change a value.
#pragma once
#include "engine/private_stream.h"
#include "math/uniforms.h"
#include "rules.h"
#include "target_parts.h"

// With blocks of one element, the compiler reduces a kernel to straight scalar code.
#ifdef VR_TARGET_single
#define VR_CAPACITY 1
#define VR_COUNT(b) ((size_t)1)
#define VR_KERNEL VR_INLINE void
#else
#define VR_CAPACITY VR_BLOCK
#define VR_COUNT(b) ((b).n)
#define VR_KERNEL static inline void
#endif

// A block is never empty, and compilers gain from knowing it.
#define VR_EACH(i, b) for (size_t i = 0; i == 0 || i < VR_COUNT(b); i += VR_LANES)
// Declares a scratch array with room for a block.
#define VR_SCRATCH(type, name) VR_ALIGNED type name[VR_CAPACITY]

VR_INLINE vf vr_param(vr_block b, int j, size_t i) {
    return b.varies >> j & 1 ? v_load(b.param[j] + i) : v_splat(b.param[j]->f);
}
VR_INLINE vu vr_int_param(vr_block b, int j, size_t i) {
    return b.varies >> j & 1 ? u_load(b.param[j] + i) : u_splat(b.param[j]->u);
}
VR_INLINE vu vr_word(vr_block b, size_t i) { return u_load(b.words + i); }
// loc + scale z, with those as the first two parameters.
VR_INLINE vf vr_locate(vr_block b, size_t i, vf z) {
    return v_fma(vr_param(b, 1, i), z, vr_param(b, 0, i));
}
// Whether constants derived from the parameters must be worked out again at this vector.
VR_INLINE bool vr_new_params(vr_block b, size_t i) { return i == 0 || b.varies; }

// Replaces the block's words with ones of its private stream, for a sampler inside another.
VR_INLINE vr_block vr_rekey(vr_block b, uint32_t salt, uint32_t j, uint64_t *room) {
    VR_EACH (i, b)
        u_store(room + i, vr_private_word(vr_word(b, i), salt, j));
    b.words = room;
    return b;
}

// The address of a copy, for a function in another file. With &b, compilers would keep b in memory
// and move it in wide pieces, each of which waits for the narrow stores before it.
#define VR_LEND(b)                                                                                 \
    (&(vr_block){(b).n,                                                                            \
                 (b).words,                                                                        \
                 {(b).param[0], (b).param[1], (b).param[2], (b).param[3]},                         \
                 (b).varies,                                                                       \
                 (b).table,                                                                        \
                 (b).out})

// The same elements, written elsewhere.
VR_INLINE vr_block vr_into(vr_block b, double *out) {
    b.out = out;
    return b;
}

// The same elements with one parameter only.
VR_INLINE vr_block vr_with_param(vr_block b, const void *values, bool varies) {
    b.param[0] = values;
    b.varies = varies;
    return b;
}

// Elements of a block, listed without a branch so that they can be dealt with together.
typedef struct {
    size_t count;
    uint16_t *at;
} vr_list;

#define VR_LIST(name)                                                                              \
    uint16_t name##_storage[VR_CAPACITY + VR_LANES];                                               \
    vr_list name = {0, name##_storage}

VR_INLINE void vr_note(vr_list *list, size_t i, vm lanes) {
    list->count += m_list(list->at + list->count, lanes, i);
}

// Word j of the `each` that a round takes. The very first is the element's own word.
VR_INLINE vu vr_round_word(vu word, uint32_t salt, uint32_t round, uint32_t each, uint32_t j) {
    return round == 0 && j == 0 ? word : vr_private_word(word, salt, round * each + j);
}

// One round of a rejection method. It writes every element and lists those that it rejects. What
// it needs beyond round 0 it takes from the private stream, at positions given by `round`.
typedef void vr_attempt(vr_block b, uint32_t round, vr_list *rejected);

// Every method accepts over 1 in 1100 of its proposals, so no word of the 2^64 gets this far.
enum { VR_MOST_ROUNDS = 1 << 16 };

// vr_retry attempts the listed elements from `round` on until all are accepted; vr_redo runs
// another kernel on them. Both pack them into whole vectors first, and use up the list.
#ifdef VR_TARGET_single
VR_INLINE void vr_retry(vr_block b, vr_list list, vr_attempt *attempt, uint32_t round) {
    for (; list.count && round < VR_MOST_ROUNDS; round++) {
        list.count = 0;
        attempt(b, round, &list);
    }
}
VR_INLINE void vr_redo(vr_block b, vr_list list, void (*kernel)(vr_block)) {
    if (list.count)
        kernel(b);
}
#else
void VR_TARGETED(vr_retry)(const vr_block *b, vr_list list, vr_attempt *attempt, uint32_t round);
void VR_TARGETED(vr_redo)(const vr_block *b, vr_list list, void (*kernel)(vr_block));

VR_INLINE void vr_retry(vr_block b, vr_list list, vr_attempt *attempt, uint32_t round) {
    if (list.count)
        VR_TARGETED(vr_retry)(VR_LEND(b), list, attempt, round);
}
VR_INLINE void vr_redo(vr_block b, vr_list list, void (*kernel)(vr_block)) {
    if (list.count)
        VR_TARGETED(vr_redo)(VR_LEND(b), list, kernel);
}
#endif

// A whole rejection method.
VR_INLINE void vr_until_accepted(vr_block b, vr_attempt *attempt) {
    VR_LIST(rejected);
    attempt(b, 0, &rejected);
    vr_retry(b, rejected, attempt, 1);
}

// Runs `yes` on the elements that meet the test and `no` on the others.
VR_INLINE void vr_branch(vr_block b, vm (*test)(vr_block b, size_t i), void (*yes)(vr_block),
                         void (*no)(vr_block)) {
    bool all = m_all(test(b, 0)), none = !all;
    if (b.varies && VR_CAPACITY > 1) {
        VR_LIST(passed);
        VR_LIST(failed);
        VR_EACH (i, b) {
            vm passes = test(b, i);
            vr_note(&passed, i, passes);
            vr_note(&failed, i, m_not(passes));
        }
        all = !failed.count, none = !passed.count;
        if (!all && !none) {
            vr_redo(b, passed, yes);
            vr_redo(b, failed, no);
        }
    }
    if (all)
        yes(b);
    else if (none)
        no(b);
}

// Makes `name`, for a vr_condition, from `vm holds(vr_block b, size_t i, vf most)`.
#define VR_CONDITION(name, holds)                                                                  \
    static inline size_t name(const vr_block *b, double most) {                                    \
        VR_EACH (i, *b) {                                                                          \
            unsigned lanes = m_bits(holds(*b, i, v_splat(most)));                                  \
            if (VR_RARELY(lanes != (1u << VR_LANES) - 1)) {                                        \
                for (; lanes & 1; lanes >>= 1)                                                     \
                    i++;                                                                           \
                return i;                                                                          \
            }                                                                                      \
        }                                                                                          \
        return b->n;                                                                               \
    }

#include "define_law.h"
