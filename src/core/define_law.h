// VR_LAW(name, kernel, fields...) defines a vr_law for the target being compiled. The build
// registers every line that starts with it.
#pragma once
#include "compiled/step.h"

#if VR_LANES == 1
VR_INLINE vr_block vr_block_of_one(const vr_value *param) {
    return (vr_block){.n = 1, .param = {param, param + 1, param + 2, param + 3}};
}

VR_INLINE bool vr_accepts_one(const vr_law *law, const vr_value *param) {
    VR_UNROLLED
    for (int j = 0; j < VR_MOST_PARAMS; j++)
        if (law->param[j].name && !vr_within(&law->param[j], param[j]))
            return false;
    vr_block b = vr_block_of_one(param);
    // With no loop, compilers see which functions these are in time to inline them.
    _Static_assert(VR_MOST_CONDITIONS == 2, "each condition has a line here");
    return (!law->condition[0].first_failure || law->condition[0].first_failure(&b, 0x1p63)) &&
           (!law->condition[1].first_failure || law->condition[1].first_failure(&b, 0x1p63));
}

#define VR_ONE(name) VR_TARGETED(name)
#define VR_DEFINE_ONE(law, kernel)                                                                 \
    VR_INLINE vr_value law##_one(const uint64_t *words, const vr_value *param,                     \
                                 const void *table) {                                              \
        vr_value out[2]; /* room for a pair */                                                     \
        vr_block b = vr_block_of_one(param);                                                       \
        b.words = words, b.table = table, b.out = &out->f;                                         \
        kernel(b);                                                                                 \
        return out[0];                                                                             \
    }                                                                                              \
    bool VR_ONE(vr_accepts_##law)(const vr_value *param) {                                         \
        return vr_accepts_one(&VR_TARGETED(vr_law_##law), param);                                  \
    }                                                                                              \
    vr_value VR_ONE(vr_draw_##law)(const uint64_t *words, const vr_value *param,                   \
                                   const void *table) {                                            \
        return law##_one(words, param, table);                                                     \
    }                                                                                              \
    VR_DEFINE_STEP(law)
#else
#define VR_ONE(name) name##_single
#define VR_DEFINE_ONE(law, kernel)
#endif

#ifdef VR_TARGET_single
#define VR_DEFINE_BLOCK(law, kernel)
#define VR_BLOCK_FIELDS(law)
#else
#define VR_DEFINE_BLOCK(law, kernel)                                                               \
    static void law##_block(const vr_block *b) { kernel(*b); }
#define VR_BLOCK_FIELDS(law) .target = &VR_TARGETED(vr_target), .kernel = law##_block,
#endif

#define VR_LAW(law, kernel, ...)                                                                   \
    bool VR_ONE(vr_accepts_##law)(const vr_value *);                                               \
    vr_value VR_ONE(vr_draw_##law)(const uint64_t *, const vr_value *, const void *);              \
    variates_draw VR_ONE(vr_step_##law);                                                           \
    variates_draw *const VR_TARGETED(vr_step_of_##law) = VR_ONE(vr_step_##law);                    \
    VR_DEFINE_BLOCK(law, kernel)                                                                   \
    const vr_law VR_TARGETED(vr_law_##law) = {.name = #law,                                        \
                                              .accepts_one = VR_ONE(vr_accepts_##law),             \
                                              .draw_one = VR_ONE(vr_draw_##law),                   \
                                              VR_BLOCK_FIELDS(law) __VA_ARGS__};                   \
    VR_DEFINE_ONE(law, kernel)                                                                     \
    extern const vr_law VR_TARGETED(vr_law_##law)
