#include "ctc/text/model_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "text/letter_case.hpp"
#include "text/utf8.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {
namespace {

std::size_t ordinaryWords(const NgramModel& model) { return model.vocabularySize() - firstOrdinaryWord; }

std::string exampleLabels(const Alphabet& alphabet) {
  std::string examples;
  std::size_t count = 0;
  for (const Token label : alphabet.printing()) {
    if (isPunctuation(charactersOf(alphabet[label].name, false).back())) continue;
    if (count++ == 5) break;
    examples += (count > 1 ? ", \"" : "\"") + alphabet[label].name + "\"";
  }
  return examples;
}

// Requires the usable words to be a twentieth of the entries, or a tenth of the probability.
template <class IsUsable>
void requireUsableShare(const NgramModel& model, const Alphabet& alphabet, const char* remedy, IsUsable isUsable) {
  std::size_t usable = 0;
  double usableMass = 0;
  double mass = 0;
  std::pair<double, WordId> likeliestUnusable{-1, NgramModel::unknownWord};
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) {
    const double probability = std::exp(model.logProb({}, word));
    mass += probability;
    if (!isUsable(word)) {
      likeliestUnusable = std::max(likeliestUnusable, {probability, word});
      continue;
    }
    if (++usable * 20 >= ordinaryWords(model)) return;
    usableMass += probability;
  }
  if (usable > 0 && usableMass * 10 >= mass) return;
  fail(ErrorCode::invalidModel, "The language model does not fit the labels: they give only ", usable, " of its ",
       ordinaryWords(model), " entries. It has entries such as \"", model.word(likeliestUnusable.second),
       "\", and the labels are such as ", exampleLabels(alphabet), ". ", remedy);
}

bool isOfCharactersOrPieces(const NgramModel& model, const Alphabet& alphabet) {
  const std::size_t entries = ordinaryWords(model);
  std::vector<std::uint8_t> isLabel(model.vocabularySize());
  for (const Token label : alphabet.printing()) isLabel[model.find(alphabet[label].name)] = 1;
  std::size_t marked = 0;
  std::size_t single = 0;
  std::size_t labels = 0;
  for (WordId id = firstOrdinaryWord; id < model.vocabularySize(); ++id) {
    const std::string_view word = model.word(id);
    if (word.starts_with("▁") || word.starts_with("##")) {
      ++marked;
    } else if (firstCharacter(word).size == word.size()) {
      ++single;
    } else {
      labels += isLabel[id];
    }
  }
  // Pieces without a mark look like words, so they count only beside marked ones. No word model has many of those.
  const std::size_t pieces = marked + single + (marked > 0 ? labels : 0);
  return entries >= 20 && (pieces * 10 >= entries * 9 || marked * 5 >= entries);
}

}  // namespace

void requireWordModelFit(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer,
                         const Alphabet& alphabet) {
  if (isOfCharactersOrPieces(model, alphabet)) {
    fail(ErrorCode::invalidModel,
         "The language model's entries are characters or pieces, not words; set lmUnit: 'label'");
  }
  std::vector<std::uint8_t> isPrinted;
  bool printsAnything = false;
  for (const Token label : alphabet.printing()) {
    printsAnything = printsAnything || alphabet[label].isByte;
    for (const Token character : index.keyOf(alphabet[label].text, decomposer).characters) {
      isPrinted.resize(std::max<std::size_t>(isPrinted.size(), character + 1));
      isPrinted[character] = 1;
    }
  }
  if (printsAnything) return;
  const auto canPrint = [&](std::size_t character) {
    return character < isPrinted.size() && isPrinted[character] != 0;
  };
  requireUsableShare(model, alphabet, "Use a model of the labels' language and script", [&](WordId word) {
    return std::ranges::all_of(index.keyOf(model.word(word), decomposer).characters, canPrint);
  });
}

void requireLabelModelFit(const NgramModel& model, const LabelWords& labelWords, const Alphabet& alphabet) {
  std::vector<std::uint8_t> used(model.vocabularySize());
  for (const Token label : alphabet.printing()) {
    for (const Token word : labelWords.of(label)) used[word] = 1;
  }
  requireUsableShare(model, alphabet, "For a model of words, set lmUnit: 'word'",
                     [&](WordId word) { return used[word] != 0; });
}

}  // namespace beamkit
