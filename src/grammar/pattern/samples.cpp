// How a Matcher looks ahead: it tries one character of each group that a term treats alike.
#include <algorithm>

#include "base/hash.hpp"
#include "grammar/frontier.hpp"
#include "grammar/pattern/matcher.hpp"

namespace beamkit::grammar {

void Matcher::collectTests(const Term& term, std::vector<std::uint32_t>& sets,
                           std::vector<std::uint32_t>& chars) const {
  if (term.kind == Term::Kind::thread) {
    const std::uint32_t set = table_.nodes[term.node].a;
    if (std::ranges::find(sets, set) == sets.end()) sets.push_back(set);
  } else if (term.kind == Term::Kind::texts) {
    for (std::uint32_t at = firstTextFrom(term, 0); at < term.high; at = firstTextFrom(term, chars.back() + 1)) {
      chars.push_back(charAt(at, term.node));
    }
  } else if (term.kind == Term::Kind::except) {
    collectTests(*term.next, sets, chars);
  }
  for (const Ref<Term>& part : term.parts) collectTests(*part, sets, chars);
}

std::vector<std::uint32_t> Matcher::samples(const Term& term, char32_t first, char32_t last) const {
  if (first == last) return {first};
  std::vector<std::uint32_t> sets = setsLookedBackAt_;
  std::vector<std::uint32_t> named;
  collectTests(term, sets, named);
  std::erase_if(named, [&](char32_t c) { return c < first || c > last; });
  std::ranges::make_heap(named);
  std::ranges::sort_heap(named);

  std::vector<std::uint32_t> chars;
  std::vector<std::uint64_t> groups;
  const auto consider = [&](char32_t c) {
    if (c < first || c > last || isSurrogate(c) || std::ranges::binary_search(named, c)) return;
    std::uint64_t group = 0;
    for (const std::uint32_t set : sets) group = contains(table_.sets[set], c) ? hashWith(group, set) : group;
    const std::size_t at = std::ranges::find(groups, group) - groups.begin();
    if (at == groups.size()) {
      groups.push_back(group);
      chars.push_back(c);
    } else if (widthOf(c, encoding_) < widthOf(chars[at], encoding_)) {
      chars[at] = c;
    }
  };
  // A group's cheapest character stands where its membership begins, or where characters get cheaper.
  for (const char32_t c : {first, U' ', U'#', U']', U'\b', U'\f', U'\x80', U'\xe000'}) consider(c);
  for (const std::uint32_t c : named) consider(c + 1);
  for (const std::uint32_t set : sets) {
    const CharSet& edges = table_.sets[set];
    for (auto edge = std::ranges::upper_bound(edges, first); edge != edges.end() && *edge <= last; ++edge)
      consider(*edge);
  }
  for (const std::uint32_t c : named) chars.push_back(c);
  return chars;
}

// Arithmetic cannot tell the shortest text of an intersection or a negation, or whether it has one. A* can.
Ref<Term> Matcher::settled(Ref<Term> term) {
  if (!term || !term->cost.possible()) return nullptr;
  if (term->cost.exact() || std::exchange(term->searched, true)) return term;
  Frontier frontier;
  frontier.add(*term, 0, 0, 0, 0);
  // A pattern that defeats one search tends to defeat the next, so each failure lowers the budget.
  const std::size_t budget = (200'000 + 200 * std::min<std::size_t>(term->cost.least, 10'000)) >> failedSearches_;
  const std::size_t firstWork = work_;
  while (!frontier.empty()) {
    if (work_ - firstWork > budget) {
      failedSearches_ = std::min(failedSearches_ + 1, 8);
      return term;
    }
    const std::uint32_t at = frontier.takeBest();
    const auto& from = static_cast<const Term&>(*frontier[at].node);
    if (from.cost.exact()) {
      const std::uint32_t total = frontier[at].length + from.cost.known;
      for (std::uint32_t on = at; on != 0;) {
        on = frontier[on].from;
        frontier[on].node->cost = Cost::exactly(total - frontier[on].length);
      }
      return term;
    }
    for (const char32_t c : samples(from, 0, lastChar)) {
      const Ref<Term> to = derive(from, c);
      const std::uint32_t length = frontier[at].length + widthOf(c, encoding_);
      if (to && to->cost.possible()) frontier.add(*to, at, c, length, length + to->cost.least);
    }
  }
  for (std::uint32_t at = 0; at < frontier.size(); ++at) frontier[at].node->cost = {};
  return nullptr;
}

Cost Matcher::costWithin(const Term& term, const CharReader& reader, bool needlessEscapes) {
  Cost best;
  for (const auto [first, last, bytesLeft] : reader.outcomes()) {
    if (term.kind == Term::Kind::anything) return Cost::exactly(bytesLeft);
    for (const char32_t c : samples(term, first, last)) {
      if (!needlessEscapes && widthOf(c, encoding_) == 1) continue;
      if (const Ref<Term> next = step(term, c)) best |= next->cost + bytesLeft;
    }
  }
  return best;
}

}  // namespace beamkit::grammar
