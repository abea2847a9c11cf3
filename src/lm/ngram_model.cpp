#include "lm/ngram_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace beamkit {

WordId NgramModel::find(std::string_view word) const {
  const WordId id = vocabulary_.find(word);
  return id == Vocabulary::absent ? unknownWord : id;
}

double NgramModel::logProb(std::span<const WordId> history, WordId word) const {
  const std::size_t usable = std::min(history.size(), order() - 1);

  // The longest n-gram that ends in the word gives the probability.
  double log10Prob = trie_[0].logProbs[word];
  std::size_t matched = 0;
  NgramIndex ngram = word;
  for (std::size_t level = 1; level <= usable; ++level) {
    ngram = findChild(trie_, level - 1, ngram, history[level - 1]);
    if (ngram == noNgram) break;
    const float found = trie_[level].logProbs[ngram];
    if (std::isnan(found)) continue;
    log10Prob = found;
    matched = level;
  }

  // Each context longer than that n-gram's own charges its back-off weight.
  if (matched < usable) {
    NgramIndex context = history[0];
    for (std::size_t level = 0; context != noNgram; ++level) {
      if (level >= matched) log10Prob += trie_[level].backoffs[context];
      if (level + 1 == usable) break;
      context = findChild(trie_, level, context, history[level + 1]);
    }
  }
  return log10Prob * std::numbers::ln10;
}

}  // namespace beamkit
