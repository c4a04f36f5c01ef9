// The Fisher-Yates shuffle, forwards: item i trades places with one of items 0 to i.
// The order depends on the stream and the length alone, never on the items' size or layout.
#pragma once
#include "selection/indices.h"

// A strided array seen as lanes, which run along the axis that is shuffled.
typedef struct {
    char *data;
    size_t length; // of a lane
    ptrdiff_t stride;
    size_t item_bytes;
    int axes; // the others, none of them empty
    size_t dims[64];
    ptrdiff_t strides[64];
} vr_lanes;

// Swaps item first + t with item index[t], for each t < count.
void vr_swap_items(char *data, ptrdiff_t stride, size_t item_bytes, size_t first,
                   const uint64_t *index, size_t count);
// One order for all lanes. It may merge the other axes into the item.
bool vr_shuffle_together(vr_walk *walk, vr_lanes *lanes);
// An order for each lane.
bool vr_shuffle_apart(vr_walk *walk, vr_lanes *lanes);
// For one contiguous lane of 4- or 8-byte integers: as if it had held 0, 1, 2, ... and been
// shuffled.
bool vr_shuffle_range(vr_walk *walk, vr_lanes *lane);
