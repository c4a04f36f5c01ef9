// A law's quickest way to one variate whose parameters differ from the last call's: the checks and
// the kernel in one function, for define_law.h. Whatever else comes up goes to vr_cursor_draw.
#pragma once
#include "compiled/cursor.h"

VR_INLINE bool vr_can_step(const vr_law *law, const vr_cursor *c, int slot, const vr_value *param) {
    if (c->head.next >= c->filled || !(c->seen >> slot & 1))
        return false;
    VR_UNROLLED
    for (int j = 0; j < VR_MOST_PARAMS; j++)
        if (law->param[j].name && c->head.memo[slot].param[j] != param[j].u)
            return true;
    return false;
}

// Notes the parameters, and takes a word.
VR_INLINE const uint64_t *vr_step(const vr_law *law, vr_cursor *c, int slot,
                                  const vr_value *param) {
    size_t i = c->head.next++;
    VR_UNROLLED
    for (int j = 0; j < VR_MOST_PARAMS; j++)
        if (law->param[j].name)
            c->head.memo[slot].param[j] = param[j].u;
    c->head.ready[slot] = 0, c->habit[slot].run = 0;
    return c->words + i;
}

#define VR_DEFINE_STEP(name)                                                                       \
    uint64_t VR_ONE(vr_step_##name)(variates_stream * s, int slot, uint64_t p0, uint64_t p1,       \
                                    uint64_t p2, uint64_t p3) {                                    \
        const vr_law *law = &VR_TARGETED(vr_law_##name);                                           \
        const vr_value param[] = {{.u = p0}, {.u = p1}, {.u = p2}, {.u = p3}};                     \
        vr_cursor *c = (vr_cursor *)s;                                                             \
        if (VR_RARELY(!vr_can_step(law, c, slot, param) || !vr_accepts_one(law, param)))           \
            return c->draw_slowly(s, slot, p0, p1, p2, p3);                                        \
        return name##_one(vr_step(law, c, slot, param), param, NULL).u;                            \
    }
