// Checks and fills contiguous spans of elements, a block at a time:
// source -> words in L1 -> kernel -> output.
#pragma once
#include "engine/source.h"

typedef struct {
    const vr_law *law;
    const vr_value *param[VR_MOST_PARAMS];
    unsigned varies; // bit j: param[j] has a value for each element
    const void *table;
    vr_type type;
    double most;  // the largest value of an integer output type
    bool has_nan; // set by vr_check
} vr_request;

typedef struct {
    size_t element;
    int param, condition; // whichever failed; the other is -1
} vr_fault;

// False, with the fault described, unless all n elements are valid.
bool vr_check(vr_request *request, size_t n, vr_fault *fault);
// For a checked request. `out` may be one of the parameter arrays.
void vr_fill(const vr_request *request, vr_source *source, size_t n, void *out);

VR_INLINE size_t vr_type_size(vr_type type) {
    static const unsigned char sizes[] = {8, 4, 8, 4, 2, 1};
    return sizes[type];
}
