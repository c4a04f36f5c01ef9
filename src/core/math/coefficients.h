// Written by tools/generate_coefficients.py. Lowest power first.
// clang-format off
#pragma once
#include <stdint.h>

static const double vr_ln2_high = 0x1.62e42fefa2000p-1;
static const double vr_ln2_low = 0x1.9ef35793c7673p-41;
static const double vr_log2_e = 0x1.71547652b82fep+0;
static const double vr_pi = 0x1.921fb54442d18p+1;
static const double vr_pi_low = 0x1.1a62633145c07p-53;

// (2 atanh(s) - 2s) / s^3 in s^2
static const double vr_atanh_series[] = {
    0x1.5555555555558p-1,
    0x1.99999999952bfp-2,
    0x1.2492492df5266p-2,
    0x1.c71c62e0922bcp-3,
    0x1.7462b61242bb4p-3,
    0x1.39fe31c77715cp-3,
    0x1.2b5a8aca255fdp-3,
};

// (exp(r) - 1 - r) / r^2 in r
static const double vr_exp_series[] = {
    0x1.0000000000000p-1,
    0x1.5555555555557p-3,
    0x1.5555555555556p-5,
    0x1.11111111100dcp-7,
    0x1.6c16c16c162d5p-10,
    0x1.a01a01abe78f9p-13,
    0x1.a01a01a6d84aap-16,
    0x1.71de0232f4775p-19,
    0x1.27e4db653346ep-22,
    0x1.af4de6a36d4fcp-26,
    0x1.1f7301a8efa5cp-29,
};

// (sin(pi r) - pi r) / r^3 in r^2
static const double vr_sinpi_series[] = {
    -0x1.4abbce625be53p+2,
    0x1.466bc6775aae1p+1,
    -0x1.32d2cce62b872p-1,
    0x1.50783486facaap-4,
    -0x1.e3074d2614b2dp-8,
    0x1.e8f036bcd3237p-12,
    -0x1.6cc577dadd922p-16,
};

// (cos(pi r) - 1) / r^2 in r^2
static const double vr_cospi_series[] = {
    -0x1.3bd3cc9be45dep+2,
    0x1.03c1f081b5ac0p+2,
    -0x1.55d3c7e3cb241p+0,
    0x1.e1f5068688d5bp-3,
    -0x1.a6d1eef479be1p-6,
    0x1.f9ce245cada0bp-10,
    -0x1.b2f3eb054afcdp-14,
};

// (atan(t) - t) / t^3 in t^2
static const double vr_atan_series[] = {
    -0x1.5555555555555p-2,
    0x1.999999999934bp-3,
    -0x1.24924924361a1p-3,
    0x1.c71c718539b52p-4,
    -0x1.745d0b280dd9ap-4,
    0x1.3b1262f854f3bp-4,
    -0x1.10fa76ecc1368p-4,
    0x1.dfe63c21bdb04p-5,
    -0x1.a0995676322e6p-5,
    0x1.4161f628b54a6p-5,
    -0x1.3a2fc2f8488aap-6,
};

// z / (1 - 2p) for the normal quantile z, in w - 3.125
static const double vr_quantile_centre[] = {
    0x1.2b57ec65a8009p+1,
    0x1.5bc94440cc7ecp-2,
    -0x1.179b257405d9cp-7,
    -0x1.12994fbb846d5p-10,
    0x1.14e8fc42825bcp-12,
    -0x1.49627602929bfp-16,
    -0x1.032ee39d34b4dp-19,
    0x1.4186be851f364p-21,
    -0x1.6125ad059a6f7p-25,
    -0x1.8faf52d5f9efap-28,
    0x1.98a60007fd0b6p-30,
    -0x1.50c1f186ec7bdp-34,
    -0x1.42e6ae9abf4b1p-36,
    0x1.05c7d862c3c21p-38,
    -0x1.010d750819b5ap-43,
    -0x1.fdc77fabf457cp-45,
    0x1.4c471617e7dfcp-47,
    -0x1.00f9b9141b235p-54,
    -0x1.8e58ab670cd8ap-53,
    0x1.94a3c7528cea0p-56,
    0x1.fb25dac98f775p-61,
    -0x1.21f7b27b2f56ep-61,
    0x1.0b09de3300716p-65,
    0x1.554be03161704p-68,
    -0x1.33294645ba9c7p-71,
};

