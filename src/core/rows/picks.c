#include "rows/picks.h"
#include <math.h>

static void draw_plain(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                       vr_value *out, vr_scratch scratch) {
    const vr_value *p = rows->param;
    vr_request request = {.law = rows->law, .param = {p, p + 1, p + 2, p + 3}, .type = VR_INT64};
    vr_fill(&request, source, count, out);
}

static bool accepts_weights(const vr_rows *rows, const vr_value *row) {
    const double *weight = &row->f, nothing = rows->logs ? -(double)INFINITY : 0;
    size_t first = 0;
    while (first < rows->length && weight[first] == nothing)
        first++;
    if (first == rows->length)
        return false;
    if (!rows->logs)
        return vr_are_weights(weight, rows->length);
    // Anything below inf will do, and so inf less it is inf. The rest leave NaN.
    uint64_t fractions = 0;
    for (size_t i = 0; i < rows->length; i++)
        fractions |= (vr_value){.f = (double)INFINITY - weight[i]}.u;
    return !(fractions << 12);
}

static void subtract_largest(const double *logs, size_t n, double *out) {
    double top = vr_largest(logs, n);
    for (size_t i = 0; i < n; i++) {
        // Below this a class gets no ball, and exp would take its slow way.
        double gap = logs[i] - top;
        out[i] = gap > -64 ? gap : -64;
    }
}

// Row r is at offset[r] in the parameter.
static void line_up(const vr_rows *rows, const size_t *offset, size_t count, uint64_t *end) {
    const size_t k = rows->length;
    const double *weight = &rows->param->f;
    if (rows->logs) {
        for (size_t r = 0; r < count; r++)
            subtract_largest(weight + offset[r], k, (double *)end + r * k);
        rows->loops->exponentiate((double *)end, count * k);
    }
    for (size_t r = 0; r < count; r++)
        vr_line_up(rows->logs ? (double *)end + r * k : weight + offset[r], k, end + r * k);
}

void vr_line_up_rows(const vr_rows *rows, size_t first, size_t count, uint64_t *end) {
    size_t offset[64];
    for (size_t done = 0, n; done < count; done += n) {
        n = vr_least(VR_LENGTH(offset), count - done);
        for (size_t r = 0; r < n; r++)
            offset[r] = (first + done + r) * rows->length;
        line_up(rows, offset, n, end + offset[0]);
    }
}

VR_INLINE size_t search(const uint64_t *end, size_t classes, uint64_t word) {
    vr_urn urn = {classes, end};
    return vr_class_of(&urn, vr_ball(&urn, word));
}

static void draw_weighted(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                          vr_value *out, vr_scratch scratch) {
    uint64_t *words = vr_take(&scratch, 1), *end = vr_take(&scratch, 1);
    size_t *offset = vr_take(&scratch, 1), k = rows->length;
    vr_read_words(source, rows->target, words, count);
    vr_locate_rows(&rows->param_at, first, count, offset);
    line_up(rows, offset, count, end);
    for (size_t r = 0; r < count; r++)
        out[r].u = search(end + r * k, k, words[r]);
}

static void draw_prepared(const vr_rows *rows, vr_source *source, size_t first, size_t count,
                          vr_value *out, vr_scratch scratch) {
    uint64_t *words = vr_take(&scratch, 1);
    const vr_urn urn = rows->urn;
    vr_read_words(source, rows->target, words, count);
    if (urn.guide) {
        const uint64_t total = urn.end[urn.classes - 1];
        for (size_t r = 0; r < count; r++)
            out[r].u = vr_guided_class(&urn, vr_multiply_words(words[r], total).high);
        return;
    }
    size_t *offset = vr_take(&scratch, 1);
    vr_locate_rows(&rows->param_at, first, count, offset);
    for (size_t r = 0; r < count; r++)
        out[r].u = search(urn.end + offset[r], urn.classes, words[r]);
}

const vr_row_law vr_plain_picks = {draw_plain, 0, NULL};
const vr_row_law vr_weighted_picks = {draw_weighted, 3, accepts_weights};
const vr_row_law vr_prepared_picks = {draw_prepared, 2, accepts_weights};

// An item of `piece` to 2 `piece` bytes is two copies that overlap, and needs no call.
VR_INLINE void gather(const char *items, ptrdiff_t stride, size_t bytes, size_t piece,
                      const vr_value *index, size_t n, char *out) {
    for (size_t i = 0; i < n; i++, out += bytes) {
        const char *item = items + index[i].i * stride;
        memcpy(out, item, piece);
        if (bytes != piece)
            memcpy(out + bytes - piece, item + bytes - piece, piece);
    }
}

void vr_gather(const char *items, ptrdiff_t stride, size_t bytes, const vr_value *index, size_t n,
               char *out) {
    if (bytes == 8)
        gather(items, stride, 8, 8, index, n, out);
    else if (bytes > 64 || !bytes)
        gather(items, stride, bytes, bytes, index, n, out);
    else if (bytes >= 32)
        gather(items, stride, bytes, 32, index, n, out);
    else if (bytes >= 16)
        gather(items, stride, bytes, 16, index, n, out);
    else if (bytes >= 8)
        gather(items, stride, bytes, 8, index, n, out);
    else if (bytes >= 4)
        gather(items, stride, bytes, 4, index, n, out);
    else if (bytes >= 2)
        gather(items, stride, bytes, 2, index, n, out);
    else
        gather(items, stride, 1, 1, index, n, out);
}
