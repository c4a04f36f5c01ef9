// A law is a kernel together with the rules for its parameters. This is all that the code outside
// the kernels knows about a distribution.
#pragma once
#include "engine/pcg64.h"
#include "engine/twister.h"

enum {
    VR_BLOCK = 1024, // elements in a block: words, results and a table stay in L1
    VR_MOST_LANES = 8,
    VR_MOST_PARAMS = 4,
    VR_MOST_CONDITIONS = 2,
};

// Room for two blocks of words. The second starts half a page of memory out of step, as a load
// waits for an earlier store whose address has the same low twelve bits.
enum { VR_OTHER_WORDS = VR_BLOCK + 256, VR_WORD_ROOM = VR_OTHER_WORDS + VR_BLOCK };

// An order for the VR_BLOCK words that come next, which a kernel may take: see engine/ahead.h.
typedef struct {
    vr_pcg *pcg; // moves past them if they are made
    uint64_t *words;
    bool made;
} vr_ahead;

// A kernel's input and output. n is a whole number of vectors, and every parameter is valid and
// not NaN. `out` overlaps nothing else.
typedef struct {
    size_t n;
    const uint64_t *words;
    const vr_value *param[VR_MOST_PARAMS];
    unsigned varies;   // bit j: param[j] has n values rather than one
    const void *table; // for laws that are prepared in advance
    double *out;       // integers are stored by their bits
    vr_ahead *ahead;   // may be null
} vr_block;

typedef enum {
    VR_ONE_WORD,  // element i reads word i
    VR_TWO_WORDS, // element i reads words 2i and 2i + 1
    VR_PAIRS,     // elements 2i and 2i + 1 both read words 2i and 2i + 1
    VR_HALF_WORD, // as NumPy's next_uint32
    VR_DOUBLE,    // one word, but a foreign generator's next_double replaces it
} vr_input;

// The closed range of a parameter. -0.0 counts as less than 0.0, as it does in NumPy's checks.
typedef struct {
    const char *name;
    double example; // a valid value, which stands in for the elements that are NaN
    vr_value low, high;
    bool integer, nan_allowed;
    const char *requirement;
} vr_parameter;

// A rule that joins parameters, or them and `most`, the largest value of the output type.
typedef struct {
    size_t (*first_failure)(const vr_block *b, double most); // b->n if there is none
    const char *requirement;
    bool overflow; // NumPy raises OverflowError here
} vr_condition;

typedef enum { VR_FLOAT64, VR_FLOAT32, VR_INT64, VR_INT32, VR_INT16, VR_INT8 } vr_type;

// The routines of one CPU target that are not laws.
typedef struct {
    size_t lanes;
    void (*prepare)(void);
    void (*pcg_fill)(vr_pcg *pcg, uint64_t *words, size_t n);
    // For VR_DOUBLE, the top 53 bits of each word are those of a double.
    void (*twister_fill)(vr_twister *twister, vr_input form, uint64_t *words, size_t n);
    void (*split_words)(const uint64_t *words, uint64_t *halves, size_t n);
    void (*convert)(const double *results, void *out, size_t n, vr_type type);
    bool (*all_within)(const vr_parameter *rule, const vr_value *values, size_t n);
    // Writes first + i for each of n <= VR_BLOCK verdicts that is not 0, and returns how many: or
    // -1 if any has its top bit set. Both arrays need room up to the next whole vector.
    ptrdiff_t (*list_verdicts)(uint64_t *verdicts, size_t n, size_t first, uint16_t *at);
} vr_target;

typedef struct {
    const char *name;
    const vr_target *target;
    void (*kernel)(const vr_block *b);
    // One element. `accepts_one` is false for NaN, and takes the output to have 64 bits.
    bool (*accepts_one)(const vr_value *param);
    vr_value (*draw_one)(const uint64_t *words, const vr_value *param, const void *table);
    vr_input input;
    bool integer;
    vr_parameter param[VR_MOST_PARAMS]; // up to the first without a name
    vr_condition condition[VR_MOST_CONDITIONS];
    // Moves the results that float32 would round onto an excluded end point.
    void (*before_float32)(const vr_block *b);
} vr_law;

VR_INLINE int vr_param_count(const vr_law *law) {
    int count = 0;
    while (count < VR_MOST_PARAMS && law->param[count].name)
        count++;
    return count;
}

// Integers that compare as the values do, with NaN beyond the infinities.
VR_INLINE int64_t vr_order(vr_value x, bool integer) {
    return integer || x.i >= 0 ? x.i : x.i ^ INT64_MAX;
}

VR_INLINE bool vr_within(const vr_parameter *rule, vr_value x) {
    int64_t order = vr_order(x, rule->integer);
    return (vr_order(rule->low, rule->integer) <= order) &&
           (order <= vr_order(rule->high, rule->integer));
}

VR_INLINE vr_value vr_example(const vr_parameter *rule) {
    return rule->integer ? (vr_value){.i = (int64_t)rule->example} : (vr_value){.f = rule->example};
}
