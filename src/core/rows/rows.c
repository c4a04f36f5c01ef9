#include "rows/rows.h"
#include "registry.h"

#define DECLARE(target) extern const vr_row_loops vr_row_loops_##target;
#define RETURN_IF_NAMED(target)                                                                    \
    if (strcmp(name, #target) == 0)                                                                \
        return &vr_row_loops_##target;

VR_FOR_TARGETS(DECLARE)

const vr_row_loops *vr_find_row_loops(const char *name) {
    VR_FOR_TARGETS(RETURN_IF_NAMED)
    return NULL;
}

void vr_locate_rows(const vr_broadcast *b, size_t first, size_t count, size_t *offset) {
    if (!b->axes) {
        memset(offset, 0, count * sizeof *offset);
        return;
    }
    size_t position[64], at = 0;
    for (int axis = b->axes - 1; axis >= 0; first /= b->dims[axis--]) {
        position[axis] = first % b->dims[axis];
        at += position[axis] * b->steps[axis];
    }
    const int last = b->axes - 1;
    while (count) {
        size_t run = vr_least(count, b->dims[last] - position[last]), step = b->steps[last];
        for (size_t i = 0; i < run; i++)
            offset[i] = at + i * step;
        offset += run, count -= run;
        at -= position[last] * step;
        position[last] = 0;
        for (int axis = last - 1; axis >= 0; axis--) {
            at += b->steps[axis];
            if (++position[axis] < b->dims[axis])
                break;
            at -= b->dims[axis] * b->steps[axis];
            position[axis] = 0;
        }
    }
}

size_t vr_first_refused(const vr_row_law *law, const vr_rows *rows, size_t first, size_t count) {
    size_t row = first;
    while (row < first + count && law->accepts(rows, rows->param + row * rows->length))
        row++;
    return row;
}

void vr_from_words(const vr_law *law, const uint64_t *words, const vr_value *const *param,
                   unsigned varies, size_t n, vr_value *out) {
    const int params = vr_param_count(law);
    if (n <= 2) { // too few to fill a vector
        for (size_t i = 0; i < n; i++) {
            vr_value own[VR_MOST_PARAMS];
            for (int j = 0; j < params; j++)
                own[j] = param[j][varies >> j & 1 ? i : 0];
            out[i] = law->draw_one(words + i, own, NULL);
        }
        return;
    }
    vr_request request = {.law = law, .varies = varies, .type = VR_INT64};
    for (int j = 0; j < params; j++)
        request.param[j] = param[j];
    vr_source source;
    vr_source_init(&source);
    source.given = words;
    vr_fill(&request, &source, n, out);
}
