// The loops over rows that gain from a target's instructions. All targets give the same bits.
#pragma once
#include "law.h"

typedef struct {
    // x[i] = exp(x[i]), for any x but NaN.
    void (*exponentiate)(double *x, size_t n);
    // Divides each row of weights by its sum, unless that is 0.
    void (*normalise)(double *x, size_t length, size_t rows);
    // Row r of `out` is row r of z times the square matrix, whose own rows are padded with zeros
    // to a multiple of VR_MOST_LANES. `out` needs room for that many values more.
    void (*multiply)(const double *z, const double *matrix, bool upper, size_t length, size_t rows,
                     double *out);
} vr_row_loops;

// For the name of a target that this machine can run.
const vr_row_loops *vr_find_row_loops(const char *target);
