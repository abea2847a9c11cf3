#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "lm/ngram_model.hpp"

namespace beamkit {

enum class TextUnit : std::uint8_t { word, character };

// An interpolated modified Kneser-Ney model of UTF-8 text with one sentence a line, in time linear
// in the text. `order` is from 1 to maxNgramOrder. Fails if the text is only white space.
NgramModel estimateModel(std::string_view text, std::size_t order, TextUnit unit);

}  // namespace beamkit
