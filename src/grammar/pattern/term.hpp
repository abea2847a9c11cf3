#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grammar/node.hpp"

namespace beamkit::grammar {

// What is left of a pattern after some characters. A null Ref matches nothing.
struct Term : Node {
  enum class Kind : std::uint8_t {
    done,      // The empty text.
    anything,  // Any text.
    thread,    // The pattern node `node`, then `next`. A repeat has from `low` to `high` turns left.
    turnEnd,   // Within a thread: the end of an optional turn of a repeat, then `next`.
    texts,     // The sorted texts from `low` up to `high`, less their first `node` bytes.
    anyOf,     // Of `parts`.
    allOf,     // Of `parts`.
    except,    // Any text that `next` does not match.
  };

  bool accepts() const { return cost.known == 0; }
  std::size_t weight() const override { return (1 + parts.size()) * sizeof(Term); }

  Kind kind = Kind::done;
  mutable bool searched = false;
  std::uint32_t node = 0, low = 0, high = 0;
  // The key, leaving out the `high` of repeats.
  std::uint64_t family = 0;
  Ref<Term> next;
  std::vector<Ref<Term>> parts;
};

using Terms = std::vector<Ref<Term>>;

Ref<Term> makeTerm(Term::Kind kind, Cost cost, std::uint32_t node = 0, std::uint32_t low = 0, std::uint32_t high = 0,
                   const Term* next = nullptr);

// These simplify, so that a pattern has few different terms.
Ref<Term> doneTerm();
Ref<Term> anythingTerm();
Ref<Term> anyOf(const Terms& terms);
Ref<Term> allOf(const Terms& terms);
Ref<Term> except(const Ref<Term>& term);

}  // namespace beamkit::grammar
