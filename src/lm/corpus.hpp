#pragma once

#include <string_view>
#include <vector>

#include "lm/estimate.hpp"
#include "lm/vocabulary.hpp"

namespace beamkit {

struct Corpus {
  Vocabulary vocabulary;
  std::vector<WordId> tokens;  // Each sentence lies between <s> and </s>, and none is empty.
};

// Splits UTF-8 text into sentences at line breaks, and into words at any other white space. As
// characters, the tokens are code points, with U+2581 between words.
Corpus readCorpus(std::string_view text, TextUnit unit);

}  // namespace beamkit
