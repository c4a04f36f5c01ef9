// Multinomial and multivariate hypergeometric laws: n balls from an urn, counted by class.
//
// A few balls are drawn one by one. Many are divided down a binary tree over the classes, with a
// binomial or hypergeometric variate at each fork. Unlike a chain of conditional draws, a tree has
// whole levels to draw at once, and its masses are sums, which cannot cancel.
//
// The tree is a heap: node v forks into 2v and 2v + 1, class i is node k + i, and fork v reads the
// row's word v.
#include "engine/private_stream.h"
#include "rows/vectors.h"

#define SALT VR_SALT('b', 'a', 'l', 'l')

enum { GUIDE_ARRAYS = 4 };

// Up to here, drawing the balls costs less than the forks of the tree.
VR_INLINE size_t most_balls(size_t classes, bool replace) {
    return (replace ? 4 : 2) * (classes - 1);
}

// 1 less the sum of all but the last probability, with the rounding errors added back.
static double rest_of(const double *p, size_t k) {
    double rest = 1, lost = 0;
    for (size_t i = 0; i + 1 < k; i++) {
        double next = rest - p[i], taken = rest - next;
        lost += (rest - (next + taken)) + (taken - p[i]);
        rest = next;
    }
    return rest + lost;
}

// A short cut past rest_of, for rows short enough that a plain sum leaves no doubt.
VR_INLINE bool clearly_sums_to_one(const vr_rows *rows, const double *p) {
    return rows->length <= 4096 &&
           fabs(vr_scaled_sum(p, rows->length, 1) - 1) < rows->tolerance / 2;
}

static bool accepts_probabilities(const vr_rows *rows, const vr_value *row) {
    const double *p = &row->f;
    return vr_are_weights(p, rows->length) && vr_largest(p, rows->length) <= 1 &&
           (clearly_sums_to_one(rows, p) || rest_of(p, rows->length) >= -rows->tolerance);
}

// The last class gets the rest, unless that differs from its own probability by rounding alone.
VR_INLINE void copy_masses(const vr_rows *rows, const vr_value *row, vr_value *mass, bool replace) {
    const size_t k = rows->length;
    for (size_t i = 0; i < k; i++)
        mass[i] = row[i];
    if (replace && !clearly_sums_to_one(rows, &row->f)) {
        double rest = rest_of(&row->f, k);
        if (fabs(rest - row[k - 1].f) > rows->tolerance)
            mass[k - 1].f = rest > 0 ? rest : 0;
    }
}

// `room` has an array for the ends, and the guide's after it.
VR_INLINE void fill_urn(const vr_rows *rows, const vr_value *row, vr_scratch room, bool replace) {
    uint64_t *end = &room.next->u;
    copy_masses(rows, row, room.next, replace);
    if (replace)
        vr_line_up(&room.next->f, rows->length, end);
    else
        for (size_t i = 1; i < rows->length; i++)
            end[i] += end[i - 1];
    *room.memo = (vr_memo){row, {rows->length, end}, 0, 32};
}

// An urn that is used again and again gets ever finer guides.
VR_INLINE void expect_draws(vr_scratch room, size_t draws) {
    vr_memo *memo = room.memo;
    if (!VR_RARELY((memo->draws += draws) >= memo->enough_draws))
        return;
    size_t cells = vr_guide_room(memo->urn.classes, memo->draws), most = GUIDE_ARRAYS * room.each;
    if (cells)
        vr_add_guide(&memo->urn, (size_t *)(room.next + room.each), vr_least(cells, most));
    memo->enough_draws = 8 * memo->draws;
}

// Draw t reads the row's word t, or this once those are used up.
VR_INLINE uint64_t spare_word(const uint64_t *words, size_t t) {
    return vr_private_word(words[0], SALT, (uint32_t)t);
}

