// Dirichlet law: independent gammas over their sum, so that every component is accurate however
// small it is. Where a gamma could underflow, the row is carried as logarithms.
#include "rows/vectors.h"
#include <float.h>
#include <math.h>

typedef enum { PLAIN, IN_LOGS, UNDEFINED } row_kind;

// From this shape on, a gamma is below 1e-308 with probability under 1e-30.
#define LEAST_PLAIN 0.1

static bool accepts(const vr_rows *rows, const vr_value *alpha) {
    if (vr_are_weights(&alpha->f, rows->length))
        return true;
    for (size_t i = 0; i < rows->length; i++)
        if (alpha[i].f < 0 || alpha[i].f > DBL_MAX)
            return false;
    return true; // NaN is the only other way to fail
}

VR_INLINE row_kind choose_shapes(const double *alpha, size_t k, double *shape) {
    bool plain = true;
    for (size_t i = 0; i < k; i++)
        plain &= (shape[i] = alpha[i]) >= LEAST_PLAIN;
    if (plain)
        return PLAIN;
    bool small = false, undefined = false;
    for (size_t i = 0; i < k; i++) {
        undefined |= isnan(alpha[i]);
        shape[i] = alpha[i] > 0 ? alpha[i] : 0;
        small |= (shape[i] > 0) & (shape[i] < LEAST_PLAIN);
    }
    if (undefined || !small)
        return undefined ? UNDEFINED : PLAIN;
    // Even the logarithms would overflow. The variate is a vertex, picked in proportion to alpha,
    // and that stays so if all are scaled alike.
    if (vr_largest(shape, k) < 0x1p-600)
        for (size_t i = 0; i < k; i++)
            shape[i] *= 0x1p400;
    return IN_LOGS;
}

// The shapes and kinds of a tile. Those of a shared row are kept for the next.
static void stage(const vr_rows *rows, size_t first, size_t count, double *shape, size_t *kind,
                  vr_memo *memo) {
    const size_t k = rows->length;
    if (rows->param_at.axes) {
        vr_locate_rows(&rows->param_at, first, count, kind);
        for (size_t r = 0; r < count; r++)
            kind[r] = choose_shapes(&rows->param[kind[r]].f, k, shape + r * k);
    } else if (!memo->row) {
        kind[0] = choose_shapes(&rows->param->f, k, shape);
        for (size_t r = 1; r < count; r++)
            kind[r] = kind[0];
        for (size_t done = k; done < count * k; done *= 2)
            memcpy(shape + done, shape, vr_least(done, count * k - done) * sizeof *shape);
        memo->row = rows->param;
    }
}

// Gammas over the largest of their row.
static void draw_in_logs(const vr_rows *rows, const uint64_t *words, const vr_value *shape,
                         size_t count, vr_value *out) {
    const size_t k = rows->length;
    vr_from_words(rows->log_law, words, &shape, 1, count * k, out);
    for (double *x = &out->f; x < &out[count * k].f; x += k) {
        double top = vr_largest(x, k);
        top = top > -DBL_MAX ? top : 0; // a row of zeros, of another kind
        for (size_t i = 0; i < k; i++)
            x[i] -= top;
    }
    rows->loops->exponentiate(&out->f, count * k);
}

static void draw(const vr_rows *rows, vr_source *source, size_t first, size_t count, vr_value *out,
                 vr_scratch scratch) {
    const size_t k = rows->length;
    uint64_t *words = vr_take(&scratch, 1);
    size_t *kind = vr_take(&scratch, 1), in_logs = 0;
    vr_value *shapes = vr_take(&scratch, 1), *from_logs = vr_take(&scratch, 1);
    const vr_value *shape = shapes;
    vr_read_words(source, rows->target, words, count * k);
    stage(rows, first, count, &shapes->f, kind, scratch.memo);
    for (size_t r = 0; r < count; r++)
        in_logs += kind[r] == IN_LOGS;
    if (in_logs)
        draw_in_logs(rows, words, shape, count, in_logs == count ? out : from_logs);
    if (in_logs < count) {
        vr_from_words(rows->law, words, &shape, 1, count * k, out);
        for (size_t r = 0; r < count; r++) {
            if (kind[r] == IN_LOGS)
                memcpy(out + r * k, from_logs + r * k, k * sizeof *out);
            else if (kind[r] == UNDEFINED)
                out[r * k].f = (double)NAN;
        }
    }
    rows->loops->normalise(&out->f, k, count);
}

const vr_row_law vr_dirichlet = {draw, 4, accepts};
