#pragma once

#include <cstdint>
#include <string_view>

#include "ctc/text/cached_model.hpp"

namespace beamkit {

// How likely a run of letters is: a character 5-gram of a vocabulary.
class SpellingModel {
 public:
  // The ids of the last four letters, 16 bits each, with the newest lowest.
  using State = std::uint64_t;
  static constexpr State start = NgramModel::sentenceStart | ~State{0xffff};

  // One run a line.
  explicit SpellingModel(std::string_view runs);

  // Returns the letter's log-probability.
  double append(State& state, char32_t letter) const {
    const WordId id = letter < asciiIds_.size() ? asciiIds_[letter] : idOf(letter);
    return logProb(std::exchange(state, state << 16 | id), id);
  }

  // That the run ends here.
  double endLogProb(State state) const { return state == start ? 0 : logProb(state, NgramModel::sentenceEnd); }

 private:
  WordId idOf(char32_t letter) const;
  double lookUp(State recent, WordId next) const;

  double logProb(State state, WordId next) const {
    return memo_.get(hashWith(state, next), [&] { return lookUp(state, next); });
  }

  NgramModel model_;
  std::array<WordId, 128> asciiIds_{};
  mutable Memo<double> memo_;
};

}  // namespace beamkit
