// Four lanes: AVX2 with FMA. scalar.h says what each operation means.
#pragma once
#include <immintrin.h>

#define VR_LANES 4
#define VR_HAS_HALVES
#define VR_CONVERTS_SLOWLY

typedef __m256d vf;
typedef __m256i vu;
typedef __m256d vm;

VR_INLINE vf v_splat(double x) { return _mm256_set1_pd(x); }
VR_INLINE vu u_splat(uint64_t x) { return _mm256_set1_epi64x((long long)x); }
VR_INLINE vf v_load(const void *p) { return _mm256_loadu_pd(p); }
VR_INLINE vu u_load(const void *p) { return _mm256_loadu_si256(p); }
VR_INLINE void v_store(void *p, vf x) { _mm256_storeu_pd(p, x); }
VR_INLINE void u_store(void *p, vu x) { _mm256_storeu_si256(p, x); }
VR_INLINE vu v_bits(vf x) { return _mm256_castpd_si256(x); }
VR_INLINE vf v_from_bits(vu x) { return _mm256_castsi256_pd(x); }

// Plain loads: the gather instruction is slower on AMD and on Intel since the Downfall microcode.
VR_INLINE vf v_lookup(const void *table, const uint64_t *keys, int shift) {
    const double *t = table;
    return _mm256_setr_pd(t[keys[0] >> shift], t[keys[1] >> shift], t[keys[2] >> shift],
                          t[keys[3] >> shift]);
}
VR_INLINE void v_lookup_pairs(const double *table, const uint64_t *keys, vf *first, vf *second) {
    vf a = _mm256_loadu2_m128d(table + keys[2], table + keys[0]);
    vf b = _mm256_loadu2_m128d(table + keys[3], table + keys[1]);
    *first = _mm256_unpacklo_pd(a, b), *second = _mm256_unpackhi_pd(a, b);
}
VR_INLINE void u_load_pairs(const uint64_t *p, vu *even, vu *odd) {
    vu a = u_load(p), b = u_load(p + 4);
    *even = _mm256_permute4x64_epi64(_mm256_unpacklo_epi64(a, b), 0xD8);
    *odd = _mm256_permute4x64_epi64(_mm256_unpackhi_epi64(a, b), 0xD8);
}
VR_INLINE void v_store_pairs(double *p, vf even, vf odd) {
    vf a = _mm256_permute4x64_pd(even, 0xD8), b = _mm256_permute4x64_pd(odd, 0xD8);
    v_store(p, _mm256_unpacklo_pd(a, b));
    v_store(p + 4, _mm256_unpackhi_pd(a, b));
}

VR_INLINE vf v_add(vf a, vf b) { return _mm256_add_pd(a, b); }
VR_INLINE vf v_sub(vf a, vf b) { return _mm256_sub_pd(a, b); }
VR_INLINE vf v_mul(vf a, vf b) { return _mm256_mul_pd(a, b); }
VR_INLINE vf v_div(vf a, vf b) { return _mm256_div_pd(a, b); }
VR_INLINE vf v_fma(vf a, vf b, vf c) { return _mm256_fmadd_pd(a, b, c); }
VR_INLINE vf v_fnma(vf a, vf b, vf c) { return _mm256_fnmadd_pd(a, b, c); }
VR_INLINE vf v_sqrt(vf a) { return _mm256_sqrt_pd(a); }
VR_INLINE vf v_floor(vf a) { return _mm256_floor_pd(a); }
VR_INLINE vf v_round(vf a) { return _mm256_round_pd(a, _MM_FROUND_TO_NEAREST_INT); }
VR_INLINE vf v_round_to_float(vf a) { return _mm256_cvtps_pd(_mm256_cvtpd_ps(a)); }
VR_INLINE vf v_min(vf a, vf b) { return _mm256_min_pd(a, b); }
VR_INLINE vf v_max(vf a, vf b) { return _mm256_max_pd(a, b); }

