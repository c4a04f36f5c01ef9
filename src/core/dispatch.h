// Chooses a CPU target at run time and finds its laws.
#pragma once
#include "law.h"

// The name of the i-th target that this machine can run, best first; null past the last.
const char *vr_usable_target(size_t i);
// Call once, before any draw. False if the target is unknown or cannot run here.
bool vr_use_target(const char *name);
// The i-th law of the target in use; null past the last.
const vr_law *vr_law_at(size_t i);
// Null if there is no such law.
const vr_law *vr_find_law(const char *name);
