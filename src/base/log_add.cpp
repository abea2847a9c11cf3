#include "base/log_add.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace beamkit::detail {
namespace {

constexpr double nodesPerUnit = 16;

// The Taylor series of log(1 + exp(-gap)) around each node. It costs a fraction of a library exp and log.
using Series = std::array<double, 5>;
using Table = std::array<Series, static_cast<std::size_t>(negligibleGap* nodesPerUnit) + 1>;

Table makeTable() noexcept {
  Table table;
  for (std::size_t node = 0; node < table.size(); ++node) {
    const double smaller = std::exp(-static_cast<double>(node) / nodesPerUnit);
    const double share = smaller / (1 + smaller);
    const double curve = share * (1 - share);
    table[node] = {std::log(1 + smaller), -share, curve / 2, -curve * (1 - 2 * share) / 6,
                   curve * (1 - 6 * curve) / 24};
  }
  return table;
}

const Table table = makeTable();

}  // namespace

double logOnePlusExpOfMinus(double gap) {
  // Adding this rounds to the nearest node, and leaves the node's number in the low bits.
  constexpr double rounder = 0x1p52 / nodesPerUnit;
  const double rounded = gap + rounder;
  const Series& terms = table[static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(rounded))];
  const double offset = gap - (rounded - rounder);
  const double square = offset * offset;
  return terms[0] + terms[1] * offset + square * (terms[2] + terms[3] * offset + terms[4] * square);
}

}  // namespace beamkit::detail
