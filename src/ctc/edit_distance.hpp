#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// The fewest insertions, deletions and replacements that turn `a` into `b`. Ukkonen's method: it follows each diagonal
// of the table as far as a number of edits allows, so long texts with few errors are quick.
inline std::size_t editDistance(std::span<const Token> a, std::span<const Token> b) {
  const auto rows = static_cast<int>(a.size());
  const auto columns = static_cast<int>(b.size());
  // The furthest row on each diagonal, which is a column minus a row.
  constexpr int unreached = -2;
  std::vector<int> storage(a.size() + b.size() + 3, unreached);
  int* const furthest = storage.data() + rows + 1;
  furthest[0] = -1;
  for (int edits = 0;; ++edits) {
    int left = furthest[std::max(-edits, -rows) - 1];
    for (int diagonal = std::max(-edits, -rows); diagonal <= std::min(edits, columns); ++diagonal) {
      int row = std::max({left, furthest[diagonal] + 1, furthest[diagonal + 1] + 1});
      row = std::min({row, rows, columns - diagonal});
      while (row < rows && row + diagonal < columns && a[row] == b[row + diagonal]) ++row;
      left = std::exchange(furthest[diagonal], row);
    }
    if (furthest[columns - rows] == rows) return edits;
  }
}

}  // namespace beamkit
