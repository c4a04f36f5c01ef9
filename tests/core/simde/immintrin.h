// Stands in for <immintrin.h>, so that the AVX-512 target runs on an AVX2 machine. SIMDe has most
// of the instructions; the rest follow Intel's pseudocode, a lane at a time.
#pragma once
#pragma GCC system_header
#include_next <immintrin.h>
#include <stdint.h>
#ifndef VR_INSIDE_SIMDE
#define VR_INSIDE_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef uint64_t emulated_words __attribute__((vector_size(64)));
typedef int64_t emulated_signed __attribute__((vector_size(64)));
typedef double emulated_doubles __attribute__((vector_size(64)));
typedef uint8_t emulated_bytes __attribute__((vector_size(64)));
typedef uint8_t emulated_half_of_bytes __attribute__((vector_size(32)));
typedef uint16_t emulated_shorts __attribute__((vector_size(64)));
typedef float emulated_floats __attribute__((vector_size(32)));

static inline simde__m512i emulated_madd52(simde__m512i sum, simde__m512i a, simde__m512i b,
                                           int shift) {
    const uint64_t limb = (UINT64_C(1) << 52) - 1;
    emulated_words s = (emulated_words)sum, x = (emulated_words)a, y = (emulated_words)b;
    for (int j = 0; j < 8; j++)
        s[j] += (uint64_t)((__uint128_t)(x[j] & limb) * (y[j] & limb) >> shift) & limb;
    return (simde__m512i)s;
}

static inline uint8_t emulated_mask(emulated_signed lanes) {
    uint8_t mask = 0;
    for (int j = 0; j < 8; j++)
        mask |= (lanes[j] & 1) << j;
    return mask;
}

static inline __m128i emulated_compress(__m128i rest, uint8_t mask, __m128i a) {
    __v8hi from = (__v8hi)a, to = (__v8hi)rest;
    for (int j = 0, count = 0; j < 8; j++)
        if (mask >> j & 1)
            to[count++] = from[j];
    return (__m128i)to;
}

static inline simde__m512i emulated_compress_bytes(simde__m512i rest, uint64_t mask,
                                                   simde__m512i a) {
    emulated_bytes from = (emulated_bytes)a, to = (emulated_bytes)rest;
    for (int j = 0, count = 0; j < 64; j++)
        if (mask >> j & 1)
            to[count++] = from[j];
    return (simde__m512i)to;
}

#define EMULATED_CAST(to, from, a) __builtin_convertvector((emulated_##from)(a), emulated_##to)
#undef _knot_mask8
#undef _mm512_cmplt_epi64_mask
#undef _mm512_cmplt_epu64_mask
#define _kand_mask8(a, b) ((uint8_t)((a) & (b)))
#define _kor_mask8(a, b) ((uint8_t)((a) | (b)))
#define _knot_mask8(a) ((uint8_t)~(a))
#define _mm512_cmplt_epi64_mask(a, b) emulated_mask((emulated_signed)(a) < (emulated_signed)(b))
#define _mm512_cmplt_epu64_mask(a, b) emulated_mask((emulated_words)(a) < (emulated_words)(b))
#define _mm512_cvtepu64_pd(a) EMULATED_CAST(doubles, words, a)
#define _mm512_cvtpd_ps(a) EMULATED_CAST(floats, doubles, a)
#define _mm512_cvtps_pd(a) EMULATED_CAST(doubles, floats, a)
#define _mm512_cvttpd_epi64(a) ((simde__m512i)EMULATED_CAST(signed, doubles, a))
#define _mm512_madd52lo_epu64(sum, a, b) emulated_madd52(sum, a, b, 0)
#define _mm512_madd52hi_epu64(sum, a, b) emulated_madd52(sum, a, b, 52)
#define _mm512_cvtepu8_epi16(a) ((simde__m512i)EMULATED_CAST(shorts, half_of_bytes, a))
#define _mm512_mask_compress_epi8 emulated_compress_bytes
#define _mm_mask_compress_epi16 emulated_compress
#endif