VR_INLINE vu u_add(vu a, vu b) { return _mm256_add_epi64(a, b); }
VR_INLINE vu u_sub(vu a, vu b) { return _mm256_sub_epi64(a, b); }
VR_INLINE vu u_and(vu a, vu b) { return _mm256_and_si256(a, b); }
VR_INLINE vu u_or(vu a, vu b) { return _mm256_or_si256(a, b); }
VR_INLINE vu u_xor(vu a, vu b) { return _mm256_xor_si256(a, b); }
VR_INLINE vu u_shl(vu a, int n) { return _mm256_slli_epi64(a, n); }
VR_INLINE vu u_shr(vu a, int n) { return _mm256_srli_epi64(a, n); }
VR_INLINE vu u_rotr(vu a, vu n) {
    return u_or(_mm256_srlv_epi64(a, n), _mm256_sllv_epi64(a, u_sub(u_splat(64), n)));
}
VR_INLINE vu u_mul32(vu a, vu b) { return _mm256_mul_epu32(a, b); }
// The whole product of the low halves, taken as signed.
VR_INLINE vu u_mul32_signed(vu a, vu b) { return _mm256_mul_epi32(a, b); }
// These work on each 32-bit half by itself.
VR_INLINE vu u_splat_halves(uint32_t x) { return _mm256_set1_epi32((int)x); }
VR_INLINE vu u_add_halves(vu a, vu b) { return _mm256_add_epi32(a, b); }
VR_INLINE vu u_mul_halves(vu a, vu b) { return _mm256_mullo_epi32(a, b); }
VR_INLINE vu u_join_halves(vu high, vu low) { return _mm256_blend_epi32(low, high, 0xAA); }
VR_INLINE vu u_mul(vu a, vu b) { // quickest if b is a constant
    vu cross = u_mul_halves(a, u_or(u_shl(b, 32), u_shr(b, 32)));
    return u_add(u_add(u_mul32(a, b), u_shl(cross, 32)), u_join_halves(cross, u_splat(0)));
}

// Each half is placed in the mantissa of a power of two; only the last addition rounds.
VR_INLINE vf v_from_u64(vu a) {
    vf high = v_from_bits(u_or(u_shr(a, 32), v_bits(v_splat(0x1p84))));
    vf low = v_from_bits(u_join_halves(v_bits(v_splat(0x1p52)), a));
    return v_add(v_sub(high, v_splat(0x1p84 + 0x1p52)), low);
}
VR_INLINE vu v_to_u63(vf a) {
    vu mantissa = u_or(u_shl(v_bits(a), 11), u_splat(UINT64_C(1) << 63));
    return _mm256_srlv_epi64(mantissa, u_sub(u_splat(1023 + 63), u_shr(v_bits(a), 52)));
}

VR_INLINE vm v_lt(vf a, vf b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
VR_INLINE vm v_le(vf a, vf b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
VR_INLINE vm v_eq(vf a, vf b) { return _mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
VR_INLINE vm v_unordered(vf a, vf b) { return _mm256_cmp_pd(a, b, _CMP_UNORD_Q); }
VR_INLINE vm u_eq(vu a, vu b) { return v_from_bits(_mm256_cmpeq_epi64(a, b)); }
VR_INLINE vm u_lt_signed(vu a, vu b) { return v_from_bits(_mm256_cmpgt_epi64(b, a)); }
VR_INLINE vm u_lt(vu a, vu b) {
    vu sign = u_splat(UINT64_C(1) << 63);
    return u_lt_signed(u_xor(a, sign), u_xor(b, sign));
}

VR_INLINE vm m_and(vm a, vm b) { return _mm256_and_pd(a, b); }
VR_INLINE vm m_or(vm a, vm b) { return _mm256_or_pd(a, b); }
VR_INLINE vm m_not(vm a) { return _mm256_xor_pd(a, v_from_bits(u_splat(UINT64_MAX))); }
VR_INLINE unsigned m_bits(vm a) { return (unsigned)_mm256_movemask_pd(a); }
VR_INLINE vf v_select(vm m, vf yes, vf no) { return _mm256_blendv_pd(no, yes, m); }
VR_INLINE vf v_select_by_top_bit(vu a, vf yes, vf no) { return v_select(v_from_bits(a), yes, no); }
VR_INLINE vu u_select(vm m, vu yes, vu no) {
    return v_bits(v_select(m, v_from_bits(yes), v_from_bits(no)));
}

VR_INLINE size_t m_list(uint16_t *list, unsigned bits, size_t first) {
    static const uint16_t set_lanes[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    uint64_t packed;
    memcpy(&packed, set_lanes[bits], sizeof packed);
    packed += first * UINT64_C(0x0001000100010001);
    memcpy(list, &packed, sizeof packed);
    return (size_t)_mm_popcnt_u32(bits);
}
