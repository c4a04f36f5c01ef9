// Lognormal law: exp(mean + sigma z), for a normal z.
#include "math/exp.h"
#include "normal.h"

VR_KERNEL kernel(vr_block b) {
    vr_normals(b);
    VR_EACH (i, b)
        v_store(b.out + i, v_exp(vr_locate(b, i, v_load(b.out + i))));
}

VR_LAW(lognormal, kernel, .param = {VR_LOCATION("mean"), VR_NON_NEGATIVE("sigma")});