VR_INLINE void draw_with_replacement(vr_urn urn, const uint64_t *words, size_t n, vr_value *out) {
    const uint64_t total = urn.end[urn.classes - 1];
    size_t t = 0;
    for (size_t own = vr_least(n, urn.classes); t < own; t++)
        out[vr_class_of(&urn, vr_multiply_words(words[t], total).high)].i++;
    for (; t < n; t++)
        out[vr_class_of(&urn, vr_multiply_words(spare_word(words, t), total).high)].i++;
}

// Balls of a class are alike, so those that are out may as well be its last. A draw that hits one
// is repeated. At most half of the balls are out, which makes the bound on the loop unreachable.
VR_INLINE void draw_without_replacement(vr_urn urn, const uint64_t *words, size_t n,
                                        vr_value *out) {
    const uint64_t total = urn.end[urn.classes - 1];
    for (size_t t = 0, taken = 0; taken < n && t < 8 * n + 256; t++) {
        uint64_t word = t < urn.classes ? words[t] : spare_word(words, t);
        uint64_t ball = vr_multiply_words(word, total).high;
        size_t class = vr_class_of(&urn, ball), is_in = ball + out[class].u < urn.end[class];
        out[class].u += is_in;
        taken += is_in;
    }
}

// The rows of a tile that go down the tree.
typedef struct {
    size_t count;
    size_t *row;
    const vr_value **mass; // of each node; rows with the same parameter share them
    vr_value *balls;       // at each node, row after row
} forest;

VR_INLINE void weigh_tree(const vr_rows *rows, const vr_value *row, vr_value *mass, bool replace) {
    copy_masses(rows, row, mass + rows->length, replace);
    for (size_t v = rows->length - 1; v; v--) {
        if (replace)
            mass[v].f = mass[2 * v].f + mass[2 * v + 1].f;
        else
            mass[v].i = mass[2 * v].i + mass[2 * v + 1].i;
    }
}

// The lighter branch is the one drawn, as 1 - p would lose the digits of a small probability.
VR_INLINE size_t drawn_branch(const vr_value *mass, size_t v, bool replace) {
    return 2 * v + (replace && mass[2 * v + 1].f < mass[2 * v].f);
}

// Forks [low, high) of every tree.
VR_INLINE void divide_level(const vr_rows *rows, forest f, const uint64_t *words, size_t low,
                            size_t high, vr_scratch scratch, bool replace) {
    const size_t k = rows->length;
    uint64_t *word = vr_take(&scratch, 1);
    vr_value *balls = vr_take(&scratch, 1), *own = vr_take(&scratch, 1);
    vr_value *other = vr_take(&scratch, 1), *drawn = vr_take(&scratch, 1);
    size_t n = 0;
    for (size_t v = low; v < high; v++) {
        for (size_t t = 0; t < f.count; t++, n++) {
            const vr_value *mass = f.mass[t];
            size_t branch = drawn_branch(mass, v, replace);
            word[n] = words[f.row[t] * k + v];
            balls[n] = f.balls[t * 2 * k + v];
            if (replace)
                own[n].f = mass[v].f > 0 ? fabs(mass[branch].f) / mass[v].f : 0;
            else
                own[n] = mass[branch], other[n] = mass[branch + 1];
        }
    }
    // At the root, one set of parameters lets the kernel use a table.
    bool alike = low == 1 && !rows->param_at.axes && !rows->trials_at.axes;
    const vr_value *binomial[] = {balls, own}, *hypergeometric[] = {own, other, balls};
    unsigned varies = alike ? 0 : replace ? 3 : 7;
    vr_from_words(rows->law, word, replace ? binomial : hypergeometric, varies, n, drawn);
    n = 0;
    for (size_t v = low; v < high; v++) {
        for (size_t t = 0; t < f.count; t++, n++) {
            size_t branch = drawn_branch(f.mass[t], v, replace);
            f.balls[t * 2 * k + branch] = drawn[n];
            f.balls[t * 2 * k + (branch ^ 1)].i = balls[n].i - drawn[n].i;
        }
    }
}

