#include "dispatch.h"
#include "registry.h" // written by the build: VR_FOR_TARGETS, and VR_FOR_LAWS from each VR_LAW
#include "simd/cpu.h"

#define DECLARE_LAW(law, target) extern const vr_law vr_law_##law##_##target;
#define LAW_ADDRESS(law, target) &vr_law_##law##_##target,
#define LIST_LAWS(target)                                                                          \
    VR_FOR_LAWS(DECLARE_LAW, target)                                                               \
    static const vr_law *const laws_##target[] = {VR_FOR_LAWS(LAW_ADDRESS, target) NULL};
#define DESCRIBE(target) {#target, vr_supports_##target, laws_##target},

VR_FOR_TARGETS(LIST_LAWS)

static const struct {
    const char *name;
    bool (*supported)(void);
    const vr_law *const *laws;
} targets[] = {VR_FOR_TARGETS(DESCRIBE)};

static const vr_law *const *laws_in_use;

const char *vr_usable_target(size_t i) {
    for (size_t t = 0; t < VR_LENGTH(targets); t++)
        if (targets[t].supported() && i-- == 0)
            return targets[t].name;
    return NULL;
}

bool vr_use_target(const char *name) {
    for (size_t t = 0; t < VR_LENGTH(targets); t++) {
        if (strcmp(targets[t].name, name) == 0 && targets[t].supported()) {
            laws_in_use = targets[t].laws;
            laws_in_use[0]->target->prepare();
            return true;
        }
    }
    return false;
}

const vr_law *vr_law_at(size_t i) { return i < VR_LENGTH(laws_scalar) ? laws_in_use[i] : NULL; }

const vr_law *vr_find_law(const char *name) {
    const vr_law *const *law = laws_in_use;
    while (*law && strcmp((*law)->name, name) != 0)
        law++;
    return *law;
}
