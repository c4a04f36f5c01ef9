// Two lanes: AArch64 Advanced SIMD. scalar.h says what each operation means.
#pragma once
#include <arm_neon.h>

#define VR_LANES 2

typedef float64x2_t vf;
typedef uint64x2_t vu;
typedef uint64x2_t vm;

VR_INLINE vf v_splat(double x) { return vdupq_n_f64(x); }
VR_INLINE vu u_splat(uint64_t x) { return vdupq_n_u64(x); }
VR_INLINE vf v_load(const void *p) { return vld1q_f64((const double *)p); }
VR_INLINE vu u_load(const void *p) { return vld1q_u64((const uint64_t *)p); }
VR_INLINE void v_store(void *p, vf x) { vst1q_f64((double *)p, x); }
VR_INLINE void u_store(void *p, vu x) { vst1q_u64((uint64_t *)p, x); }
VR_INLINE vu v_bits(vf x) { return vreinterpretq_u64_f64(x); }
VR_INLINE vf v_from_bits(vu x) { return vreinterpretq_f64_u64(x); }

VR_INLINE vf v_lookup(const void *table, const uint64_t *keys, int shift) {
    const double *t = table;
    return vcombine_f64(vld1_f64(t + (keys[0] >> shift)), vld1_f64(t + (keys[1] >> shift)));
}
VR_INLINE void v_lookup_pairs(const double *table, const uint64_t *keys, vf *first, vf *second) {
    vf a = v_load(table + keys[0]), b = v_load(table + keys[1]);
    *first = vzip1q_f64(a, b), *second = vzip2q_f64(a, b);
}
VR_INLINE void u_load_pairs(const uint64_t *p, vu *even, vu *odd) {
    uint64x2x2_t both = vld2q_u64(p);
    *even = both.val[0], *odd = both.val[1];
}
VR_INLINE void v_store_pairs(double *p, vf even, vf odd) {
    v_store(p, vzip1q_f64(even, odd));
    v_store(p + 2, vzip2q_f64(even, odd));
}

VR_INLINE vf v_add(vf a, vf b) { return vaddq_f64(a, b); }
VR_INLINE vf v_sub(vf a, vf b) { return vsubq_f64(a, b); }
VR_INLINE vf v_mul(vf a, vf b) { return vmulq_f64(a, b); }
VR_INLINE vf v_div(vf a, vf b) { return vdivq_f64(a, b); }
VR_INLINE vf v_fma(vf a, vf b, vf c) { return vfmaq_f64(c, a, b); }
VR_INLINE vf v_fnma(vf a, vf b, vf c) { return vfmsq_f64(c, a, b); }
VR_INLINE vf v_sqrt(vf a) { return vsqrtq_f64(a); }
VR_INLINE vf v_floor(vf a) { return vrndmq_f64(a); }
VR_INLINE vf v_round(vf a) { return vrndnq_f64(a); }
VR_INLINE vf v_round_to_float(vf a) { return vcvt_f64_f32(vcvt_f32_f64(a)); }
// Not fmin and fmax, which treat NaN and the two zeros differently from x86.
VR_INLINE vf v_min(vf a, vf b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
VR_INLINE vf v_max(vf a, vf b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }

VR_INLINE vu u_add(vu a, vu b) { return vaddq_u64(a, b); }
VR_INLINE vu u_sub(vu a, vu b) { return vsubq_u64(a, b); }
VR_INLINE vu u_and(vu a, vu b) { return vandq_u64(a, b); }
VR_INLINE vu u_or(vu a, vu b) { return vorrq_u64(a, b); }
VR_INLINE vu u_xor(vu a, vu b) { return veorq_u64(a, b); }
VR_INLINE vu u_shl(vu a, int n) { return vshlq_u64(a, vdupq_n_s64(n)); }
VR_INLINE vu u_shr(vu a, int n) { return vshlq_u64(a, vdupq_n_s64(-n)); }
VR_INLINE vu u_rotr(vu a, vu n) {
    int64x2_t right = vnegq_s64(vreinterpretq_s64_u64(n));
    return u_or(vshlq_u64(a, right), vshlq_u64(a, vaddq_s64(right, vdupq_n_s64(64))));
}
VR_INLINE vu u_mul32(vu a, vu b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
VR_INLINE vu u_mul(vu a, vu b) {
    uint32x4_t cross = vmulq_u32(vreinterpretq_u32_u64(a), vrev64q_u32(vreinterpretq_u32_u64(b)));
    return u_add(u_mul32(a, b), u_shl(vpaddlq_u32(cross), 32));
}

VR_INLINE vf v_from_u64(vu a) { return vcvtq_f64_u64(a); }
VR_INLINE vu v_to_u63(vf a) { return vcvtq_u64_f64(a); }

VR_INLINE vm v_lt(vf a, vf b) { return vcltq_f64(a, b); }
VR_INLINE vm v_le(vf a, vf b) { return vcleq_f64(a, b); }
VR_INLINE vm v_eq(vf a, vf b) { return vceqq_f64(a, b); }
VR_INLINE vm v_unordered(vf a, vf b) {
    return veorq_u64(vandq_u64(v_eq(a, a), v_eq(b, b)), u_splat(UINT64_MAX));
}
VR_INLINE vm u_eq(vu a, vu b) { return vceqq_u64(a, b); }
VR_INLINE vm u_lt(vu a, vu b) { return vcltq_u64(a, b); }
VR_INLINE vm u_lt_signed(vu a, vu b) {
    return vcltq_s64(vreinterpretq_s64_u64(a), vreinterpretq_s64_u64(b));
}

VR_INLINE vm m_and(vm a, vm b) { return u_and(a, b); }
VR_INLINE vm m_or(vm a, vm b) { return u_or(a, b); }
VR_INLINE vm m_not(vm a) { return u_xor(a, u_splat(UINT64_MAX)); }
VR_INLINE unsigned m_bits(vm a) {
    return (unsigned)((vgetq_lane_u64(a, 0) & 1) | (vgetq_lane_u64(a, 1) & 2));
}
VR_INLINE vf v_select(vm m, vf yes, vf no) { return vbslq_f64(m, yes, no); }
VR_INLINE vu u_select(vm m, vu yes, vu no) { return vbslq_u64(m, yes, no); }

VR_INLINE size_t m_list(uint16_t *list, unsigned bits, size_t first) {
    list[0] = (uint16_t)first;
    list[bits & 1] = (uint16_t)(first + 1);
    return (bits & 1) + (bits >> 1);
}
