#include "ctc/tuner.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "ctc/edit_distance.hpp"
#include "ctc/prefix_search.hpp"
#include "text/white_space.hpp"

namespace beamkit {
namespace {

// A heavier model makes words and letters dearer, and one bonus can do the other's work, so some moves are diagonal.
constexpr std::array<LmWeights, 8> moves{{{0.1, 0, 0, 0},
                                          {0, 1, 0, 0},
                                          {0, 0, 0.5, 0},
                                          {0, 0, 0, 2},
                                          {0.1, 0.5, 0.5, 0},
                                          {0.1, 0, 0.25, 0},
                                          {0, 1, 0.5, 0},
                                          {0, -1, 0.5, 0}}};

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

  // The labels that were not kept all get the score that is kept for noToken.
  double logProb(Token label) override {
    const auto found = std::ranges::find(wide(), label, &LabelScore::label);
    return (found == wide().end() ? part(first_ + 2).front() : *found).logProb;
  }

  static constexpr std::size_t parts = 3;

 private:
  Frame part(std::size_t index) const {
    return Frame(sample_.scores).subspan(sample_.ends[index], sample_.ends[index + 1] - sample_.ends[index]);
  }

  const Sample& sample_;
  std::size_t first_;
};

void Tuner::addWord(Units& units, std::string_view word) const {
  bool startsUnit = true;
  for (const Token character : language_.alphabet.folder().characters(word)) {
    if (std::exchange(startsUnit, isUnspaced(character)) || isUnspaced(character)) units.words.push_back(0);
    units.words.back() = static_cast<Token>(hashWith(units.words.back(), character));
    units.characters.push_back(character);
  }
  units.characters.push_back(' ');
}

void Tuner::addSample(std::string_view truth) {
  Sample& sample = samples_.emplace_back();
  for (const std::string_view word : splitWords(truth)) addWord(sample.truth, word);
  words_ += sample.truth.words.size();
}

void Tuner::push(FrameReader& frame) {
  Sample& sample = samples_.back();
  const auto record = [&](Frame part) {
    sample.scores.insert(sample.scores.end(), part.begin(), part.end());
    sample.ends.push_back(static_cast<std::uint32_t>(sample.scores.size()));
  };
  record(frame.likely(options_.tokenThreshold));
  const Frame wide = language_.lexicon || options_.grammar ? frame.wide() : Frame();
  record(wide);
  LabelScore rest{noToken, impossible};
  for (const LabelScore score : wide.size() >= FrameReader::wideColumns ? wide : Frame()) {
    if (score.label != language_.alphabet.blank()) rest.logProb = score.logProb;
  }
  record(wide.empty() ? Frame() : Frame(&rest, 1));
}

Tuner::Errors Tuner::errorsOf(const Sample& sample, const CtcOptions& options) const {
  PrefixSearch search(language_, options);
  for (std::size_t first = 0; first + 1 < sample.ends.size(); first += Replay::parts) {
    Replay frame(sample, first);
    search.step(frame);
  }
  Units guess;
  for (const Transcript& transcript : search.results()) {
    for (const Word& word : transcript.words()) addWord(guess, encodeUtf8(word.text));
  }
  return Errors{editDistance(sample.truth.words, guess.words)} << 32 |
         editDistance(sample.truth.characters, guess.characters);
}

bool Tuner::improve(Trial& best, LmWeights weights) const {
  CtcOptions trial = options_;
  trial.weights = weights;
  trial.nBest = 1;
  Errors errors = 0;
  for (std::size_t i = 0; i < samples_.size() && errors < best.errors; ++i) errors += errorsOf(samples_[i], trial);
  if (errors >= best.errors) return false;
  best = {weights, errors};
  return true;
}

void Tuner::descend(Trial& trial) const {
  for (const double size : {1.0, 0.5}) {
    // Each success removes an error, so this ends.
    for (bool improved = true; improved;) {
      improved = false;
      for (const LmWeights& move : moves) {
        if (!language_.model && (move.lmWeight != 0 || move.unknownWordPenalty != 0)) continue;
        improved |=
            improve(trial, moved(trial.weights, move, size)) || improve(trial, moved(trial.weights, move, -size));
      }
    }
  }
}

// The error count is a staircase with many local minima. So the search descends from the options' weights, and also
// from the best point of a grid for each of several model weights.
Tuner::Result Tuner::tune() const {
  if (words_ == 0) fail(ErrorCode::invalidOption, "tune needs samples whose text has at least one word");
  Trial best;
  improve(best, options_.weights);
  descend(best);
  improve(best, {});
  for (const double lmWeight : {0.15, 0.3, 0.5, 0.9}) {
    if (best.errors == 0) break;
    Trial trial;
    for (const double wordBonus : {0, 2, -2, 4}) {
      for (const double characterBonus : {0, 1, 2, 3}) {
        improve(trial, {language_.model ? lmWeight : 0, wordBonus, characterBonus, 0});
      }
    }
    descend(trial);
    if (trial.errors < best.errors) best = trial;
    if (!language_.model) break;
  }
  return {best.weights, static_cast<double>(best.errors >> 32) / static_cast<double>(words_)};
}

}  // namespace beamkit
