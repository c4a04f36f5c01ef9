// Cauchy law.
#include "cauchy.h"
#include "kernel.h"

VR_KERNEL kernel(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, vr_cauchy(vr_word(b, i)));
}

VR_LAW(standard_cauchy, kernel, .input = VR_ONE_WORD);
