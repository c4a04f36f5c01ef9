// Eight lanes: AVX-512 F, DQ, BW, VL, IFMA and VBMI2 (Ice Lake, Zen 4 and later).
// scalar.h says what each operation means.
#pragma once
#include <immintrin.h>

#define VR_LANES 8
#define VR_HAS_MADD52
#define VR_LISTS_64

typedef __m512d vf;
typedef __m512i vu;
typedef __mmask8 vm;

VR_INLINE vf v_splat(double x) { return _mm512_set1_pd(x); }
VR_INLINE vu u_splat(uint64_t x) { return _mm512_set1_epi64((long long)x); }
VR_INLINE vf v_load(const void *p) { return _mm512_loadu_pd(p); }
VR_INLINE vu u_load(const void *p) { return _mm512_loadu_si512(p); }
VR_INLINE void v_store(void *p, vf x) { _mm512_storeu_pd(p, x); }
VR_INLINE void u_store(void *p, vu x) { _mm512_storeu_si512(p, x); }
VR_INLINE vu v_bits(vf x) { return _mm512_castpd_si512(x); }
VR_INLINE vf v_from_bits(vu x) { return _mm512_castsi512_pd(x); }

// Plain loads: on Zen 5 they take less than half the time of the gather instruction.
VR_INLINE vf v_lookup(const void *table, const uint64_t *keys, int shift) {
    const double *t = table;
    return _mm512_setr_pd(t[keys[0] >> shift], t[keys[1] >> shift], t[keys[2] >> shift],
                          t[keys[3] >> shift], t[keys[4] >> shift], t[keys[5] >> shift],
                          t[keys[6] >> shift], t[keys[7] >> shift]);
}
VR_INLINE vf pairs_at_even_keys(const double *t, const uint64_t *keys) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu2_m128d(t + keys[2], t + keys[0])),
                              _mm256_loadu2_m128d(t + keys[6], t + keys[4]), 1);
}
VR_INLINE void v_lookup_pairs(const double *table, const uint64_t *keys, vf *first, vf *second) {
    vf a = pairs_at_even_keys(table, keys), b = pairs_at_even_keys(table, keys + 1);
    *first = _mm512_unpacklo_pd(a, b), *second = _mm512_unpackhi_pd(a, b);
}
VR_INLINE void u_load_pairs(const uint64_t *p, vu *even, vu *odd) {
    vu a = u_load(p), b = u_load(p + 8);
    *even = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), b);
    *odd = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), b);
}
VR_INLINE void v_store_pairs(double *p, vf even, vf odd) {
    v_store(p, _mm512_permutex2var_pd(even, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), odd));
    v_store(p + 8,
            _mm512_permutex2var_pd(even, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), odd));
}

VR_INLINE vf v_add(vf a, vf b) { return _mm512_add_pd(a, b); }
VR_INLINE vf v_sub(vf a, vf b) { return _mm512_sub_pd(a, b); }
VR_INLINE vf v_mul(vf a, vf b) { return _mm512_mul_pd(a, b); }
VR_INLINE vf v_div(vf a, vf b) { return _mm512_div_pd(a, b); }
VR_INLINE vf v_fma(vf a, vf b, vf c) { return _mm512_fmadd_pd(a, b, c); }
VR_INLINE vf v_fnma(vf a, vf b, vf c) { return _mm512_fnmadd_pd(a, b, c); }
VR_INLINE vf v_sqrt(vf a) { return _mm512_sqrt_pd(a); }
VR_INLINE vf v_floor(vf a) { return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEG_INF); }
VR_INLINE vf v_round(vf a) { return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEAREST_INT); }
VR_INLINE vf v_round_to_float(vf a) { return _mm512_cvtps_pd(_mm512_cvtpd_ps(a)); }
VR_INLINE vf v_min(vf a, vf b) { return _mm512_min_pd(a, b); }
VR_INLINE vf v_max(vf a, vf b) { return _mm512_max_pd(a, b); }

