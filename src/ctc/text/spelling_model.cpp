#include "ctc/text/spelling_model.hpp"

#include "lm/estimate.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

constexpr std::size_t order = 5;
constexpr WordId beforeStart = 0xffff;

}  // namespace

SpellingModel::SpellingModel(std::string_view words) : model_(estimateModel(words, order, TextUnit::character)) {
  for (char32_t character = 0; character < asciiIds_.size(); ++character) asciiIds_[character] = idOf(character);
}

WordId SpellingModel::idOf(char32_t character) const {
  const WordId id = model_.find(encodeUtf8({&character, 1}));
  return id < beforeStart ? id : NgramModel::unknownWord;
}

double SpellingModel::lookUp(std::uint64_t recent, WordId next) const {
  std::array<WordId, order - 1> history{};
  std::size_t length = 0;
  for (; length < history.size() && (recent & 0xffff) != beforeStart; recent >>= 16)
    history[length++] = recent & 0xffff;
  return model_.logProb(std::span(history).first(length), next);
}

}  // namespace beamkit
