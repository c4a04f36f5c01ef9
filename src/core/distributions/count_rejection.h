// Large means: transformed rejection. Hormann, "The generation of binomial random variates",
// J. Stat. Comput. Simul. 46 (1993), doi:10.1080/00949659308811496. See counts.h.
//
// For u in (-1/2, 1/2) and s = 1/2 - |u|, propose floor(G(u)) with G(u) = (2a/s + b) u + mean + c,
// and accept it if v height / b < G'(u) exp(-D). That holds at once if |u| <= 0.43 and v b <= sure.
// The factor b spares the set-up a division.
#pragma once

typedef struct {
    vf a, b, c, height, sure;
} hat;

// The paper's a and b, in terms of the skew. Its height and squeeze are refitted for exp(-D) and
// means from 20, over all three laws; tests/test_rare_paths.py checks them.
VR_INLINE hat cover(const vr_counts *counts) {
    vf sigma = v_sqrt(counts->variance), b = v_fma(v_splat(2.53), sigma, v_splat(1.15));
    return (hat){
        .a = v_fma(v_splat(0.0248), b, v_fma(v_splat(-0.005), counts->skew, v_splat(-0.0823))),
        .b = b,
        .c = v_splat(0.5),
        .height = v_mul(sigma, v_fma(v_splat(2.83), b, v_splat(4.3))),
        .sure = v_fma(v_splat(0.92), b, v_splat(-4.1)),
    };
}

VR_INLINE vf margin_of(vf u) { return v_sub(v_splat(0.5), v_abs(u)); }

VR_INLINE vf propose_offset(const vr_counts *c, const hat *h, vf u) {
    vf slope = v_fma(h->a, v_div(v_splat(2), margin_of(u)), h->b);
    return v_floor(v_fma(slope, u, v_add(c->rest, h->c)));
}

VR_INLINE vu result_at(const vr_counts *c, vf offset) {
    return vr_count_result(c, u_add(v_to_u63(c->base), v_to_small_int(offset)));
}

VR_INLINE vm is_sure(const hat *h, vf u, vf v) {
    return m_and(v_le(v_abs(u), v_splat(0.43)), v_le(v_mul(v, h->b), h->sure));
}

// D, or infinity outside the support.
VR_INLINE vf total_deviance(const vr_counts *c, vf offset) {
    vf total = v_splat(0), least = total, gap = v_sub(offset, c->rest);
    VR_UNROLLED
    for (int j = 0; j < CELLS; j++) {
        bool falls = j == 1 || j == 2;
        vf count = falls ? v_sub(c->cell_base[j], offset) : v_add(c->cell_base[j], offset);
        least = v_min(count, least);
        total = v_add(total, v_poisson_deviance(count, c->cell_mean[j], falls ? v_neg(gap) : gap));
    }
    return v_select(v_lt(least, v_splat(0)), v_splat(INFINITY), total);
}

VR_INLINE vm is_under(const hat *h, vf u, vf v, vf deviance) {
    vf s2 = v_square(margin_of(u));
    vf room = v_div(v_mul(h->b, v_fma(h->b, s2, h->a)), v_mul(v_mul(v, s2), h->height));
    return v_lt(deviance, v_log_of_normal(room));
}

typedef struct {
    vf u, v;
} point;

VR_INLINE point point_of(vu word, uint32_t round) {
    return (point){v_plus(v_open_unit(vr_round_word(word, SALT, round, 2, 0)), -0.5),
                   v_fine_unit(vr_round_word(word, SALT, round, 2, 1))};
}

VR_KERNEL attempt(vr_block b, uint32_t round, vr_list *rejected) {
    vr_counts c = {0};
    hat h = {0};
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            c = describe(b, i), h = cover(&c);
        point p = point_of(vr_word(b, i), round);
        vf offset = propose_offset(&c, &h, p.u);
        u_store(b.out + i, result_at(&c, offset));
        vr_note(rejected, i, m_not(is_under(&h, p.u, p.v, total_deviance(&c, offset))));
    }
}

VR_KERNEL reject(vr_block b) {
    if (VR_LANES > 1 && VR_COUNT(b) <= 16) { // nearly every vector would need the whole test
        vr_until_accepted(b, attempt);
        return;
    }
    VR_LIST(unsure);
    vr_counts c = {0};
    hat h = {0};
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            c = describe(b, i), h = cover(&c);
        point p = point_of(vr_word(b, i), 0);
        u_store(b.out + i, result_at(&c, propose_offset(&c, &h, p.u)));
        vr_note(&unsure, i, m_not(is_sure(&h, p.u, p.v)));
    }
    vr_retry(b, unsure, attempt, 0);
}