// z / (1 - 2p) for the normal quantile z, in sqrt(w) - 3.25
static const double vr_quantile_near[] = {
    0x1.171f182e77876p+2,
    0x1.6bf14fa6fc348p+0,
    0x1.f1c95c5e738b2p-8,
    -0x1.5bab4c3ae05a7p-8,
    0x1.cdd2bb96b03ccp-9,
    -0x1.38f1f694bddc1p-9,
    0x1.616921a7eed6ep-10,
    -0x1.073ea049a167ap-11,
    0x1.1d17b77257dcfp-15,
    0x1.950e013ca3297p-14,
    -0x1.18b07725c54acp-14,
    0x1.27c09809b887cp-16,
    0x1.1651f01905727p-18,
    -0x1.7a44ba43d4e40p-18,
    0x1.1939cfc0eeb21p-19,
    -0x1.4f7e4baafd004p-25,
    -0x1.74c9fffd25861p-22,
    0x1.8fa0f14b2bea5p-23,
    -0x1.fc23bbe64d3b3p-26,
    -0x1.73dc29a025003p-26,
    0x1.753244da71d59p-27,
};

// z / (1 - 2p) for the normal quantile z, in sqrt(w) - 5.375
static const double vr_quantile_far[] = {
    0x1.d9406151b7987p+2,
    0x1.6db3d6b953a42p+0,
    -0x1.e2f5486b5da20p-12,
    -0x1.7161bfdac545ep-13,
    0x1.17388b44bf93ep-14,
    -0x1.19f0f86694346p-16,
    0x1.ee890413c3d7fp-19,
    -0x1.92e66fb15e957p-21,
    0x1.3b7bc0295e441p-23,
    -0x1.f39d883f9fc36p-26,
    0x1.c9c00359248c2p-28,
    -0x1.29a94b7eea0d5p-29,
    0x1.1486e0a2cbfa0p-30,
    -0x1.25016894749f0p-31,
    0x1.1200c5b7ecc83p-32,
    -0x1.917e94416551ap-34,
    0x1.36175e17d8dc2p-35,
    -0x1.16d4017baade2p-36,
    0x1.77879bc88c269p-39,
    0x1.9572a2dd51172p-40,
    -0x1.20c5d6146c165p-41,
};

// log k! - (x log x - x + log(2 pi) / 2), at x = k + 1/2
static const double vr_stirling_errors[] = {
    -0x1.28682473d0de8p-4,
    -0x1.bc9973e8e1db4p-6,
    -0x1.0ea247396be10p-6,
    -0x1.84486c14b1396p-7,
    -0x1.2e8beb80f3703p-7,
    -0x1.ef89867b92493p-8,
    -0x1.a386dcd3c06cep-8,
    -0x1.6bb6a20de6c04p-8,
    -0x1.40ff247a7d346p-8,
    -0x1.1f40e2759fc33p-8,
    -0x1.03ed20f9b1149p-8,
    -0x1.dab0883cb1dc7p-9,
    -0x1.b4be6f256243bp-9,
    -0x1.9469f8a4d400fp-9,
    -0x1.788a11ec14ffbp-9,
    -0x1.604236c53b63bp-9,
};

// x times the same, in 1 / x^2
static const double vr_stirling_series[] = {
    -0x1.5555555555555p-5,
    0x1.3e93e93e93e94p-9,
    -0x1.9319319319319p-11,
    0x1.35a35a35a35a3p-11,
    -0x1.b87539c0372a4p-11,
};

// 1 / (2 pi) in binary: a word of zeros, then those after the point
static const uint64_t vr_turns_in_a_radian[] = {
    0x0000000000000000,
    0x28be60db9391054a,
    0x7f09d5f47d4d3770,
    0x36d8a5664f10e410,
    0x7f9458eaf7aef158,
    0x6dc91b8e909374b8,
    0x01924bba82746487,
    0x3f877ac72c4a69cf,
    0xba208d7d4baed121,
    0x3a671c09ad17df90,
    0x4e64758e60d4ce7d,
    0x272117e2ef7e4a0e,
    0xc7fe25fff7816603,
    0xfbcbc462d6829b47,
    0xdb4d9fb3c9f2c26d,
    0xd3d18fd9a797fa8b,
    0x5d49eeb1faf97c5e,
    0xcf41ce7de294a4ba,
    0x9afed7ec47e35742,
};
