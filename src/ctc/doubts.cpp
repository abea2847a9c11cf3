#include "ctc/doubts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace beamkit {
namespace {

// Each result is compared with this many of the best, which keeps the cost linear in nBest.
constexpr std::size_t mostRivals = 32;

// Paths agree up to their common node. Its token stays, since it may be all that one of them has of a word.
std::size_t tokensToSkip(const SpanTree& tree, NodeId common, std::size_t committed) {
  return std::max(tree.length(common), committed + 1) - 1;
}

}  // namespace

void Doubts::markWords(const SpanTree& tree, const Path& path, std::size_t skipped) {
  path.backtrack(tree, tokens_, skipped);
  bool inWord = false;
  for (const TokenSpan& token : tokens_) {
    const Label& label = alphabet_[token.label];
    if (label.opensWord) inWord = false;
    if (label.text.empty()) continue;
    if (!inWord) marks_.push_back({0, token.start, 0});
    WordMark& word = marks_.back();
    for (const char byte : label.text)
      word.hash = (word.hash + static_cast<std::uint8_t>(byte)) * 0x9e3779b97f4a7c15ULL;
    word.end = token.end;
    inWord = !label.closesWord;
  }
  ends_.push_back(static_cast<std::uint32_t>(marks_.size()));
}

// Whether the rival has the word at about the same frames. Drops its words before those.
bool Doubts::takeUpTo(Marks& rival, const WordMark& word) {
  while (!rival.empty() && rival.front().end < word.start) rival = rival.subspan(1);
  for (const WordMark& other : rival) {
    if (other.start > word.end) break;
    if (other.hash == word.hash) return true;
  }
  return false;
}

void Doubts::addRival(const SpanTree& tree, const Path& winner, const Path& rival, double odds, std::size_t committed,
                      std::uint32_t end) {
  const std::size_t skipped = tokensToSkip(tree, tree.commonAncestor(winner.earlier, rival.earlier), committed);
  marks_.clear();
  ends_.assign(1, 0);
  markWords(tree, winner, skipped);
  markWords(tree, rival, skipped);
  Marks others = marksOf(1);
  for (const WordMark& word : marksOf(0)) {
    if (word.start >= end || takeUpTo(others, word)) continue;
    auto place = doubts_.end();
    while (place != doubts_.begin() && place[-1].frame >= word.middle()) --place;
    if (place == doubts_.end() || place->frame != word.middle()) place = doubts_.insert(place, {word.middle(), 0});
    place->odds += static_cast<float>(odds);
  }
}

// Returns how many of the doubts lie before the last word's end.
std::size_t Doubts::apply(std::span<const Doubt> doubts, Transcript& transcript, std::size_t first, std::size_t end,
                          float peakWeight) {
  std::size_t used = 0;
  for (std::size_t index = first; index < end; ++index) {
    Word& word = transcript.words()[index];
    double odds = 0;
    for (; used < doubts.size() && doubts[used].frame < word.end; ++used) {
      if (doubts[used].frame >= word.start) odds += doubts[used].odds;
    }
    word.peak *= peakWeight;
    if (odds > 0) word.peak -= static_cast<float>(std::log(1 + odds));
  }
  return used;
}

void Doubts::settle(Transcript& committed) {
  const std::size_t first = std::exchange(settledWords_, committed.closedWords());
  const std::size_t used = apply(doubts_, committed, first, settledWords_, peakWeight_);
  doubts_.erase(doubts_.begin(), doubts_.begin() + static_cast<std::ptrdiff_t>(used));
}

void Doubts::compare(const SpanTree& tree, std::span<const Hypothesis> beam, std::size_t committed) {
  probabilities_.clear();
  if (beam.size() == 1) return;
  NodeId common = beam.front().path->earlier;
  for (const Hypothesis& hypothesis : beam) common = tree.commonAncestor(common, hypothesis.path->earlier);
  marks_.clear();
  ends_.assign(1, 0);
  for (const Hypothesis& hypothesis : beam) {
    markWords(tree, *hypothesis.path, tokensToSkip(tree, common, committed));
    probabilities_.push_back(std::exp(std::max(hypothesis.score - beam.front().score, -60.0)));
  }
}

void Doubts::conclude(Transcript& transcript, std::size_t hypothesis) const {
  apply(doubts_, transcript, settledWords_, transcript.words().size(), peakWeight_);
  if (probabilities_.empty()) return;
  const std::size_t count = std::min(probabilities_.size(), mostRivals);
  std::array<Marks, mostRivals> rivals;
  for (std::size_t rival = 0; rival < count; ++rival) rivals[rival] = marksOf(rival);
  std::vector<Doubt> doubts;
  for (const WordMark& word : marksOf(hypothesis)) {
    double agreeing = probabilities_[hypothesis];
    double against = 0;
    for (std::size_t rival = 0; rival < count; ++rival) {
      if (rival != hypothesis) (takeUpTo(rivals[rival], word) ? agreeing : against) += probabilities_[rival];
    }
    doubts.push_back({word.middle(), static_cast<float>(against / agreeing)});
  }
  apply(doubts, transcript, settledWords_, transcript.words().size(), 1);
}

}  // namespace beamkit
