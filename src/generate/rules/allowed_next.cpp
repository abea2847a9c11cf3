#include "generate/rules/allowed_next.hpp"

#include <algorithm>

namespace beamkit {

std::uint32_t AllowedNext::allow(std::size_t row, std::span<const Token> tokens) {
  if (row >= lists_.size()) lists_.resize(row + 1);
  lists_[row].assign(tokens.begin(), tokens.end());
  std::uint32_t largest = 0;
  for (const Token token : tokens) largest = std::max(largest, static_cast<std::uint32_t>(token));
  return largest;
}

void AllowedNext::look(const Position& position, ScoreRow& row, RuleSpan /*earlier*/) {
  if (mark_ == UINT8_MAX || marks_.size() != row.size()) marks_.assign(row.size(), mark_ = 0);
  // In locals, because a byte that is stored could be any member.
  const std::uint8_t mark = ++mark_;
  std::uint8_t* marks = marks_.data();
#pragma clang loop unroll_count(8)
  for (const Token token : std::span(lists_[position.row])) marks[token] = mark;
}

}  // namespace beamkit