// Makes only the first n words of each row, and jumps over the others.
static void read_row_starts(vr_pcg *pcg, size_t n, size_t k, size_t count, uint64_t *words) {
    // A jump takes state s to scale s + shift.
    vr_pcg scale = {.state = {1, 0}, .dxsm = pcg->dxsm}, shift = *pcg;
    shift.state = (vr_u128){0, 0};
    vr_pcg_jump(&scale, (vr_u128){k, 0});
    vr_pcg_jump(&shift, (vr_u128){k, 0});
    for (size_t r = 0; r < count; r++) {
        vr_pcg row = *pcg;
        for (size_t t = 0; t < n; t++)
            words[r * k + t] = vr_pcg_next(&row);
        pcg->state = vr_add128(vr_mul128(pcg->state, scale.state), shift.state);
    }
}

VR_INLINE void draw(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                    vr_value *out, vr_scratch scratch, bool replace) {
    const size_t k = rows->length;
    uint64_t *words = vr_take(&scratch, 1);
    size_t *row_at = vr_take(&scratch, 1), *trials_at = vr_take(&scratch, 1);
    const vr_scratch urn_room = scratch;
    vr_take(&scratch, 1 + GUIDE_ARRAYS);
    forest f = {0};
    f.row = vr_take(&scratch, 1), f.mass = vr_take(&scratch, 1), f.balls = vr_take(&scratch, 2);
    vr_value *masses = vr_take(&scratch, 2);
    bool jumps = !source->foreign && !source->given && count * k >= VR_TILE / 4;
    if (replace && jumps && !rows->trials_at.axes && (uint64_t)*rows->trials < k / 12)
        read_row_starts(&source->pcg, (size_t)*rows->trials, k, count, words);
    else
        vr_read_words(source, rows->target, words, count * k);
    vr_locate_rows(&rows->param_at, first, count, row_at);
    vr_locate_rows(&rows->trials_at, first, count, trials_at);
    memset(out, 0, count * k * sizeof *out);

    const vr_value *weighed = NULL;
    for (size_t r = 0; r < count; r++) {
        const vr_value *row = rows->param + row_at[r];
        uint64_t n = (uint64_t)rows->trials[trials_at[r]], few = n;
        if (scratch.memo->row != row && (!replace || n <= most_balls(k, replace)))
            fill_urn(rows, row, urn_room, replace);
        if (!replace && scratch.memo->urn.end[k - 1] - n < n) // draw those that stay behind
            few = scratch.memo->urn.end[k - 1] - n;
        if (few > most_balls(k, replace)) {
            vr_value *mass = masses + f.count * 2 * k;
            if (row != weighed)
                weigh_tree(rows, weighed = row, mass, replace), f.mass[f.count] = mass;
            else
                f.mass[f.count] = f.mass[f.count - 1];
            f.balls[f.count * 2 * k + 1].u = n;
            f.row[f.count++] = r;
            continue;
        }
        expect_draws(urn_room, few);
        if (replace)
            draw_with_replacement(scratch.memo->urn, words + r * k, few, out + r * k);
        else
            draw_without_replacement(scratch.memo->urn, words + r * k, few, out + r * k);
        for (size_t i = 0; few != n && i < k; i++)
            out[r * k + i].i = row[i].i - out[r * k + i].i;
    }
    for (size_t low = 1; f.count && low < k; low *= 2)
        divide_level(rows, f, words, low, vr_least(2 * low, k), scratch, replace);
    for (size_t t = 0; t < f.count; t++)
        for (size_t i = 0; i < k; i++)
            out[f.row[t] * k + i] = f.balls[t * 2 * k + k + i];
}

static void multinomial(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                        vr_value *out, vr_scratch scratch) {
    draw(rows, source, first, count, out, scratch, true);
}

static void hypergeometric(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                           vr_value *out, vr_scratch scratch) {
    draw(rows, source, first, count, out, scratch, false);
}

enum { ARRAYS = 15 + GUIDE_ARRAYS };
const vr_row_law vr_multinomial = {multinomial, ARRAYS, accepts_probabilities};
const vr_row_law vr_multivariate_hypergeometric = {hypergeometric, ARRAYS, NULL};
