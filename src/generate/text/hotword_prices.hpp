#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "text/token_texts.hpp"
#include "text/written_words.hpp"

namespace beamkit {

// What each hotword earns, and how much of that a partial match has on credit.
struct HotwordPrices {
  struct Partial {
    float credit = 0;
    // The hotword that the credit is for.
    std::uint32_t entry = 0;
    // Whether a boundary would complete a hotword.
    bool completes = false;
  };

  // A weight of NaN asks for the default.
  HotwordPrices(const WrittenWords& words, std::span<const double> given, const TokenTexts& tokens);

  std::vector<double> weights;
  // For each node of the words' matcher.
  std::vector<Partial> partials;
};

}  // namespace beamkit
