#pragma once

#include <cstdint>
#include <vector>

#include "grammar/char_reader.hpp"
#include "grammar/pattern/table.hpp"
#include "grammar/pattern/term.hpp"
#include "grammar/step_cache.hpp"

namespace beamkit::grammar {

// Runs patterns a character at a time. Terms are built when they are reached, and repeats are counted, so no pattern
// is ever unrolled. Costs are in bytes of the encoding.
class Matcher {
 public:
  Matcher(PatternTable table, Encoding encoding);

  // These two give null if no text matches from there.
  Ref<Term> start(std::uint32_t node);
  Ref<Term> step(const Term& term, char32_t c);

  // The cost of finishing the character that `reader` is in, and then the term. Without `needlessEscapes`, an ASCII
  // character that JSON can write plainly may not be escaped.
  Cost costWithin(const Term& term, const CharReader& reader, bool needlessEscapes = true);
  // At least the first UTF-8 bytes of the characters that can follow.
  ByteSet firstBytes(const Term& term) const;

 private:
  class Closure;
  // The cost of a node if text may follow it, and if none does, which lets it pass a $.
  struct NodeCost {
    Cost open, last;
  };
  // Stands for the character before the first.
  static constexpr char32_t noChar = lastChar + 1;

  // costs.cpp
  NodeCost costOf(const PatternNode& node) const;
  Ref<Term> thread(std::uint32_t node, const Term& next) const;
  Ref<Term> repeatThread(std::uint32_t node, std::uint32_t low, std::uint32_t high, const Term& next) const;
  Ref<Term> texts(std::uint32_t low, std::uint32_t high, std::uint32_t offset) const;

  // matcher.cpp
  Ref<Term> derive(const Term& term, char32_t c);
  Ref<Term> deriveAfresh(const Term& term, char32_t c);
  char32_t charAt(std::uint32_t text, std::uint32_t offset) const;
  // The first text of the term whose next character is at least `c`.
  std::uint32_t firstTextFrom(const Term& term, char32_t c) const;

  // samples.cpp
  Ref<Term> settled(Ref<Term> term);
  // Characters from `first` to `last`: the cheapest of each group that the term treats alike.
  std::vector<std::uint32_t> samples(const Term& term, char32_t first, char32_t last) const;
  void collectTests(const Term& term, std::vector<std::uint32_t>& sets, std::vector<std::uint32_t>& chars) const;

  PatternTable table_;
  Encoding encoding_;
  std::vector<NodeCost> costs_;
  std::vector<std::uint32_t> setsLookedBackAt_;
  std::vector<ByteSet> firstBytesOfSets_;
  StepCache cache_;
  // Counts the terms handled, to bound the searches.
  std::size_t work_ = 0;
  int failedSearches_ = 0;
};

bool contains(const CharSet& set, char32_t c);

}  // namespace beamkit::grammar
