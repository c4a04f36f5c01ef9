// Lays Brownian paths, row after row, over the blocks that their kernels work on.
#pragma once
#include "fill.h"

enum { VR_PATH_TIME = 3 }; // the parameter that holds each element's time

typedef struct {
    size_t length;            // of a path
    size_t rows;              // whole paths in a block, or 1 if a path needs several blocks
    const double *times;      // repeated `rows` times
    const double *root_steps; // sqrt(times[j] - times[j - 1]), from time 0
} vr_grid;

// Where a fill stands in its current path. Zero at the start of one.
typedef struct {
    size_t column;
    double motion;
} vr_walker;

// A kernel's table: its block is `rows` stretches of `length` steps. Each starts from *motion, and
// a lone stretch leaves its end there.
typedef struct {
    size_t rows, length;
    const double *root_steps;
    double *motion;
} vr_stretches;

// As vr_fill, for the next n points. The request's time parameter and table are supplied here.
void vr_fill_paths(const vr_request *request, const vr_grid *grid, vr_walker *walker,
                   vr_source *source, size_t n, void *out);
