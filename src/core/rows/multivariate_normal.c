// Multivariate normal law: mean + z F, for a row z of standard normals and F'F = cov.
#include "rows/vectors.h"

static void draw(const vr_rows *rows, vr_source *source, size_t first, size_t count, vr_value *out,
                 vr_scratch scratch) {
    static const vr_value zero = {.f = 0}, one = {.f = 1};
    const size_t k = rows->length, n = count * k;
    double *z = vr_take(&scratch, 1), *centred = vr_take(&scratch, 1), *mean = vr_take(&scratch, 1);
    if (!scratch.memo->row) { // a shared mean is laid out once
        size_t *offset = (size_t *)z;
        vr_locate_rows(&rows->param_at, first, count, offset);
        for (size_t r = 0; r < count; r++)
            for (size_t i = 0; i < k; i++)
                mean[r * k + i] = rows->param[offset[r] + i].f;
        scratch.memo->row = rows->param_at.axes ? NULL : rows->param;
    }
    vr_request request = {.law = rows->law, .param = {&zero, &one}, .type = VR_FLOAT64};
    vr_fill(&request, source, n, z);
    rows->loops->multiply(z, rows->factor, rows->upper, k, count, centred);
    for (size_t i = 0; i < n; i++)
        out[i].f = mean[i] + centred[i];
}

const vr_row_law vr_multivariate_normal = {draw, 3, NULL};
