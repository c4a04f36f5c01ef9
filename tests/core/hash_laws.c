// Prints a hash of each named law's variates, over parameters of every magnitude, with no Python
// involved. Fails if a block and a scalar call disagree. tools/check_core.py builds and runs it.
//
// usage: hash_laws target law...        hash_laws (lists the usable targets)
#include "dispatch.h"
#include "fill.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ELEMENTS = 6001, CONSTANT_RUNS = 24, RUN_LENGTH = 1500 };

static vr_pcg chooser;
static vr_value params[VR_MOST_PARAMS][ELEMENTS], out[ELEMENTS];

// Moderate, large or extreme, and mostly positive.
static vr_value wild_value(bool integer) {
    static const uint64_t exponents[] = {2, 6, 60, 1023};
    uint64_t bits = vr_pcg_next(&chooser), pick = vr_pcg_next(&chooser);
    if (integer)
        return (vr_value){.u = bits >> (63 - (pick >> 8) % (pick & 1 ? 12 : 63))};
    uint64_t reach = exponents[pick & 3], exponent = 1023 - reach + (pick >> 8) % (2 * reach + 1);
    return (vr_value){.u = (uint64_t)(pick >> 61 == 0) << 63 | exponent << 52 | bits >> 12};
}

// Parameters past the second of `integers` are flags, which never vary.
static unsigned varying(const vr_law *law) {
    bool has_flags = strncmp(law->name, "integers", 8) == 0;
    return (1u << (has_flags ? 2 : vr_param_count(law))) - 1;
}

static void choose_params(const vr_law *law, size_t i) {
    vr_value p[VR_MOST_PARAMS] = {{0}};
    do {
        for (int j = 0; j < vr_param_count(law); j++)
            p[j] = varying(law) >> j & 1 ? wild_value(law->param[j].integer)
                                         : vr_example(&law->param[j]);
    } while (!law->accepts_one(p));
    for (int j = 0; j < VR_MOST_PARAMS; j++)
        params[j][i] = p[j];
}

static void fail(const vr_law *law, const char *problem) {
    fprintf(stderr, "%s: %s\n", law->name, problem);
    exit(1);
}

static uint64_t draw(vr_request request, vr_source *source, size_t n, uint64_t hash) {
    const vr_law *law = request.law;
    vr_pcg before = source->pcg;
    vr_fault fault;
    if (!vr_check(&request, n, &fault))
        fail(law, "a block refuses what a scalar call accepts");
    vr_fill(&request, source, n, out);
    source->pair_waits = false;
    for (size_t i = 0; i < n && law->input == VR_ONE_WORD && request.type != VR_FLOAT32; i++) {
        vr_value p[VR_MOST_PARAMS];
        for (int j = 0; j < VR_MOST_PARAMS; j++)
            p[j] = request.param[j][request.varies >> j & 1 ? i : 0];
        uint64_t word = vr_pcg_next(&before);
        if (law->draw_one(&word, p, NULL).u != out[i].u)
            fail(law, "a scalar call differs from its element");
    }
    const unsigned char *bytes = (const unsigned char *)out;
    for (size_t i = 0; i < n * vr_type_size(request.type); i++) // FNV-1a
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static uint64_t hash_law(const vr_law *law) {
    const uint64_t seed[4] = {1, 2, 3, 4};
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    vr_source source = {0};
    vr_pcg_seed(&chooser, seed);
    for (size_t i = 0; i < ELEMENTS; i++)
        choose_params(law, i);
    source.pcg = chooser;
    vr_request request = {.law = law, .type = law->integer ? VR_INT64 : VR_FLOAT64, .most = 0x1p63};
    for (size_t run = CONSTANT_RUNS; run-- > 0;) {
        for (int j = 0; j < VR_MOST_PARAMS; j++)
            request.param[j] = params[j] + run;
        source.pcg.dxsm = run % 2;
        hash = draw(request, &source, RUN_LENGTH + run, hash);
    }
    request.varies = varying(law);
    hash = draw(request, &source, ELEMENTS, hash);
    request.type = law->integer ? VR_INT64 : VR_FLOAT32;
    return draw(request, &source, ELEMENTS, hash);
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 1 && vr_usable_target(i); i++)
        puts(vr_usable_target(i));
    if (argc > 1 && !vr_use_target(argv[1]))
        return 2;
    for (int i = 2; i < argc; i++)
        printf("%s %016" PRIx64 "\n", argv[i], hash_law(vr_find_law(argv[i])));
    return 0;
}
