#include "grammar/pattern/term.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"

namespace beamkit::grammar {
namespace {

using Kind = Term::Kind;

// Whether a term matches all that another of its family does, because each of its repeats has as many turns left.
bool covers(const Term* wide, const Term* narrow) {
  for (; wide && wide->key != narrow->key; wide = wide->next.get(), narrow = narrow->next.get()) {
    if (wide->high < narrow->high) return false;
  }
  return true;
}

Ref<Term> combine(Kind kind, const Terms& terms) {
  std::vector<const Term*> flat;
  for (const Ref<Term>& term : terms) {
    if (!term || term->kind == Kind::anything) continue;
    if (term->kind == kind) {
      for (const Ref<Term>& part : term->parts) flat.push_back(part.get());
    } else {
      flat.push_back(term.get());
    }
  }
  // A heap sort, for its small code.
  std::ranges::make_heap(flat, {}, &Term::family);
  std::ranges::sort_heap(flat, {}, &Term::family);
  Terms parts;
  parts.reserve(flat.size());
  for (const Term* term : flat) {
    if (!parts.empty() && parts.back()->family == term->family) {
      if (parts.back()->key == term->key || (kind == Kind::anyOf && covers(parts.back().get(), term))) continue;
      if (kind == Kind::anyOf && covers(term, parts.back().get())) parts.pop_back();
    }
    parts.emplace_back(term);
  }
  if (parts.empty()) return kind == Kind::anyOf ? nullptr : anythingTerm();
  if (parts.size() == 1) return parts[0];

  auto* term = new Term;
  term->kind = kind;
  if (kind == Kind::allOf) term->cost.least = 0;
  for (const Ref<Term>& part : parts) {
    term->key += hashWith(part->key, static_cast<int>(kind));
    if (kind == Kind::anyOf) term->cost |= part->cost;
    if (kind == Kind::allOf) term->cost.least = std::max(term->cost.least, part->cost.least);
  }
  if (term->cost.least == 0) term->cost.known = 0;
  term->family = term->key;
  term->parts = std::move(parts);
  return term;
}

bool has(const Terms& terms, Kind kind) {
  return std::ranges::any_of(terms, [&](const Ref<Term>& term) { return term && term->kind == kind; });
}

}  // namespace

Ref<Term> makeTerm(Kind kind, Cost cost, std::uint32_t node, std::uint32_t low, std::uint32_t high, const Term* next) {
  auto* term = new Term;
  term->kind = kind;
  term->cost = cost;
  term->node = node;
  term->low = low;
  term->high = high;
  term->next = next;
  const std::uint64_t own = hashWith(static_cast<int>(kind), pairOf(node, low));
  term->key = hashWith(own + high, term->next.key());
  term->family = kind == Kind::thread || kind == Kind::turnEnd ? hashWith(own, next->family) : term->key;
  return term;
}

Ref<Term> doneTerm() { return makeTerm(Kind::done, Cost::exactly(0)); }
Ref<Term> anythingTerm() { return makeTerm(Kind::anything, Cost::exactly(0)); }

Ref<Term> anyOf(const Terms& terms) {
  if (terms.size() == 1) return terms[0];
  return has(terms, Kind::anything) ? anythingTerm() : combine(Kind::anyOf, terms);
}

Ref<Term> allOf(const Terms& terms) {
  bool accepts = true;
  for (const Ref<Term>& term : terms) {
    if (!term) return nullptr;
    accepts = accepts && term->accepts();
  }
  if (has(terms, Kind::done)) return accepts ? doneTerm() : nullptr;
  // A look-ahead inside a repeat would nest one level deeper with every turn, so the inner choice is moved outside.
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (terms[at]->kind != Kind::anyOf || !has(terms[at]->parts, Kind::allOf)) continue;
    Terms choices;
    Terms changed = terms;
    for (const Ref<Term>& part : terms[at]->parts) {
      changed[at] = part;
      choices.push_back(allOf(changed));
    }
    return anyOf(choices);
  }
  return combine(Kind::allOf, terms);
}

Ref<Term> except(const Ref<Term>& term) {
  if (!term) return anythingTerm();
  if (term->kind == Kind::anything) return nullptr;
  if (term->kind == Kind::except) return term->next;
  return makeTerm(Kind::except, term->accepts() ? Cost{1, never} : Cost::exactly(0), 0, 0, 0, term.get());
}

}  // namespace beamkit::grammar
