#include "lm/corpus.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace beamkit {
namespace {

enum class CharacterKind : std::uint8_t { letter, space, lineBreak };

CharacterKind kindOf(std::string_view character) {
  constexpr std::string_view lineBreaks = "\n\r\v\f\u0085\u2028\u2029";
  // Unicode's other white space, and the byte-order mark.
  constexpr std::string_view spaces =
      " \t\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u205F\u3000\uFEFF";
  const auto lead = static_cast<unsigned char>(character[0]);
  if (lead == ' ') return CharacterKind::space;
  if (lead > ' ' && lead != 0xC2 && lead != 0xEF && (lead < 0xE1 || lead > 0xE3)) return CharacterKind::letter;
  if (lineBreaks.find(character) != std::string_view::npos) return CharacterKind::lineBreak;
  return spaces.find(character) != std::string_view::npos ? CharacterKind::space : CharacterKind::letter;
}

std::string_view characterAt(std::string_view text, std::size_t at) {
  const int size = std::max(1, std::countl_one(static_cast<unsigned char>(text[at])));
  return text.substr(at, static_cast<std::size_t>(size));
}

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
      const std::string_view character = characterAt(word, 0);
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
  std::size_t wordStart = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view character = characterAt(text, at);
    const CharacterKind kind = kindOf(character);
    if (kind != CharacterKind::letter) {
      builder.addWord(text.substr(wordStart, at - wordStart));
      if (kind == CharacterKind::lineBreak) builder.endSentence();
      wordStart = at + character.size();
    }
    at += character.size();
  }
  builder.addWord(text.substr(wordStart));
  return std::move(builder).finish();
}

}  // namespace beamkit
