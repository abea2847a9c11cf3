#pragma once

#include <span>
#include <string>

#include "base/phrase_matcher.hpp"
#include "text/letter_case.hpp"
#include "text/white_space.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {

struct WordMatching {
  bool ignoresCase = false;
  // Whether white space is only a boundary, so that any kind and amount of it matches.
  bool ignoresSpacing = false;
};

// A place in a text that arrives as bytes.
struct WordCursor {
  TokenTrie::Node node = TokenTrie::root;
  Utf8Decoder utf8;
};

// Finds phrases as whole words in a text that arrives a character at a time. The automaton reads the text with one
// extra symbol at every word boundary, and each phrase begins and ends with that symbol. A phrase without words never
// matches.
class WordMatcher : public PhraseMatcher {
 public:
  static constexpr Token boundary = 0x110000;

  WordMatcher(std::span<const std::string> phrases, WordMatching matching);

  Node start() const { return next(root, boundary); }

  // Both call `visit(state)` after each symbol. Phrases end only at a boundary.
  template <class Visit>
  void addBoundary(Node& state, Visit visit) const {
    if (token(state) != boundary) visit(state = next(state, boundary));
  }

  template <class Visit>
  void addCharacter(Node& state, char32_t character, Visit visit) const {
    forEachSymbol(character, matching_, [&](Token symbol) {
      if (symbol != boundary || token(state) != boundary) visit(state = next(state, symbol));
    });
  }

  template <class Visit>
  void addBytes(WordCursor& cursor, std::string_view bytes, Visit visit) const {
    cursor.utf8.push(bytes, [&](char32_t character) { addCharacter(cursor.node, character, visit); });
  }

 private:
  // The caller drops a boundary that follows another.
  template <class Visit>
  static void forEachSymbol(char32_t character, WordMatching matching, Visit visit) {
    if (!standsAlone(character)) return visit(static_cast<Token>(foldIf(matching.ignoresCase, character)));
    visit(boundary);
    if (matching.ignoresSpacing && isSpace(character)) return;
    visit(static_cast<Token>(character));
    visit(boundary);
  }

  static Phrases symbolsOf(std::span<const std::string> phrases, WordMatching matching);

  WordMatching matching_;
};

}  // namespace beamkit
