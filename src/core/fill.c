#include "fill.h"
#include <math.h>

// Room for the parameters of a block that cannot be read where they are.
typedef struct {
    VR_ALIGNED vr_value param[VR_MOST_PARAMS][VR_BLOCK];
    bool is_nan[VR_BLOCK];
} staging;

VR_INLINE size_t whole_vectors(const vr_law *law, size_t n) {
    return vr_round_up(n, law->target->lanes << (law->input == VR_PAIRS));
}

VR_INLINE bool is_nan(const vr_parameter *rule, vr_value x) { return !rule->integer && x.f != x.f; }

// Kernels never see NaN: such an element is drawn with the example parameters and overwritten.
static void replace_nan(const vr_law *law, vr_block *b, size_t n, staging *stage) {
    int params = vr_param_count(law);
    for (size_t i = 0; i < b->n; i++) {
        vr_value x[VR_MOST_PARAMS];
        stage->is_nan[i] = false;
        for (int j = 0; j < params; j++) {
            x[j] = b->param[j][b->varies >> j & 1 ? vr_least(i, n - 1) : 0];
            stage->is_nan[i] |= is_nan(&law->param[j], x[j]);
        }
        for (int j = 0; j < params; j++)
            stage->param[j][i] = stage->is_nan[i] ? vr_example(&law->param[j]) : x[j];
    }
    for (int j = 0; j < params; j++)
        b->param[j] = stage->param[j];
    b->varies = (1u << params) - 1;
}

// Describes elements [first, first + n), padded to whole vectors by repeating the last.
VR_INLINE void open_block(const vr_request *r, size_t first, size_t n, vr_block *b,
                          staging *stage) {
    b->n = whole_vectors(r->law, n);
    b->varies = r->varies;
    b->table = r->table;
    b->ahead = NULL;
    for (int j = 0; j < VR_MOST_PARAMS; j++)
        b->param[j] = r->param[j];
    for (int j = 0; r->varies >> j; j++) {
        if (!(r->varies >> j & 1))
            continue;
        b->param[j] += first;
        if (n < b->n && !r->has_nan) {
            memcpy(stage->param[j], b->param[j], n * sizeof(vr_value));
            for (size_t i = n; i < b->n; i++)
                stage->param[j][i] = b->param[j][n - 1];
            b->param[j] = stage->param[j];
        }
    }
    if (r->has_nan)
        replace_nan(r->law, b, n, stage);
}

static bool check_range(vr_request *r, int j, size_t n, vr_fault *fault) {
    const vr_parameter *rule = &r->law->param[j];
    const vr_value *values = r->param[j];
    if (n > 1 && r->law->target->all_within(rule, values, n))
        return true;
    for (size_t i = 0; i < n; i++) {
        if (vr_within(rule, values[i]))
            continue;
        if (!(rule->nan_allowed && is_nan(rule, values[i]))) {
            *fault = (vr_fault){i, j, -1};
            return false;
        }
        r->has_nan = true;
    }
    return true;
}

static bool check_condition(const vr_request *r, int c, size_t n, vr_fault *fault) {
    staging stage;
    for (size_t first = 0; first < n; first += VR_BLOCK) {
        vr_block b;
        open_block(r, first, vr_least(VR_BLOCK, n - first), &b, &stage);
        size_t failure = r->law->condition[c].first_failure(&b, r->most);
        if (failure < b.n) {
            *fault = (vr_fault){first + failure, -1, c};
            return false;
        }
    }
    return true;
}

bool vr_check(vr_request *r, size_t n, vr_fault *fault) {
    for (int j = 0; j < vr_param_count(r->law); j++)
        if (!check_range(r, j, r->varies >> j & 1 ? n : 1, fault))
            return false;
    for (int c = 0; c < VR_MOST_CONDITIONS && r->law->condition[c].first_failure; c++)
        if (!check_condition(r, c, r->varies ? n : 1, fault))
            return false;
    return true;
}

// Reads the words of n elements, and returns how many that is.
VR_INLINE size_t read_block(const vr_law *law, vr_source *source, size_t n, uint64_t *words) {
    if (law->input == VR_HALF_WORD) {
        vr_read_halves(source, law->target, words, n);
        return n;
    }
    if (law->input == VR_DOUBLE && vr_twists(source, n)) {
        law->target->twister_fill(source->foreign->state, VR_DOUBLE, words, n);
        return n;
    }
    size_t count = law->input == VR_TWO_WORDS ? 2 * n : n + (law->input == VR_PAIRS && n % 2);
    vr_read_words(source, law->target, words, count);
    if (law->input == VR_PAIRS && n % 2) {
        memcpy(source->split_pair, words + n - 1, sizeof source->split_pair);
        source->pair_waits = true;
    }
    return count;
}

