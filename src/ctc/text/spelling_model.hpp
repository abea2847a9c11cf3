#pragma once

#include <cstdint>
#include <string_view>

#include "ctc/text/cached_model.hpp"

namespace beamkit {

// How likely a spelling is: a character 5-gram of a vocabulary.
class SpellingModel {
 public:
  struct State {
    // The ids of the last four characters, 16 bits each, with the newest lowest.
    std::uint64_t recent = NgramModel::sentenceStart | ~std::uint64_t{0xffff};
    double logProb = 0;
  };

  // One word a line.
  explicit SpellingModel(std::string_view words);

  void append(State& state, char32_t character) const {
    const WordId id = character < asciiIds_.size() ? asciiIds_[character] : idOf(character);
    state = {state.recent << 16 | id, state.logProb + logProb(state, id)};
  }

  // Of the whole word, if it ends here.
  double finish(const State& state) const { return state.logProb + logProb(state, NgramModel::sentenceEnd); }

 private:
  WordId idOf(char32_t character) const;
  double lookUp(std::uint64_t recent, WordId next) const;

  double logProb(const State& state, WordId next) const {
    return memo_.get(hashWith(hashWith(0, state.recent), next), [&] { return lookUp(state.recent, next); });
  }

  NgramModel model_;
  std::array<WordId, 128> asciiIds_{};
  mutable Memo memo_;
};

}  // namespace beamkit
