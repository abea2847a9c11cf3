#include "ctc/text/spelling_model.hpp"

#include "ctc/text/prices.hpp"
#include "lm/estimate.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

constexpr std::size_t order = 5;
constexpr WordId beforeStart = 0xffff;

}  // namespace

SpellingModel::SpellingModel(std::string_view runs) : model_(estimateModel(runs, order, TextUnit::character)) {
  for (char32_t character = 0; character < asciiIds_.size(); ++character) asciiIds_[character] = idOf(character);
}

WordId SpellingModel::idOf(char32_t letter) const {
  const WordId id = model_.find(encodeUtf8({&letter, 1}));
  return id < beforeStart ? id : NgramModel::unknownWord;
}

double SpellingModel::lookUp(State recent, WordId next) const {
  std::array<WordId, order - 1> history{};
  std::size_t length = 0;
  for (; length < history.size() && (recent & 0xffff) != beforeStart; recent >>= 16)
    history[length++] = recent & 0xffff;
  return std::max<double>(model_.logProb(std::span(history).first(length), next), prices::rarestLetter);
}

}  // namespace beamkit