// The second variate of the pair that the last span ended in. Leaves it in out[0].
static void finish_pair(const vr_law *law, vr_source *source, vr_block b, uint64_t *words) {
    for (size_t i = 0; i < b.n; i++)
        words[i] = source->split_pair[i % 2];
    law->kernel(&b);
    b.out[0] = b.out[1];
    source->pair_waits = false;
}

// Draws a whole block of PCG64's words. Its kernel may have made them in the last one, at either
// end of `room`, and may make the next one's if that is `wanted`.
VR_INLINE void draw_in_turn(const vr_law *law, vr_ahead *ahead, bool wanted, vr_block *b,
                            uint64_t *room) {
    if (ahead->made)
        b->words = ahead->words;
    else
        law->target->pcg_fill(ahead->pcg, room, VR_BLOCK);
    ahead->words = b->words == room ? room + VR_OTHER_WORDS : room;
    ahead->made = false;
    b->ahead = wanted ? ahead : NULL;
    law->kernel(b);
}

VR_INLINE void draw_block(const vr_law *law, vr_source *source, size_t n, vr_block *b,
                          uint64_t *words) {
    if (source->pair_waits) {
        finish_pair(law, source, *b, words);
    } else if (law->input == VR_DOUBLE && source->foreign && !vr_twists(source, n)) {
        const vr_foreign foreign = *source->foreign;
        for (size_t i = 0; i < n; i++)
            b->out[i] = foreign.next_double(foreign.state);
    } else if (source->given && law->input == VR_ONE_WORD && n == b->n &&
               (const void *)source->given != b->out) { // no copy is needed
        b->words = source->given, source->given += n;
        law->kernel(b);
    } else {
        size_t count = read_block(law, source, n, words);
        // PCG64 fills whole vectors by itself. Otherwise the spare lanes repeat the first word.
        bool padded = !source->foreign && !source->given && law->input != VR_HALF_WORD &&
                      law->input != VR_PAIRS && law->input != VR_TWO_WORDS;
        if (!padded)
            for (size_t i = count; i < b->n << (law->input == VR_TWO_WORDS); i++)
                words[i] = words[0];
        law->kernel(b);
    }
}

void vr_fill(const vr_request *r, vr_source *source, size_t n, void *out) {
    VR_ALIGNED uint64_t words[VR_WORD_ROOM];
    VR_ALIGNED double results[VR_BLOCK];
    staging stage;
    const vr_law *law = r->law;
    size_t size = vr_type_size(r->type);
    bool direct = size == sizeof(double);
    for (int j = 0; r->varies >> j; j++)
        direct &= (const void *)r->param[j] != out;
    bool in_turn = !source->foreign && !source->given &&
                   (law->input == VR_ONE_WORD || law->input == VR_DOUBLE);
    vr_ahead ahead = {.pcg = &source->pcg};

    for (size_t first = 0, count; first < n; first += count) {
        char *to = (char *)out + first * size;
        count = source->pair_waits ? 1 : vr_least(VR_BLOCK, n - first);
        // A short first block keeps every later store within one cache line.
        size_t to_line = (0 - (uintptr_t)to) % 64 / sizeof(double);
        if (direct && to_line && n - first >= 4 * VR_BLOCK && law->input != VR_PAIRS)
            count = to_line;
        vr_block b;
        open_block(r, first, count, &b, &stage);
        b.words = words;
        b.out = direct && b.n == count ? (double *)to : results;
        if (count == VR_BLOCK && in_turn)
            draw_in_turn(law, &ahead, n - first >= 2 * VR_BLOCK, &b, words);
        else
            draw_block(law, source, count, &b, words);
        if (r->type == VR_FLOAT32 && law->before_float32)
            law->before_float32(&b);
        if (r->has_nan)
            for (size_t i = 0; i < count; i++)
                b.out[i] = stage.is_nan[i] ? (double)NAN : b.out[i];
        if (b.out == results)
            law->target->convert(results, to, count, r->type);
    }
}
