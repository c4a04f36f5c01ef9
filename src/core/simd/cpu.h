// Which instruction sets both the processor and the operating system support.
#pragma once
#include "base.h"

VR_INLINE bool vr_supports_scalar(void) { return true; }

#if defined(__aarch64__) || defined(_M_ARM64)
VR_INLINE bool vr_supports_neon(void) { return true; }
#elif defined(_M_X64)
#include <intrin.h>

// Bit positions: Intel SDM volume 2A, CPUID; and volume 1, section 13.3, XCR0.
VR_INLINE bool vr_has_features(unsigned leaf7_ebx, unsigned leaf7_ecx, unsigned saved_registers) {
    enum { FMA = 1 << 12, POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { BASIC = FMA | POPCNT | OSXSAVE | AVX };
    int r[4];
    __cpuid(r, 1);
    if ((r[2] & BASIC) != BASIC || (_xgetbv(0) & saved_registers) != saved_registers)
        return false;
    __cpuidex(r, 7, 0);
    return (r[1] & leaf7_ebx) == leaf7_ebx && (r[2] & leaf7_ecx) == leaf7_ecx;
}
VR_INLINE bool vr_supports_avx2(void) { // BMI1, AVX2, BMI2
    return vr_has_features(1u << 3 | 1u << 5 | 1u << 8, 0, 0x06);
}
VR_INLINE bool vr_supports_avx512(void) { // F, DQ, IFMA, BW, VL; VBMI2
    return vr_supports_avx2() &&
           vr_has_features(1u << 16 | 1u << 17 | 1u << 21 | 1u << 30 | 1u << 31, 1u << 6, 0xE6);
}
#elif defined(__x86_64__)
// The built-in consults XCR0 as well as CPUID.
VR_INLINE bool vr_supports_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
VR_INLINE bool vr_supports_avx512(void) {
    return vr_supports_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512ifma") &&
           __builtin_cpu_supports("avx512vbmi2");
}
#endif
