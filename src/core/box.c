#include "box.h"

// A jump is an affine map of the state. Most rows are one of two distances apart, so two are kept.
typedef struct {
    uint64_t words;
    vr_u128 times, plus;
} jump;

static void jump_by(vr_pcg *pcg, uint64_t words, jump known[2]) {
    if (known[0].words != words && known[1].words != words) {
        vr_pcg zero = *pcg, one = *pcg;
        zero.state = (vr_u128){0, 0}, one.state = (vr_u128){1, 0};
        vr_pcg_jump(&zero, (vr_u128){words, 0});
        vr_pcg_jump(&one, (vr_u128){words, 0});
        known[1] = known[0];
        known[0] = (jump){words, vr_sub128(one.state, zero.state), zero.state};
    }
    const jump *j = &known[known[0].words != words];
    pcg->state = vr_add128(vr_mul128(pcg->state, j->times), j->plus);
}

// Unlike vr_read_words, this writes nothing beyond the n words.
static void read_exactly(vr_pcg pcg, const vr_target *target, uint64_t *words, size_t n) {
    size_t whole = n - n % VR_MOST_LANES;
    if (whole)
        target->pcg_fill(&pcg, words, whole);
    for (size_t i = whole; i < n; i++)
        words[i] = vr_pcg_next(&pcg);
}

// In these, `pcg` stands before the pair or the word, and `second` starts in its middle.
static void read_pairs(vr_pcg pcg, bool second, uint64_t *words, size_t n) {
    uint64_t x = 0, y = 0;
    for (size_t i = 0; i < n; i++) {
        if (i == 0 || (i + second) % 2 == 0)
            x = vr_pcg_next(&pcg), y = vr_pcg_next(&pcg);
        words[2 * i] = x, words[2 * i + 1] = y;
    }
}

static void read_halves(vr_pcg pcg, const vr_target *target, bool second, uint64_t *words,
                        size_t n) {
    vr_source source = {.pcg = pcg};
    source.pcg.half_waits = false;
    if (second)
        vr_pcg_next_half(&source.pcg);
    for (size_t i = 0; i < n; i += VR_BLOCK)
        vr_read_halves(&source, target, words + i, vr_least(VR_BLOCK, n - i));
}

void vr_box_words(const vr_pcg *pcg, const vr_target *target, vr_input input, vr_box box,
                  uint64_t *words) {
    const int last = box.ndim - 1;
    const size_t length = box.extent[last];
    uint64_t rows = length > 0, index[64] = {0}, position = 0;
    for (int axis = 0; axis < last; axis++)
        rows *= box.extent[axis];
    vr_pcg row = *pcg;
    jump known[2] = {{0, {1, 0}, {0, 0}}, {0, {1, 0}, {0, 0}}};

    for (; rows; rows--) {
        uint64_t first = 0;
        for (int axis = 0; axis <= last; axis++)
            first = first * box.shape[axis] + box.start[axis] + index[axis];
        for (int axis = last - 1; axis >= 0 && ++index[axis] == box.extent[axis]; axis--)
            index[axis] = 0;

        size_t n = length;
        if (input == VR_HALF_WORD && pcg->half_waits) { // element 0 takes the waiting half
            if (first)
                first--;
            else
                *words++ = (uint64_t)pcg->half << 32, n--;
        }
        uint64_t word = input == VR_HALF_WORD   ? first / 2
                        : input == VR_PAIRS     ? first - first % 2
                        : input == VR_TWO_WORDS ? first * 2
                                                : first;
        jump_by(&row, word - position, known);
        position = word;
        if (input == VR_HALF_WORD)
            read_halves(row, target, first % 2, words, n);
        else if (input == VR_PAIRS)
            read_pairs(row, first % 2, words, n);
        else
            read_exactly(row, target, words, input == VR_TWO_WORDS ? 2 * n : n);
        words += input == VR_PAIRS || input == VR_TWO_WORDS ? 2 * n : n;
    }
}
