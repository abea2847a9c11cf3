#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/top_k.hpp"
#include "generate/beam.hpp"
#include "generate/edited_row.hpp"
#include "generate/endings.hpp"

namespace beamkit {

// Ranks one search's candidates at each step. This one goes by their sums; the kinds of search that differ from plain
// beam search are its subclasses.
class Ranker : protected TokenSink {
 public:
  Ranker(std::size_t width, const Endings& endings) : width_(width), endings_(endings) {}

  // A candidate's `parent` is an index in `beams`.
  virtual void beginStep(std::span<const Beam> beams);
  // Takes the candidates of the beam at `index`.
  virtual void expand(std::uint32_t index, EditedRow& row);
  // Best first: at least the best `width` of all, and the best `width` that do not end.
  virtual std::span<const Candidate> rank();
  // The score that `beamThreshold` compares a ranked candidate with.
  virtual double rivalOf(const Candidate& /*candidate*/) const { return ranked_.front().score; }
  // Learns which candidates are the next beams. A token of noToken means that the beam only moves.
  virtual void advance(std::span<const Candidate> /*running*/) {}

  // Calls `visit(candidate, ends)` for the ranked candidates that a search keeps: those among the first `width` that
  // end, and the first `width` that do not. A width of 1 is greedy search, which stops at its first end.
  template <class Visit>
  void forEachChosen(Visit visit) const {
    std::size_t running = 0;
    for (std::size_t place = 0; place < ranked_.size() && running < width_; ++place) {
      const bool isEnd = ends(ranked_[place]);
      if (!isEnd) ++running;
      if (!isEnd || place < width_) visit(ranked_[place], isEnd);
      if (width_ == 1) return;
    }
  }

 protected:
  double floor() const override { return neededToReach(running_.floor(), sum_); }
  void tighten() override { running_.tighten(); }
  bool offer(Token token, double value) override { return keep(candidateOf(token, value)); }

  void focus(std::uint32_t index, EditedRow& row);
  Candidate candidateOf(Token token, double value) const;
  bool ends(const Candidate& candidate) const { return endings_.ends(beams_[candidate.parent].row, candidate.token); }
  // Whether it ends while others can go on. At the last step every candidate ends, and one floor serves them all.
  bool endsEarly(const Candidate& candidate) const { return endings_.stepsLeft > 0 && ends(candidate); }
  // Returns whether it competes with the running candidates.
  bool keep(const Candidate& candidate);
  double lowestKept() const { return running_.floor(); }
  std::size_t width() const { return width_; }
  const Endings& endings() const { return endings_; }
  const Beam& beam(std::uint32_t index) const { return beams_[index]; }
  std::vector<Candidate>& ranked() { return ranked_; }

 private:
  std::size_t width_;
  const Endings& endings_;
  std::span<const Beam> beams_;
  // An ended candidate counts only among the first `width` of all, so the running ones' floor holds for it too.
  TopK running_;
  TopK ended_;
  std::vector<Candidate> ranked_;
  EditedRow* row_ = nullptr;
  std::uint32_t index_ = 0;
  double sum_ = 0;
};

}  // namespace beamkit
