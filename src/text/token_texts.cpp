#include "text/token_texts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"

namespace beamkit {
namespace {

bool clingsToWord(std::string_view piece) {
  constexpr std::array<std::string_view, 9> starts{".", "?", "!", ",", "n't", "'m", "'s", "'ve", "'re"};
  return std::any_of(starts.begin(), starts.end(), [=](std::string_view start) { return piece.starts_with(start); });
}

}  // namespace

TokenTexts::TokenTexts(std::span<const std::string_view> pieces, std::span<const Token> special,
                       const PieceMarks& marks, Trim trim, bool tidies)
    : marksWordEnds_(!marks.wordEnd.empty()) {
  entries_.reserve(pieces.size() + 1);
  for (const std::string_view piece : pieces) {
    Entry entry{static_cast<std::uint32_t>(bytes_.size())};
    // A text that starts in the middle of a word shows the mark.
    if (piece.size() > marks.continuation.size() && piece.starts_with(marks.continuation)) {
      bytes_ += marks.continuation;
      entry.skipped = static_cast<std::uint8_t>(marks.continuation.size());
    }
    appendPieceBytes(piece, marks, bytes_);
    const std::string_view printed = std::string_view(bytes_).substr(entry.start);
    if (printed.size() > longestPiece) {
      fail(ErrorCode::limit, "Token ", entries_.size(), " has ", printed.size(), " bytes, above the limit of ",
           longestPiece);
    }
    const std::size_t spaces = std::min(printed.find_first_not_of(' '), printed.size());
    entry.skippedFirst = static_cast<std::uint16_t>(trim == Trim::all ? spaces : trim == Trim::one && spaces > 0);
    if (tidies && spaces > 0 && clingsToWord(piece)) entry.skipped = 1;
    entries_.push_back(entry);
  }
  entries_.push_back({static_cast<std::uint32_t>(bytes_.size())});
  for (const Token token : special) entries_[token].special = true;
}

std::string TokenTexts::decode(std::span<const Token> tokens) const {
  std::string text;
  bool first = true;
  for (const Token token : tokens) {
    text += bytes(token, first);
    first = first && bytes(token).empty();
  }
  if (marksWordEnds_ && text.ends_with(' ')) text.pop_back();
  return text;
}

void TokenTexts::buildTrie() const {
  Phrases all;
  std::vector<Token> symbols;
  for (Token token = 0; token < static_cast<Token>(size()); ++token) {
    symbols.clear();
    for (const char byte : bytes(token)) symbols.push_back(static_cast<std::uint8_t>(byte));
    all.add(symbols);
  }
  trie_ = TokenTrie(all);
  std::vector<Token> latest(trie_.size(), noToken);
  // One more, so that it is not empty for an empty vocabulary.
  sameBytes_.resize(size() + 1);
  for (Token token = 0; token < static_cast<Token>(size()); ++token) {
    sameBytes_[token] = std::exchange(latest[trie_.find(all[token])], token);
  }
}

}  // namespace beamkit
