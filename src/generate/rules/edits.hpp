#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/score_row.hpp"

namespace beamkit {

// The few tokens of a row that rules have touched, with their values.
class Edits {
 public:
  struct Edit {
    Token token;
    double value;
  };

  void reset(ScoreRow& row) {
    for (const Edit& edit : edits_) places_[edit.token] = 0;
    edits_.clear();
    places_.resize(row.size());
    row_ = &row;
  }

  // At first, the model's log-probability.
  double& operator[](Token token) {
    // A prompt may hold tokens that the model never outputs.
    if (static_cast<std::size_t>(token) >= places_.size()) return ignored_;
    if (places_[token] == 0) {
      edits_.push_back({token, row_->logProb(token)});
      places_[token] = static_cast<std::uint32_t>(edits_.size());
    }
    return edits_[places_[token] - 1].value;
  }

  std::span<const Edit> all() const { return edits_; }

 private:
  ScoreRow* row_ = nullptr;
  std::vector<Edit> edits_;
  // For each token, one more than its place in `edits_`, or 0.
  std::vector<std::uint32_t> places_;
  double ignored_ = 0;
};

}  // namespace beamkit
