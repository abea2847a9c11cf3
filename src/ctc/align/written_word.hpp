#pragma once

#include <span>
#include <string>
#include <vector>

#include "ctc/speller.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// A word of a transcript as people write it, with punctuation and digits that the labels may lack.
struct WrittenWord {
  // What the labels can give of it, which may be nothing.
  std::string spelled;
  std::size_t characters = 0;
  // Whether letters or digits were left out before or after that, as in "1990s". They take time to say.
  bool lacksStart = false;
  bool lacksEnd = false;
};

// Fails with invalid-option if almost nothing can be spelled.
std::vector<WrittenWord> spellWrittenWords(const Speller& speller, std::span<const std::string> words);

// Gives frames to what has no tokens. `words` has one entry for each written word, empty if none of it was aligned.
// `speaks` tells for each frame whether its best label prints something.
void fillGaps(std::span<Word> words, std::span<const WrittenWord> written, std::span<const std::uint8_t> speaks);

}  // namespace beamkit
