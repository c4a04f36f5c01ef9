// The vr_target being compiled, and the parts of it that live in other files.
#pragma once
#include "law.h"
#include "simd/simd.h"

extern const vr_target VR_TARGETED(vr_target);
void VR_TARGETED(vr_pcg_prepare)(void);
void VR_TARGETED(vr_pcg_fill)(vr_pcg *pcg, uint64_t *words, size_t n);
void VR_TARGETED(vr_twister_fill)(vr_twister *twister, vr_input form, uint64_t *words, size_t n);
