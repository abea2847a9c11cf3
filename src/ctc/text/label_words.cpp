#include "ctc/text/label_words.hpp"

#include "text/letter_case.hpp"

namespace beamkit {

LabelWords::LabelWords(const NgramModel& model, const WordIndex& index, const Alphabet& alphabet) {
  const std::string_view delimiter =
      alphabet.delimiter() == noToken ? "" : std::string_view(alphabet[alphabet.delimiter()].name);
  for (const std::string_view name : {delimiter, std::string_view("▁"), std::string_view("<space>")}) {
    if (space_ == NgramModel::unknownWord) space_ = model.find(name);
  }

  std::vector<Token> words;
  for (Token column = 0; column < static_cast<Token>(alphabet.size()); ++column) {
    const Label& label = alphabet[column];
    const WordId entry = label.text.empty() ? NgramModel::unknownWord : index.findWord(label.name);
    words.clear();
    if (entry == NgramModel::unknownWord) {
      for (const Token character : charactersOf(label.text, index.folds())) {
        words.push_back(static_cast<Token>(index.wordAt(index.child(TokenTrie::root, character))));
      }
    } else {
      words.push_back(static_cast<Token>(entry));
    }
    words_.add(words);
    needsSpace_.push_back(label.opensWord && (entry == NgramModel::unknownWord || label.name == label.text));
  }
}

}  // namespace beamkit
