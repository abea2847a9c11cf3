#include "ctc/tuner.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/error.hpp"
#include "ctc/prefix_search.hpp"
#include "text/letter_case.hpp"
#include "text/white_space.hpp"

namespace beamkit {
namespace {

std::size_t editDistance(const std::vector<std::u32string>& a, const std::vector<std::u32string>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const std::u32string& word : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (word == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

// A heavier model makes every word dearer, so one move raises the bonuses along with it.
constexpr std::array<LmWeights, 5> moves{
    {{0.1, 0, 0, 0}, {0, 0, 1, 0}, {0, 2, 0, 0}, {0, 0, 0, 2}, {0.1, 0.5, 0.5, 0}}};

LmWeights moved(const LmWeights& from, const LmWeights& move, double size) {
  return {std::max(from.lmWeight + size * move.lmWeight, 0.0), from.wordBonus + size * move.wordBonus,
          from.characterBonus + size * move.characterBonus,
          std::max(from.unknownWordPenalty + size * move.unknownWordPenalty, 0.0)};
}

}  // namespace

class Tuner::Replay final : public FrameSource {
 public:
  Replay(const Sample& sample, std::size_t first) : sample_(sample), first_(first) {}
  Frame likely(double /*threshold*/) override { return part(first_); }
  Frame wide() override { return part(first_ + 1); }

 private:
  Frame part(std::size_t index) const {
    return Frame(sample_.scores).subspan(sample_.ends[index], sample_.ends[index + 1] - sample_.ends[index]);
  }

  const Sample& sample_;
  std::size_t first_;
};

std::u32string Tuner::comparable(std::u32string word) const {
  for (char32_t& character : word) character = foldIf(language_.alphabet.oneCase(), character);
  return word;
}

void Tuner::addSample(std::string_view truth) {
  Sample& sample = samples_.emplace_back();
  for (const std::string_view word : splitWords(truth)) sample.truth.push_back(comparable(decodeUtf8(word)));
  words_ += sample.truth.size();
}

void Tuner::push(FrameReader& frame) {
  Sample& sample = samples_.back();
  const auto record = [&](Frame part) {
    sample.scores.insert(sample.scores.end(), part.begin(), part.end());
    sample.ends.push_back(static_cast<std::uint32_t>(sample.scores.size()));
  };
  record(frame.likely(options_.tokenThreshold));
  record(language_.lexicon ? frame.wide() : Frame());
}

std::size_t Tuner::errorsOf(const Sample& sample, const CtcOptions& options) const {
  PrefixSearch search(language_, options);
  for (std::size_t first = 0; first + 1 < sample.ends.size(); first += 2) {
    Replay frame(sample, first);
    search.step(frame);
  }
  const std::vector<Transcript> transcripts = search.finish();
  std::vector<std::u32string> guess;
  for (const Word& word : transcripts.front().words()) guess.push_back(comparable(word.text));
  return editDistance(sample.truth, guess);
}

bool Tuner::tryWeights(const LmWeights& weights) {
  CtcOptions trial = options_;
  trial.weights = weights;
  trial.nBest = 1;
  std::size_t errors = 0;
  for (std::size_t i = 0; i < samples_.size() && errors < fewestErrors_; ++i) errors += errorsOf(samples_[i], trial);
  if (errors >= fewestErrors_) return false;
  fewestErrors_ = errors;
  options_.weights = weights;
  return true;
}

Tuner::Result Tuner::tune() {
  if (words_ == 0) fail(ErrorCode::invalidOption, "tune needs samples whose text has at least one word");
  const LmWeights start = options_.weights;
  tryWeights(start);
  // The error count is a staircase with many local minima, so a coarse grid comes before the pattern search.
  tryWeights({});
  for (const double lmWeight : {0.125, 0.25, 0.5, 1.0}) {
    for (const double characterBonus : {0, 1, 2, 3}) tryWeights({lmWeight, start.wordBonus, characterBonus, 0});
  }
  for (const double size : {1.0, 0.5, 0.25}) {
    // Each success removes an error, so this ends.
    for (bool improved = true; improved;) {
      improved = false;
      for (const LmWeights& move : moves) {
        improved |= tryWeights(moved(options_.weights, move, size)) || tryWeights(moved(options_.weights, move, -size));
      }
    }
  }
  return {options_.weights, static_cast<double>(fewestErrors_) / static_cast<double>(words_)};
}

}  // namespace beamkit
