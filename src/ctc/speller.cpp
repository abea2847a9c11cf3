#include "ctc/speller.hpp"

#include <utility>

#include "base/error.hpp"
#include "text/letter_case.hpp"
#include "text/utf8.hpp"
#include "text/white_space.hpp"

namespace beamkit {
namespace {

Token byteToken(char byte) { return static_cast<std::uint8_t>(byte); }

std::string characterAround(std::string_view text, std::size_t position) {
  while (continuesCharacter(text[position])) --position;
  return std::string(text.substr(position, firstCharacter(text.substr(position)).size));
}

}  // namespace

Speller::Speller(const Alphabet& alphabet, bool fold) : alphabet_(&alphabet), fold_(fold), sameText_(alphabet.size()) {
  Phrases texts;
  std::vector<Token> bytes;
  for (const Token label : alphabet.printing()) {
    const std::string& text = alphabet[label].text;
    const bool isPartOfCharacter = alphabet[label].isByte && byteToken(text[0]) >= 0x80;
    bytes.clear();
    for (const char byte : fold && !isPartOfCharacter ? foldedText(text) : text) bytes.push_back(byteToken(byte));
    texts.add(bytes);
  }
  texts_ = TokenTrie(texts);
  labelAt_.assign(texts_.size(), noToken);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Token label = alphabet.printing()[i];
    sameText_[label] = std::exchange(labelAt_[texts_.find(texts[i])], label);
  }
}

// Each word is followed by one space, which a trailing delimiter may spell.
std::string Speller::normalize(std::string_view text) const {
  std::string normal;
  if (!alphabet_->hasWordBoundaries()) {
    if (!text.empty()) (normal = text) += ' ';
  } else {
    for (const std::string_view word : splitWords(text)) (normal += word) += ' ';
  }
  return fold_ ? foldedText(normal) : normal;
}

Spellings Speller::spell(std::string_view given) const {
  const std::string text = normalize(given);
  const auto size = static_cast<std::uint32_t>(text.size());
  Spellings spellings{{}, size == 0 ? 0 : size - 1, size + 1, {}};
  std::vector<std::uint8_t> reached(spellings.positions);
  reached[0] = 1;
  std::uint32_t furthest = 0;
  const auto link = [&](std::uint32_t from, std::uint32_t to, Token label) {
    if (!reached[from]) return;
    spellings.edges.push_back({from, to, label});
    reached[to] = 1;
    furthest = std::max(furthest, to);
  };

  for (std::uint32_t start = 0; start <= size; ++start) {
    // A label that opens a word spells the space before it, unless that is already spelled.
    const auto add = [&](std::uint32_t end, Token label) {
      const bool opens = (*alphabet_)[label].opensWord;
      if (opens && start > 0 && text[start - 1] != ' ') return;
      if (opens && start > 0) link(start - 1, end, label);
      link(start, end, label);
    };
    if (alphabet_->delimiter() != noToken) add(start, alphabet_->delimiter());
    TokenTrie::Node node = TokenTrie::root;
    for (std::uint32_t end = start + 1; end <= spellings.firstEnd; ++end) {
      node = texts_.child(node, byteToken(text[end - 1]));
      if (node == TokenTrie::none) break;
      for (Token label = labelAt_[node]; label != noToken; label = sameText_[label]) add(end, label);
    }
  }
  if (furthest < spellings.firstEnd) {
    const bool spaceIsFine = text[furthest] == ' ' && alphabet_->hasWordBoundaries();
    spellings.obstacle = characterAround(text, spaceIsFine ? furthest + 1 : furthest);
  }
  return spellings;
}

Spellings Speller::require(std::string_view text, const char* what) const {
  Spellings spellings = spell(text);
  if (spellings.obstacle.empty()) return spellings;
  const std::u32string characters = decodeUtf8(text);
  constexpr std::size_t mostShown = 80;
  fail(ErrorCode::invalidOption, "The labels cannot spell ", what, " \"", encodeUtf8(characters.substr(0, mostShown)),
       characters.size() > mostShown ? "…" : "", "\": none gives its \"", spellings.obstacle,
       "\". Write it as the model would, or leave it out");
}

}  // namespace beamkit