VR_INLINE vu u_add(vu a, vu b) { return _mm512_add_epi64(a, b); }
VR_INLINE vu u_sub(vu a, vu b) { return _mm512_sub_epi64(a, b); }
VR_INLINE vu u_and(vu a, vu b) { return _mm512_and_si512(a, b); }
VR_INLINE vu u_or(vu a, vu b) { return _mm512_or_si512(a, b); }
VR_INLINE vu u_xor(vu a, vu b) { return _mm512_xor_si512(a, b); }
VR_INLINE vu u_shl(vu a, int n) { return _mm512_slli_epi64(a, (unsigned)n); }
VR_INLINE vu u_shr(vu a, int n) { return _mm512_srli_epi64(a, (unsigned)n); }
VR_INLINE vu u_rotr(vu a, vu n) { return _mm512_rorv_epi64(a, n); }
VR_INLINE vu u_mul(vu a, vu b) { return _mm512_mullo_epi64(a, b); }
VR_INLINE vu u_mul32(vu a, vu b) { return _mm512_mul_epu32(a, b); }
// sum plus the low or high 52 bits of the product of a's and b's low 52 bits.
VR_INLINE vu u_madd52_low(vu sum, vu a, vu b) { return _mm512_madd52lo_epu64(sum, a, b); }
VR_INLINE vu u_madd52_high(vu sum, vu a, vu b) { return _mm512_madd52hi_epu64(sum, a, b); }

VR_INLINE vf v_from_u64(vu a) { return _mm512_cvtepu64_pd(a); }
VR_INLINE vu v_to_u63(vf a) { return _mm512_cvttpd_epi64(a); }

VR_INLINE vm v_lt(vf a, vf b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
VR_INLINE vm v_le(vf a, vf b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
VR_INLINE vm v_eq(vf a, vf b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
VR_INLINE vm v_unordered(vf a, vf b) { return _mm512_cmp_pd_mask(a, b, _CMP_UNORD_Q); }
VR_INLINE vm u_eq(vu a, vu b) { return _mm512_cmpeq_epi64_mask(a, b); }
VR_INLINE vm u_lt(vu a, vu b) { return _mm512_cmplt_epu64_mask(a, b); }
VR_INLINE vm u_lt_signed(vu a, vu b) { return _mm512_cmplt_epi64_mask(a, b); }

VR_INLINE vm m_and(vm a, vm b) { return _kand_mask8(a, b); }
VR_INLINE vm m_or(vm a, vm b) { return _kor_mask8(a, b); }
VR_INLINE vm m_not(vm a) { return _knot_mask8(a); }
VR_INLINE unsigned m_bits(vm a) { return a; }
VR_INLINE vf v_select(vm m, vf yes, vf no) { return _mm512_mask_blend_pd(m, no, yes); }
VR_INLINE vu u_select(vm m, vu yes, vu no) { return _mm512_mask_blend_epi64(m, no, yes); }

VR_INLINE size_t m_list(uint16_t *list, unsigned bits, size_t first) {
    __m128i lanes = _mm_add_epi16(_mm_set1_epi16((short)first), //
                                  _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7));
    _mm_storeu_si128((__m128i *)list, _mm_mask_compress_epi16(lanes, (vm)bits, lanes));
    return (size_t)_mm_popcnt_u32(bits);
}

// m_list for 64 lanes, which may write 64 entries.
VR_INLINE size_t m_list_64(uint16_t *list, uint64_t bits, size_t first) {
    const vu lanes = _mm512_setr_epi64(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110,
                                       0x1F1E1D1C1B1A1918, 0x2726252423222120, 0x2F2E2D2C2B2A2928,
                                       0x3736353433323130, 0x3F3E3D3C3B3A3938);
    vu set = _mm512_mask_compress_epi8(lanes, bits, lanes), start = _mm512_set1_epi16((short)first);
    size_t count = (size_t)_mm_popcnt_u64(bits);
    u_store(list, _mm512_add_epi16(start, _mm512_cvtepu8_epi16(_mm512_castsi512_si256(set))));
    if (count > 32)
        u_store(list + 32,
                _mm512_add_epi16(start, _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(set, 1))));
    return count;
}
