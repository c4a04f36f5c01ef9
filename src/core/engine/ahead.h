// Makes the next block's words inside a kernel's loop.
//
// The engine keeps the multipliers busy, and a table lookup the loads. With AVX-512, they take less
// time side by side than one after the other.
#pragma once
#include "target_parts.h"
#ifdef VR_HAS_MADD52
#include "engine/pcg64_runs.h"
#endif

// A kernel's work on the vector at i. The context should be a local variable of the kernel, so that
// compilers keep it in registers.
typedef void vr_vector_work(vr_block b, size_t i, void *context);

// Does the work on every vector and fills the block's order, or else returns false and does
// neither.
VR_INLINE bool vr_beside_engine(vr_block b, vr_vector_work *work, void *context) {
#ifdef VR_HAS_MADD52
    if (!b.ahead || b.ahead->made || b.n != VR_BLOCK || b.ahead->pcg->dxsm)
        return false;
    vr_pcg *pcg = b.ahead->pcg;
    uint64_t *words = b.ahead->words;
    b.ahead->made = true;
    vr_u128 step = first_step(pcg, false);
    for (size_t first = 0; first < VR_BLOCK; first += RUN) {
        const run_start r = start_run(pcg->state, step);
        end_run(&pcg->state, &step, RUN, false);
        for (size_t i = 0; i < RUN; i += 4 * VR_LANES) {
            VR_UNROLLED
            for (size_t k = 0; k < 4 * VR_LANES; k += VR_LANES) {
                fill_group(&r, i + k, words + first + i + k, false);
                work(b, first + i + k, context);
            }
        }
    }
    return true;
#else
    return false;
#endif
}
