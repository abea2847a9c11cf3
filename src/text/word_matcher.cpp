#include "text/word_matcher.hpp"

#include <vector>

#include "text/utf8.hpp"

namespace beamkit {

WordMatcher::WordMatcher(std::span<const std::string> phrases, WordMatching matching)
    : PhraseMatcher(symbolsOf(phrases, matching)), matching_(matching) {}

Phrases WordMatcher::symbolsOf(std::span<const std::string> phrases, WordMatching matching) {
  Phrases all;
  std::vector<Token> symbols;
  const auto add = [&](Token symbol) {
    if (symbol != boundary || symbols.back() != boundary) symbols.push_back(symbol);
  };
  for (const std::string& phrase : phrases) {
    symbols.assign(1, boundary);
    for (const char32_t character : decodeUtf8(phrase)) forEachSymbol(character, matching, add);
    add(boundary);
    // No text has this symbol.
    if (symbols.size() == 1) symbols.front() = boundary + 1;
    all.add(symbols);
  }
  return all;
}

}  // namespace beamkit
