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

Speller::Speller(const Alphabet& alphabet, CaseFolder folder)
    : alphabet_(&alphabet), folder_(folder), sameText_(alphabet.size()) {
  Phrases texts;
  std::vector<Token> bytes;
  for (const Token label : alphabet.printing()) {
    needsClosing_ = needsClosing_ || (alphabet[label].closesWord && alphabet.delimiter() == noToken);
    bytes.clear();
    for (const char byte : folded(alphabet[label].text)) bytes.push_back(byteToken(byte));
    texts.add(bytes);
  }
  needsOpening_ = alphabet.hasWordBoundaries() && alphabet.delimiter() == noToken && !needsClosing_;
  texts_ = TokenTrie(texts);
  labelAt_.assign(texts_.size(), noToken);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Token label = alphabet.printing()[i];
    sameText_[label] = std::exchange(labelAt_[texts_.find(texts[i])], label);
  }
}

std::string Speller::folded(std::string_view text) const {
  return folder_.folds && isUtf8(text) ? folder_.text(text) : std::string(text);
}

// Calls `visit(end, label)` for each label that prints text[start, end).
template <class Visit>
void Speller::forEachLabelAt(std::string_view text, std::uint32_t start, Visit visit) const {
  TokenTrie::Node node = TokenTrie::root;
  for (std::uint32_t end = start + 1; end <= text.size(); ++end) {
    node = texts_.child(node, byteToken(text[end - 1]));
    if (node == TokenTrie::none) break;
    for (Token label = labelAt_[node]; label != noToken; label = sameText_[label]) visit(end, label);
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
  return folded(normal);
}

Spellings Speller::spell(std::string_view text) const { return spellNormal(normalize(text), false); }

Spellings Speller::spellWords(std::string_view text) const {
  const TokenTrie::Node space = texts_.child(TokenTrie::root, ' ');
  const bool printsSpace = space != TokenTrie::none && labelAt_[space] != noToken;
  return spellNormal(text, !alphabet_->hasWordBoundaries() && !printsSpace);
}

Spellings Speller::spellNormal(std::string_view text, bool skipsSpaces) const {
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
    const bool afterSpace = start > 0 && text[start - 1] == ' ';
    // A label that opens a word spells the space before it, unless that is already spelled. One that closes a word
    // spells the space after it.
    const auto add = [&](std::uint32_t end, Token token) {
      const Label& label = (*alphabet_)[token];
      if (label.opensWord && start > 0 && !afterSpace) return;
      if (label.closesWord && text[end++] != ' ') return;
      if (afterSpace && (label.opensWord || skipsSpaces)) link(start - 1, end, token);
      link(start, end, token);
    };
    if (alphabet_->delimiter() != noToken) add(start, alphabet_->delimiter());
    forEachLabelAt(text.substr(0, spellings.firstEnd), start, add);
  }
  if (furthest < spellings.firstEnd) {
    const bool spaceIsFine = text[furthest] == ' ' && alphabet_->hasWordBoundaries();
    spellings.obstacle = characterAround(text, spaceIsFine ? furthest + 1 : furthest);
  }
  return spellings;
}

Speller::Part Speller::spellablePart(std::string_view word, bool isFirst, bool isLast) const {
  // The best way to a position: the bytes that it has spelled, and its last label's text[from, to).
  struct Way {
    std::uint32_t spelled = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    bool startsWord = false;
  };
  const std::string text = folded(word);
  std::vector<Way> ways(text.size() + 1);
  Way best;
  const auto improve = [](Way& way, const Way& other) { way = other.spelled > way.spelled ? other : way; };
  for (std::uint32_t start = 0; start < text.size(); ++start) {
    const bool atCharacter = !continuesCharacter(text[start]);
    if (atCharacter) improve(ways[start + firstCharacter(std::string_view(text).substr(start)).size], ways[start]);
    forEachLabelAt(text, start, [&](std::uint32_t end, Token token) {
      const Label& label = (*alphabet_)[token];
      const bool startsWord = label.opensWord || ways[start].spelled == 0;
      if (startsWord && (!atCharacter || (needsOpening_ && !isFirst && !label.opensWord))) return;
      const Way way{(startsWord ? 0 : ways[start].spelled) + end - start, start, end, startsWord};
      if (!label.closesWord) improve(ways[end], way);
      if (!continuesCharacter(text[end]) && (label.closesWord || !needsClosing_ || isLast)) improve(best, way);
    });
  }
  if (best.spelled == 0) return {text, {}, {}};
  Part part{{}, std::string(best.spelled, ' '), text.substr(best.to)};
  for (Way way = best;; way = ways[way.from]) {
    text.copy(&part.text[way.spelled - (way.to - way.from)], way.to - way.from, way.from);
    if (!way.startsWord) continue;
    part.before = text.substr(0, way.from);
    return part;
  }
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
