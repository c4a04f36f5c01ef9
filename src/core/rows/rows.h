// Laws whose parameter or result is a row. They are drawn a tile of elements at a time.
#pragma once
#include "fill.h"
#include "rows/loops.h"
#include "selection/urn.h"

enum {
    VR_TILE = 2048,    // values in a tile, unless one row is longer
    VR_TILE_SPARE = 16 // values that may be written beyond each array of the scratch
};

// Where each element finds its parameter, as NumPy broadcasts. No axes: all share one.
typedef struct {
    int axes;
    size_t dims[64], steps[64];
} vr_broadcast;

// The offsets of elements [first, first + count).
void vr_locate_rows(const vr_broadcast *broadcast, size_t first, size_t count, size_t *offset);

typedef struct {
    size_t length; // of a row of the parameter
    const vr_value *param;
    const int64_t *trials;
    vr_broadcast param_at, trials_at;
    const vr_law *law, *log_law; // the univariate laws that it builds on
    const vr_target *target;
    const vr_row_loops *loops;
    vr_urn urn;           // prepared in advance, if `end` is not null
    const double *factor; // as `loops->multiply` takes it
    bool upper;
    bool logs;        // the weights are logarithms
    double tolerance; // of a sum of probabilities
} vr_rows;

// What a law has left in the scratch for the next tile. All zeros before the first.
typedef struct {
    const vr_value *row; // that it was made from
    vr_urn urn;
    size_t draws, enough_draws; // from the urn so far, and for a finer guide to pay
} vr_memo;

// Hands out arrays of 64-bit values, each with room for the tile.
typedef struct {
    vr_value *next;
    size_t each;
    vr_memo *memo;
} vr_scratch;

VR_INLINE void *vr_take(vr_scratch *scratch, size_t arrays) {
    scratch->next += arrays * scratch->each;
    return scratch->next - arrays * scratch->each;
}

typedef struct {
    void (*draw)(const vr_rows *rows, vr_source *source, size_t first, size_t count, vr_value *out,
                 vr_scratch scratch);
    size_t arrays; // that it takes from the scratch
    bool (*accepts)(const vr_rows *rows, const vr_value *row);
} vr_row_law;

// The first of `count` rows of the parameter, from `first` on, that the law refuses; else the end.
size_t vr_first_refused(const vr_row_law *law, const vr_rows *rows, size_t first, size_t count);

// n variates of a univariate law from given words. Bit j of `varies` is as in vr_block.
void vr_from_words(const vr_law *law, const uint64_t *words, const vr_value *const *param,
                   unsigned varies, size_t n, vr_value *out);

// The largest of n > 0 values, none of them NaN.
VR_INLINE double vr_largest(const double *x, size_t n) {
    double top = x[0];
    size_t i = 0;
    if (n >= 16) {
        double part[4] = {top, top, top, top};
        for (; i + 4 <= n; i += 4)
            for (size_t j = 0; j < 4; j++)
                part[j] = x[i + j] > part[j] ? x[i + j] : part[j];
        for (size_t j = 0; j < 4; j++)
            top = part[j] > top ? part[j] : top;
    }
    for (; i < n; i++)
        top = x[i] > top ? x[i] : top;
    return top;
}
