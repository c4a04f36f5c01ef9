// The kernel of a law that counts.h describes. Its file also defines SALT.
#pragma once
#include "count_inversion.h"
#include "count_rejection.h"

VR_INLINE vm has_small_mean(vr_block b, size_t i) { return v_lt(describe(b, i).mean, v_splat(20)); }

VR_KERNEL count_kernel(vr_block b) { vr_branch(b, has_small_mean, invert, reject); }
