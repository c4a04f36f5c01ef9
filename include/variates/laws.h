// Two functions for each row of law_list.h. For gamma they are
//
//   double variates_gamma(variates_stream *s, double shape, double scale);
//   int variates_fill_gamma(variates_stream *s, double shape, double scale, size_t size,
//                           double *out);
//
// A refused call uses no word and sets the stream's error. A draw then returns NaN, or -1 for a law
// of integers. A fill returns the error code and leaves `out` alone.
#pragma once
#include "stream.h"

#define VARIATES_ITEMS_(...) __VA_ARGS__

#define VARIATES_DEFINE_(name, R, count, parameters, bits, addresses)                              \
    VARIATES_INLINE R variates_##name(VARIATES_ITEMS_ parameters) {                                \
        return variates_as_##R##_(                                                                 \
            variates_draw_(s, VARIATES_LAW_##name, count, VARIATES_ITEMS_ bits));                  \
    }                                                                                              \
    VARIATES_INLINE int variates_fill_##name(VARIATES_ITEMS_ parameters, size_t size, R *out) {    \
        const void *params[] = {VARIATES_ITEMS_ addresses};                                        \
        return variates_fill(s, VARIATES_LAW_##name, params, 0, 0, size, out);                     \
    }

#define VARIATES_BITS_(T, x) variates_bits_of_##T##_(x)
#define VARIATES_DEFINE0_(name, R)                                                                 \
    VARIATES_DEFINE_(name, R, 0, (variates_stream * s), (0, 0, 0, 0), (NULL))
#define VARIATES_DEFINE1_(name, R, A, a)                                                           \
    VARIATES_DEFINE_(name, R, 1, (variates_stream * s, A a), (VARIATES_BITS_(A, a), 0, 0, 0), (&a))
#define VARIATES_DEFINE2_(name, R, A, a, B, b)                                                     \
    VARIATES_DEFINE_(name, R, 2, (variates_stream * s, A a, B b),                                  \
                     (VARIATES_BITS_(A, a), VARIATES_BITS_(B, b), 0, 0), (&a, &b))
#define VARIATES_DEFINE3_(name, R, A, a, B, b, C, c)                                               \
    VARIATES_DEFINE_(name, R, 3, (variates_stream * s, A a, B b, C c),                             \
                     (VARIATES_BITS_(A, a), VARIATES_BITS_(B, b), VARIATES_BITS_(C, c), 0),        \
                     (&a, &b, &c))
#define VARIATES_DEFINE4_(name, R, A, a, B, b, C, c, D, d)                                         \
    VARIATES_DEFINE_(                                                                              \
        name, R, 4, (variates_stream * s, A a, B b, C c, D d),                                     \
        (VARIATES_BITS_(A, a), VARIATES_BITS_(B, b), VARIATES_BITS_(C, c), VARIATES_BITS_(D, d)),  \
        (&a, &b, &c, &d))

VARIATES_LAWS(VARIATES_DEFINE0_, VARIATES_DEFINE1_, VARIATES_DEFINE2_, VARIATES_DEFINE3_,
              VARIATES_DEFINE4_)

// Uniform in [low, high).
VARIATES_INLINE int64_t variates_integers(variates_stream *s, int64_t low, int64_t high) {
    return variates_integers_general(s, low, high, 0, 1);
}
VARIATES_INLINE int variates_fill_integers(variates_stream *s, int64_t low, int64_t high,
                                           size_t size, int64_t *out) {
    return variates_fill_integers_general(s, low, high, 0, 1, size, out);
}
