#include "ctc/edit_distance.hpp"

#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

std::size_t byDefinition(std::span<const Token> a, std::span<const Token> b) {
  if (a.empty() || b.empty()) return a.size() + b.size();
  return std::min({byDefinition(a.subspan(1), b) + 1, byDefinition(a, b.subspan(1)) + 1,
                   byDefinition(a.subspan(1), b.subspan(1)) + (a[0] == b[0] ? 0 : 1)});
}

}  // namespace

TEST_CASE("the edit distance of every pair of short sequences follows its definition") {
  std::vector<Tokens> sequences;
  for (std::size_t length = 0; length <= 4; ++length) {
    for (const Tokens& sequence : allSequences(length, 2)) sequences.push_back(sequence);
  }
  for (const Tokens& a : sequences) {
    for (const Tokens& b : sequences) REQUIRE(editDistance(a, b) == byDefinition(a, b));
  }
}
