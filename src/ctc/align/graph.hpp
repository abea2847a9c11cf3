#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "ctc/align/written_word.hpp"
#include "ctc/speller.hpp"

namespace beamkit {

// The states that an alignment of a text passes through, in order of how much of the text they have spelled. At each
// position there is a state for each label that can end there, and one for the blank. Between words there is also a
// filler, which stands for whatever is said that the text does not spell.
struct AlignmentGraph {
  static constexpr Token filler = noToken;
  static constexpr std::uint32_t mostSources = 1 << 14;

  struct State {
    Token label;
    std::uint32_t position;
    // For a filler: whether the text itself says that something is missing here.
    bool isExpected;
  };

  AlignmentGraph(const Alphabet& alphabet, const Speller& speller, std::span<const WrittenWord> words);

  // The states that a state can be entered from, itself first.
  std::span<const std::uint32_t> sourcesOf(std::size_t state) const {
    return {sources.data() + firstSource[state], sources.data() + firstSource[state + 1]};
  }

  // The spelled words, each with a space after it. Positions are those of its bytes.
  std::string text;
  // Where each written word starts in it, and then the text's size.
  std::vector<std::uint32_t> wordStarts;
  std::vector<State> states;
  // The first state of each position, and then the number of states. State 0 is the blank before the text.
  std::vector<std::uint32_t> firstState;
  // From this state on, the whole text is spelled.
  std::uint32_t firstFinal = 0;
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> firstSource{0};
};

}  // namespace beamkit
