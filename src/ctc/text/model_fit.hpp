#pragma once

#include "ctc/alphabet.hpp"
#include "ctc/text/label_words.hpp"
#include "ctc/text/word_index.hpp"

// Both fail with invalid-model where decoding would otherwise go on, and silently get worse.
namespace beamkit {

void requireWordModelFit(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer,
                         const Alphabet& alphabet);
void requireLabelModelFit(const NgramModel& model, const LabelWords& labelWords, const Alphabet& alphabet);

}  // namespace beamkit
