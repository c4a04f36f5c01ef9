// Poisson law: exactly, and by three classical methods.
#include "counts.h"
#include "normal.h"

#define SALT VR_SALT('p', 'o', 'i', 's')
enum { CELLS = 1 };

VR_INLINE vr_counts describe(vr_block b, size_t i) {
    vf lam = v_abs(vr_param(b, 0, i)), base = v_floor(lam);
    return (vr_counts){.mean = lam,
                       .variance = lam,
                       .skew = v_splat(1),
                       .base = base,
                       .rest = v_sub(lam, base),
                       .cell_mean = {lam},
                       .cell_base = {base}};
}
VR_INLINE vf total_mass(const vr_counts *c) { return v_exp(c->mean); }
VR_INLINE vf mass_ratio(const vr_counts *c, int k) { return v_scale(vr_reciprocals[k], c->mean); }

#include "count_kernel.h"

void VR_TARGETED(vr_poissons)(const vr_block *b) { count_kernel(*b); }

// Counts how many uniforms multiply to more than exp(-lam). Knuth, TAOCP volume 2, section 3.4.1.
VR_KERNEL knuth(vr_block b) {
    vf limit = v_splat(0);
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            limit = v_exp(v_neg(vr_param(b, 0, i)));
        vu word = vr_word(b, i), k = u_splat(0);
        vf product = v_open_unit(word);
        for (uint32_t j = 1; j < VR_MOST_ROUNDS && m_any(v_gt(product, limit)); j++) {
            vm goes_on = v_gt(product, limit);
            vf u = v_open_unit(vr_private_word(word, VR_SALT('k', 'n', 'u', 't'), j));
            k = u_select(goes_on, u_splat(j), k);
            product = v_select(goes_on, v_mul(product, u), v_splat(0));
        }
        u_store(b.out + i, k);
    }
}

// Hormann, "The transformed rejection method for generating Poisson random variables", Insurance:
// Math. Econ. 12 (1993), with its hat. The decomposition makes one uniform serve as both u and v
// inside the squeeze's box.
VR_INLINE hat ptrd_cover(vf lam) {
    vf sigma = v_sqrt(lam), b = v_fma(v_splat(2.53), sigma, v_splat(0.931));
    vf inverse_alpha = v_plus(v_div(v_splat(1.1328), v_plus(b, -3.4)), 1.1239);
    return (hat){
        .a = v_fma(v_splat(0.02483), b, v_splat(-0.059)),
        .b = b,
        .c = v_splat(0.445),
        .height = v_mul(v_mul(b, inverse_alpha), v_sqrt(v_scale(2 * vr_pi, lam))),
        .sure = v_mul(b, v_plus(v_div(v_splat(-3.6224), v_plus(b, -2)), 0.9277)),
    };
}

VR_KERNEL ptrd_attempt(vr_block b, uint32_t round, vr_list *rejected) {
    const uint32_t salt = VR_SALT('p', 't', 'r', 'd');
    vr_counts c = {0};
    hat h = {0};
    vf box = v_splat(0);
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            c = describe(b, i), h = ptrd_cover(c.mean), box = v_div(h.sure, h.b);
        vf v = v_open_unit(vr_round_word(vr_word(b, i), salt, round, 2, 0));
        vf across = v_div(v, box), u = v_plus(across, -0.43);
        vm accepted = v_le(across, v_splat(0.86));
        if (!m_all(accepted)) {
            vf other = v_open_unit(vr_round_word(vr_word(b, i), salt, round, 2, 1));
            vm above = v_ge(across, v_splat(1));
            vf side = v_plus(across, -0.93);
            side = v_sub(v_flip_sign(v_splat(0.5), v_bits(side)), side);
            u = v_select(accepted, u, v_select(above, v_plus(other, -0.5), side));
            v = v_select(above, v, v_mul(other, box));
            vf deviance = total_deviance(&c, propose_offset(&c, &h, u));
            accepted =
                m_or(accepted, m_and(v_gt(margin_of(u), v_splat(0)), is_under(&h, u, v, deviance)));
        }
        u_store(b.out + i, result_at(&c, propose_offset(&c, &h, u)));
        vr_note(rejected, i, m_not(accepted));
    }
}

VR_KERNEL ptrd(vr_block b) { vr_until_accepted(b, ptrd_attempt); }

// lam + sqrt(lam) z to the nearest count. Not exact: it lacks the skew.
VR_KERNEL normal_approximation(vr_block b) {
    vr_normals(b);
    VR_EACH (i, b) {
        vr_counts c = describe(b, i);
        vf offset = v_floor(v_fma(v_sqrt(c.mean), v_load(b.out + i), v_plus(c.rest, 0.5)));
        u_store(b.out + i, result_at(&c, v_max(offset, v_neg(c.base))));
    }
}

VR_INLINE vm values_fit(vr_block b, size_t i, vf most) {
    vm clearly = v_le(v_fma(v_splat(2), vr_param(b, 0, i), v_splat(70)), most);
    return m_all(clearly) ? clearly : v_le(vr_upper_bound(vr_param(b, 0, i)), most);
}
VR_CONDITION(fits, values_fit)

#define POISSON(example, least, most, requirement)                                                 \
    .integer = true, .param = {VR_REAL("lam", example, least, most, false, requirement)},          \
    .condition = {{fits, "lam value too large for the integer type"}}

VR_LAW(poisson, count_kernel, POISSON(5, -0.0, VR_INFINITY, "0 or more"));
VR_LAW(poisson_knuth, knuth, POISSON(5, -0.0, 700, "between 0 and 700 for Knuth's method"));
VR_LAW(poisson_ptrd, ptrd, POISSON(50, 10, VR_INFINITY, "at least 10 for PTRD"));
VR_LAW(poisson_normal, normal_approximation, POISSON(50, -0.0, VR_INFINITY, "0 or more"));
