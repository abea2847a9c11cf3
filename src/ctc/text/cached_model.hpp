#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "lm/ngram_model.hpp"

namespace beamkit {

// Remembers recent answers, by a 64-bit hash of the question. The hypotheses of a beam mostly ask the same ones.
template <class Value>
class Memo {
 public:
  template <class Compute>
  Value get(std::uint64_t key, Compute compute) {
    Entry& entry = entries_[key % size];
    if (entry.key != key) entry = {key, compute()};
    return entry.value;
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    Value value{};
  };

  static constexpr std::size_t size = 1 << 14;
  std::vector<Entry> entries_{size};
};

// The words before the next one, newest first.
struct History {
  std::array<WordId, maxNgramOrder - 1> words{NgramModel::sentenceStart};
  std::uint32_t length = 1;
  std::uint64_t hash = 0;
};

class CachedModel {
 public:
  // A finite floor keeps a weight of 0 meaningful, and leaves every input some transcript.
  static constexpr float lowest = -1000;

  explicit CachedModel(std::shared_ptr<const NgramModel> model) : model_(std::move(model)) {}

  double logProb(const History& history, WordId word) const {
    return memo_.get(hashWith(history.hash, word), [&] {
      return std::max<double>(model_->logProb(std::span(history.words).first(history.length), word), lowest);
    });
  }

  void append(History& history, WordId word) const {
    history.length = std::min<std::uint32_t>(history.length + 1, model_->order() - 1);
    history.hash = 1;
    for (std::size_t i = 0; i < history.length; ++i) {
      history.hash = hashWith(history.hash, word);
      std::swap(word, history.words[i]);
    }
  }

 private:
  std::shared_ptr<const NgramModel> model_;
  mutable Memo<double> memo_;
};

}  // namespace beamkit
