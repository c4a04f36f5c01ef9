// Laws that pick one index an element.
#pragma once
#include "rows/rows.h"

// Of `rows->law`, whose parameters are `rows->param`.
extern const vr_row_law vr_plain_picks;
// From the element's own row of weights.
extern const vr_row_law vr_weighted_picks;
// The same indices, from an urn that vr_line_up_rows has filled for all rows.
extern const vr_row_law vr_prepared_picks;

// `count` rows of weights from `first` on, each to the same place in `end`.
void vr_line_up_rows(const vr_rows *rows, size_t first, size_t count, uint64_t *end);

// Copies the items with the n indices to `out`.
void vr_gather(const char *items, ptrdiff_t stride, size_t bytes, const vr_value *index, size_t n,
               char *out);
