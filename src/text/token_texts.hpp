#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/token_trie.hpp"
#include "text/token_bytes.hpp"

namespace beamkit {

// How many of the first token's leading spaces a tokenizer leaves out.
enum class Trim : std::uint8_t { none, one, all };

// What each token of a model adds to the output text: the C++ side of `Vocabulary`.
class TokenTexts {
 public:
  // It bounds the depth of a walk through the trie.
  static constexpr std::size_t longestPiece = 1024;

  // With `tidies`, a word piece such as "." or "'s" has no space before it.
  TokenTexts(std::span<const std::string_view> pieces, std::span<const Token> special, const PieceMarks& marks = {},
             Trim trim = Trim::none, bool tidies = false);

  std::size_t size() const { return entries_.size() - 1; }
  // A special token prints nothing. So do the ids past the end.
  bool isSpecial(Token token) const { return static_cast<std::size_t>(token) >= size() || entries_[token].special; }

  // `first`: only special tokens have come before.
  std::string_view bytes(Token token, bool first = false) const {
    if (isSpecial(token)) return {};
    const Entry& entry = entries_[token];
    const std::size_t start = entry.start + (first ? entry.skippedFirst : entry.skipped);
    return {bytes_.data() + start, entries_[token + 1].start - start};
  }

  // Whether a space at the end of a text is only the mark of a word's end, and does not print.
  bool marksWordEnds() const { return marksWordEnds_; }
  std::string decode(std::span<const Token> tokens) const;

  // The tokens' bytes as a trie, which is built at first use.
  const TokenTrie& trie() const {
    if (sameBytes_.empty()) buildTrie();
    return trie_;
  }

  template <class Visit>
  void forEachTokenAt(TokenTrie::Node node, Visit visit) const {
    for (Token token = trie().phraseAt(node); token != noToken; token = sameBytes_[token]) visit(token);
  }

  // Calls `visit(token, length)` for each token that the text starts with.
  template <class Visit>
  void forEachPrefix(std::string_view text, Visit visit) const {
    TokenTrie::Node node = TokenTrie::root;
    for (std::size_t length = 1; length <= text.size() && node != TokenTrie::none; ++length) {
      node = trie().child(node, static_cast<std::uint8_t>(text[length - 1]));
      forEachTokenAt(node, [&](Token token) { visit(token, length); });
    }
  }

 private:
  // A token's bytes end where the next one's start.
  struct Entry {
    std::uint32_t start;
    // How many of them do not print, inside a text and at its start.
    std::uint16_t skippedFirst = 0;
    std::uint8_t skipped = 0;
    bool special = false;
  };

  void buildTrie() const;

  std::string bytes_;
  std::vector<Entry> entries_;
  bool marksWordEnds_;
  mutable TokenTrie trie_;
  // For each token, an earlier one with the same bytes, or noToken. Empty until the trie is built.
  mutable std::vector<Token> sameBytes_;
};

}  // namespace beamkit
