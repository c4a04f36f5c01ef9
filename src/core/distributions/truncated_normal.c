// Normal law on [low, high], by rejection. After Robert, Statist. Comput. 5 (1995).
//
// In units of scale, with the interval mirrored if need be, it starts at a and has width w. One
// that holds the centre and is wide takes plain normals. Any other takes a + y, for y exponential
// with rate a + m and cut off at w, and accepts it with probability exp(-(y - m)^2 / 2). The result
// is built from y and the nearer bound, so far tails and tiny intervals keep their digits. Either
// way over half the proposals are accepted.
#include "normal.h"
#include "truncated_exponential.h"

#define SALT VR_SALT('t', 'n', 'o', 'r')

typedef struct {
    vf low, high, loc, scale, grow; // the parameters over `grow`, so that differences are finite
    vm mirrored;
    vf start, width;
} interval;

VR_INLINE vm is_huge(vf x) {
    return m_and(v_gt(v_abs(x), v_splat(DBL_MAX / 2)), v_le(v_abs(x), v_splat(DBL_MAX)));
}

VR_INLINE interval locate(vr_block b, size_t i) {
    interval v = {vr_param(b, 0, i), vr_param(b, 1, i), vr_param(b, 2, i), vr_param(b, 3, i),
                  v_splat(1)};
    vm huge = m_or(m_or(is_huge(v.low), is_huge(v.high)), is_huge(v.loc));
    huge = m_and(huge, v_gt(v.scale, v_splat(1))); // or else an overflow is as good as the truth
    if (VR_RARELY(m_any(huge))) {
        v.grow = v_select(huge, v_splat(2), v.grow);
        v.low = v_div(v.low, v.grow), v.high = v_div(v.high, v.grow), v.loc = v_div(v.loc, v.grow);
        v.scale = v_div(v.scale, v.grow);
    }
    vf below = v_sub(v.low, v.loc), above = v_sub(v.loc, v.high);
    v.mirrored = v_gt(above, below);
    v.start = v_div(v_max(above, below), v.scale);
    v.width = v_div(v_sub(v.high, v.low), v.scale);
    return v;
}

VR_INLINE vm holds_centre(vr_block b, size_t i) {
    interval v = locate(b, i);
    return m_and(v_lt(v.start, v_splat(-0.3)), v_gt(v.width, v_splat(2.5)));
}

VR_KERNEL normal_attempt(vr_block b, uint32_t round, vr_list *rejected) {
    VR_SCRATCH(uint64_t, words);
    vr_normals(round ? vr_rekey(b, SALT, round, words) : b);
    VR_EACH (i, b) {
        vf z = v_load(b.out + i), loc = vr_param(b, 2, i), scale = vr_param(b, 3, i);
        vf low = vr_param(b, 0, i), high = vr_param(b, 1, i), x = v_fma(scale, z, loc);
        vm inside = m_and(v_lt(low, x), v_lt(x, high));
        // Where rounding put x on a bound, it takes the unrounded value to decide.
        vm unsure = m_or(v_eq(low, x), v_eq(x, high));
        if (VR_RARELY(m_any(unsure))) {
            interval v = locate(b, i);
            vm fits = m_and(v_le(v_div(v_sub(v.low, v.loc), v.scale), z),
                            v_le(z, v_div(v_sub(v.high, v.loc), v.scale)));
            inside = m_or(inside, m_and(unsure, fits));
        }
        v_store(b.out + i, x);
        vr_note(rejected, i, m_not(inside));
    }
}

typedef struct {
    vf peak, mass;
    vf to_unit, to_y, to_x; // an exponential times to_unit, times one of these, is y or x's offset
    vf near, grow;
} plan;

VR_INLINE plan set_up(vr_block b, size_t i) {
    interval v = locate(b, i);
    vf root = v_sqrt(v_fma(v.start, v.start, v_splat(4)));
    plan p = {.peak = v_min(v_div(v_splat(2), v_add(v.start, root)), v_scale(0.5, v.width))};
    vf rate = v_add(v.start, p.peak), span = v_max(v_mul(rate, v.width), v_splat(0x1p-60));
    vm narrow = v_lt(span, v_splat(1)); // then the unit is the interval itself
    p.mass = vr_exponential_mass(span);
    p.to_unit = v_reciprocal(v_select(narrow, span, rate));
    p.to_y = v_select(narrow, v.width, v_splat(1));
    p.to_x = v_select(narrow, v_sub(v.high, v.low), v.scale);
    p.to_x = v_select(v.mirrored, v_neg(p.to_x), p.to_x);
    p.near = v_select(v.mirrored, v.high, v.low);
    p.grow = v.grow;
    return p;
}

VR_KERNEL exponential_attempt(vr_block b, uint32_t round, vr_list *rejected) {
    VR_SCRATCH(double, log_chance);
    plan p = {0};
    VR_EACH (i, b) {
        if (vr_new_params(b, i))
            p = set_up(b, i);
        vu word = vr_round_word(vr_word(b, i), SALT, round, 2, 0);
        vf offset = v_mul(p.to_unit, vr_truncated_exponential(word, p.mass));
        vf x = v_mul(p.grow, v_fma(offset, p.to_x, p.near));
        v_store(b.out + i, v_clamp(x, vr_param(b, 0, i), vr_param(b, 1, i)));
        v_store(log_chance + i, v_scale(-0.5, v_square(v_fnma(offset, p.to_y, p.peak))));
    }
    VR_EACH (i, b) {
        vf u = v_fine_unit(vr_round_word(vr_word(b, i), SALT, round, 2, 1));
        vr_note(rejected, i, v_gt(u, v_exp(v_load(log_chance + i))));
    }
}

VR_KERNEL from_normals(vr_block b) { vr_until_accepted(b, normal_attempt); }
VR_KERNEL from_exponentials(vr_block b) { vr_until_accepted(b, exponential_attempt); }
VR_KERNEL kernel(vr_block b) { vr_branch(b, holds_centre, from_normals, from_exponentials); }

VR_INLINE vm is_ordered(vr_block b, size_t i, vf most) {
    return v_le(vr_param(b, 0, i), vr_param(b, 1, i));
}
VR_CONDITION(ordered, is_ordered)

VR_LAW(truncated_normal, kernel,
       .param = {VR_REAL("low", 0, -VR_INFINITY, DBL_MAX, true, "below infinity"),
                 VR_REAL("high", 2, -DBL_MAX, VR_INFINITY, true, "above minus infinity"),
                 VR_FINITE("loc", 0), VR_POSITIVE("scale")},
       .condition = {{ordered, "low must not exceed high"}});
