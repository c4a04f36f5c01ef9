// What the samplers that are steered from Python make of an element's word.
#include "kernel.h"

#define MIXTURE VR_SALT('m', 'i', 'x', 't')
#define REJECTION VR_SALT('r', 'e', 'j', 'e')

VR_KERNEL unchanged(vr_block b) {
    VR_EACH (i, b)
        u_store(b.out + i, vr_word(b, i));
}

// In (0, 1), and fine near 0, where a float has room for every bit of the word.
VR_KERNEL open_uniform(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, v_fine_unit(vr_word(b, i)));
}

VR_KERNEL component_word(vr_block b) {
    VR_EACH (i, b)
        u_store(b.out + i, vr_private_word(vr_word(b, i), MIXTURE, 0));
}

// The first trial of a rejection sampler. Adding twice the private stream's gamma to the word moves
// on to the next trial.
VR_KERNEL proposal_word(vr_block b) {
    VR_EACH (i, b)
        u_store(b.out + i, vr_private_word(vr_word(b, i), REJECTION, 0));
}

VR_KERNEL height(vr_block b) {
    VR_EACH (i, b)
        v_store(b.out + i, v_fine_unit(vr_private_word(vr_word(b, i), REJECTION, 1)));
}

VR_LAW(sampler_word, unchanged, .integer = true);
VR_LAW(sampler_uniform, open_uniform, .integer = false);
VR_LAW(mixture_word, component_word, .integer = true);
VR_LAW(rejection_word, proposal_word, .integer = true);
VR_LAW(rejection_height, height, .integer = false);
