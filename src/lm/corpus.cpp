#include "lm/corpus.hpp"

#include <utility>

#include "text/white_space.hpp"

namespace beamkit {
namespace {

class CorpusBuilder {
 public:
  explicit CorpusBuilder(TextUnit unit) : unit_(unit) {}

  void addWord(std::string_view word) {
    if (word.empty()) return;
    // Text prepared for other toolkits marks its sentences itself.
    if (word == "<s>" || word == "</s>") {
      endSentence();
      return;
    }
    if (!std::exchange(inSentence_, true)) {
      corpus_.tokens.push_back(Vocabulary::sentenceStart);
    } else if (unit_ == TextUnit::character) {
      addToken("\u2581");
    }
    if (unit_ == TextUnit::word) {
      addToken(word == "<UNK>" ? "<unk>" : word);
      return;
    }
    while (!word.empty()) {
      const std::string_view character = word.substr(0, firstCharacter(word).size);
      addToken(character);
      word.remove_prefix(character.size());
    }
  }

  void endSentence() {
    if (std::exchange(inSentence_, false)) corpus_.tokens.push_back(Vocabulary::sentenceEnd);
  }

  Corpus finish() && {
    endSentence();
    return std::move(corpus_);
  }

 private:
  void addToken(std::string_view token) { corpus_.tokens.push_back(corpus_.vocabulary.add(token)); }

  Corpus corpus_;
  TextUnit unit_;
  bool inSentence_ = false;
};

}  // namespace

Corpus readCorpus(std::string_view text, TextUnit unit) {
  CorpusBuilder builder(unit);
  cutAtSpaces(text, [&](std::string_view word, char32_t space) {
    builder.addWord(word);
    if (isLineBreak(space)) builder.endSentence();
  });
  return std::move(builder).finish();
}

}  // namespace beamkit
