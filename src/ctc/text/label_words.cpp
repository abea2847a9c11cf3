#include "ctc/text/label_words.hpp"

#include <algorithm>

#include "text/utf8.hpp"

namespace beamkit {
namespace {

// NeMo's models of pieces write each piece as one character: its id plus this.
constexpr char32_t nemoOffset = 100;

// A model of the characters themselves has some outside the range of the ids, or none that the labels lack.
bool isWrittenInIds(const NgramModel& model, const Alphabet& alphabet) {
  std::string printed;
  for (const Token label : alphabet.printing()) printed += alphabet[label].text;
  if (!alphabet.hasWordBoundaries() || decodeUtf8(printed).size() == alphabet.printing().size()) return false;
  printed = foldedText(printed);
  bool hasForeign = false;
  for (WordId id = firstOrdinaryWord; id < model.vocabularySize(); ++id) {
    const std::string_view word = model.word(id);
    const Character character = firstCharacter(word);
    if (character.size != word.size() || character.value - nemoOffset >= alphabet.size()) return false;
    hasForeign = hasForeign || printed.find(foldedText(word)) == std::string::npos;
  }
  return hasForeign;
}

}  // namespace

LabelWords::LabelWords(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer,
                       const Alphabet& alphabet) {
  const bool caseCounts = !alphabet.oneCase() && !index.hasOneCase();
  const auto entryOfText = [&](std::string_view text) {
    const WordIndex::Key key = index.keyOf(text, decomposer);
    const TokenTrie::Node node = index.find(key.characters);
    const WordId exact = caseCounts ? index.entrySpelled(node, key.capitals) : NgramModel::unknownWord;
    return exact == NgramModel::unknownWord ? index.entrySpelled(node, {}) : exact;
  };
  const bool inIds = isWrittenInIds(model, alphabet);
  const auto entryOfLabel = [&](Token label) {
    const char32_t character = nemoOffset + label;
    return inIds ? model.find(encodeUtf8({&character, 1})) : entryOfText(alphabet[label].name);
  };

  if (alphabet.delimiter() != noToken) space_ = entryOfLabel(alphabet.delimiter());
  for (const char* name : {"▁", "<space>"}) {
    if (space_ == NgramModel::unknownWord) space_ = model.find(name);
  }

  std::vector<Token> words;
  for (Token column = 0; column < static_cast<Token>(alphabet.size()); ++column) {
    const Label& label = alphabet[column];
    const WordId entry = label.text.empty() ? NgramModel::unknownWord : entryOfLabel(column);
    const bool hasEntry = entry != NgramModel::unknownWord || (inIds && !label.text.empty());
    words.clear();
    if (hasEntry) {
      words.push_back(static_cast<Token>(entry));
    } else {
      for (const Token character : charactersOf(label.text, false)) {
        const auto alone = static_cast<char32_t>(character);
        words.push_back(static_cast<Token>(entryOfText(encodeUtf8({&alone, 1}))));
      }
    }
    words_.add(words);
    holdsBoundary_.push_back(hasEntry && label.name != label.text);
  }
}

}  // namespace beamkit
