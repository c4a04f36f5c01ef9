#include "compiled/cursor.h"
#include "registry.h"

#define DECLARE(law, target)                                                                       \
    extern const vr_law vr_law_##law##_##target;                                                   \
    extern variates_draw *const vr_step_of_##law##_##target;
#define ENTRY(law, target) {&vr_law_##law##_##target, &vr_step_of_##law##_##target},
#define DECLARE_ALL(target) VR_FOR_LAWS(DECLARE, target)
#define ENTRIES(target) VR_FOR_LAWS(ENTRY, target)

VR_FOR_TARGETS(DECLARE_ALL)

static const struct {
    const vr_law *law;
    variates_draw *const *step;
} steps[] = {VR_FOR_TARGETS(ENTRIES)};

variates_draw *vr_find_step(const vr_law *law) {
    for (size_t i = 0; i < VR_LENGTH(steps); i++)
        if (steps[i].law == law)
            return *steps[i].step;
    return NULL;
}
